// A page never acts on a value other than the one shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean } from "./harness.js";
import { button, field, headline, isWithheld, linked, settled, workbench } from "./workbench.js";

const visit = workbench();

async function retype(control, text) {
  await control.selectText();
  await control.pressSequentially(text);
}

test("Tetravex generates nothing while Width shows a refused number", async (t) => {
  const page = await visit(t, "tetravex/play?height=4&seed=1&v=1");
  await retype(field(page, "Width"), "12");
  const before = await linked(page, "puzzle");
  await button(page, "Generate").click();
  await settled(page);
  assert.deepEqual([await linked(page, "puzzle"), await linked(page, "width")], [before, "3"]);
  await retype(field(page, "Width"), "2");
  await button(page, "Generate").click();
  assert.equal(await headline(page), "8 tiles to place");
});

test("a refused number withholds the answer until it is corrected", async (t) => {
  for (const [path, label, wrong, right] of [
    ["tetris/clear", "Lines", "44", "4"],
    ["theory/reduction", "Columns", "99", "9"],
    ["puyo/duel", "Height allowed", "99", "9"],
    ["play/game", "Seed", "-1", "1"],
  ]) {
    const page = await visit(t, path);
    await retype(field(page, label), wrong);
    assert.equal(await isWithheld(page), true, path);
    await retype(field(page, label), right);
    assert.equal(await isWithheld(page), false, path);
  }
});

test("a refused paste withholds the answer until the user goes on", async (t) => {
  const page = await visit(t, "tetris/clear");
  await field(page, "Paste a fumen").fill("v115@9gE8EeF8DeG8CeF8NeAgH#2");
  assert.match(await page.getByRole("alert").innerText(), /turn to it with the arrows/);
  assert.equal(await isWithheld(page), true);
  await assertClean(page);
  await field(page, "Hold").uncheck();
  assert.equal(await isWithheld(page), false);
  assert.equal(await field(page, "Paste a fumen").inputValue(), "");
});

test("a setting that bears on the answer is not folded away", async (t) => {
  const page = await visit(t, "tetris/puzzle");
  assert.equal(await field(page, "Drop").isVisible(), false);
  await field(page, "Paste a fumen or a puzzle").fill("movement: hard\nqueue: IIOII");
  assert.equal(await field(page, "Drop").isVisible(), true);
});

test("a refused number leaves the duel as it was, and a move that cannot be played is named", async (t) => {
  const page = await visit(t, "puyo/duel?moves=0u+2r+1u&v=1");
  const moves = await linked(page, "moves");
  await retype(field(page, "Height allowed"), "30");
  assert.equal(await linked(page, "moves"), moves);
  await retype(field(page, "Height allowed"), "8");
  assert.equal(await linked(page, "moves"), moves);

  const damaged = await visit(t, "puyo/duel?moves=0u+9u&v=1");
  await damaged.getByText("Move 2 of the link cannot be played").waitFor();
});
