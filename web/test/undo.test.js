// Undo takes back the user's own edits, and nothing else.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cellAt, field, linked, settled, workbench } from "./workbench.js";

const visit = workbench();
const canUndo = (page) => button(page, "Undo").isEnabled();

test("after a shared link or a reload, Undo does not bring back the example", async (t) => {
  const page = await visit(t, "tetris/clear");
  for (const [path, key, value] of [
    ["tetris/clear", "board", "XXXXXX____/XXXXXX____"],
    ["tetris/puzzle", "board", "XXXXXX____"],
    ["draw/picture", "picture", "XXXX_____"],
    ["puyo/chain", "field", "RRG___"],
    ["puyo/puzzle", "field", "RRG___"],
    ["tetravex/play", "placed", "4,2"],
    ["draw/font", "text", "MINE"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), `#/${path}?${key}=${value}&v=1`);
    for (const isReloaded of [false, true]) {
      if (isReloaded) await page.reload();
      await settled(page);
      await page.keyboard.press("Control+z");
      assert.equal(await linked(page, key), value, path);
    }
  }
});

test("a board's Undo leaves the tab and the settings as they are", async (t) => {
  const page = await visit(t, "tetris/clear?board=XXXX______&patterns=IO&v=1");
  await page.mouse.click(...(await cellAt(page, 10, 4, 0)));
  await field(page, "Solutions").check();
  await field(page, "Hold").uncheck();
  const state = () => Promise.all(["board", "question", "hold"].map((key) => linked(page, key)));
  await button(page, "Undo").click();
  assert.deepEqual(await state(), ["XXXX______", "path", "no"]);
  assert.equal(await canUndo(page), false);
  await field(page, "Rate").check();
  await button(page, "Redo").click();
  assert.deepEqual(await state(), ["XXXXX_____", "percent", "no"]);
});

test("the duel's Undo takes moves back as far as the empty board", async (t) => {
  const page = await visit(t, "puyo/duel?moves=0u+2r&v=1");
  await button(page, "Drop").click();
  for (const left of ["0u 2r", "0u", ""]) {
    await button(page, "Undo").click();
    assert.equal(await linked(page, "moves"), left);
  }
  assert.equal(await canUndo(page), false);

  await button(page, "Redo").click();
  await button(page, "Start again").click();
  await button(page, "Undo").click();
  assert.equal(await linked(page, "moves"), "0u");

  await button(page, "Start again").click();
  await button(page, "Drop").click();
  await button(page, "Undo").click();
  assert.deepEqual([await linked(page, "moves"), await canUndo(page)], ["", false]);
});
