// What all pages share: the link, undo, bad input and Cancel.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, PHONE } from "./harness.js";
import { button, field, headline, linked, PATHS, settled, workbench } from "./workbench.js";

const visit = workbench();
const OPENER = "XXXXX_____/XXXXXX____/XXXXXXX___/XXXXXX____";
const ENDLESS = "tetris/clear?board=&patterns=*p7,*p4&v=1";

async function paintByKeys(page) {
  await page.locator(".painter").focus();
  for (const key of ["Space", "Shift+ArrowRight", "Shift+ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await linked(page, "board"), "XXXXX_____/XXXXXX____/X_XXXXX___/__XXXX____");
}

test("a link shares the state, and Back and undo go back", async (t) => {
  const page = await visit(t, "tetris/clear");
  await field(page, "Hold").uncheck();
  const withoutHold = await headline(page);
  assert.notEqual(withoutHold, "84.64%");
  const shared = await visit(t, page.url().split("#/")[1]);
  assert.equal(await headline(shared), withoutHold);
  await page.goBack();
  assert.equal(await headline(page), "84.64%");

  await paintByKeys(page);
  for (let stroke = 0; stroke < 3; stroke++) await page.keyboard.press("Control+z");
  assert.equal(await linked(page, "board"), OPENER);
  await button(page, "Redo").click();
  const redone = await linked(page, "board");
  assert.equal(redone, "XXXXX_____/XXXXXX____/XXXXXXX___/_XXXXX____");

  await page.getByRole("link", { name: "Puyo" }).click();
  await page.getByRole("link", { name: "Tetris" }).click();
  assert.equal(await linked(page, "board"), redone);
});

test("damaged text and links get a message beside the field, and lose nothing", async (t) => {
  const page = await visit(t, "tetris/clear");
  await paintByKeys(page);
  const drawn = await page.locator(".painter .mino").innerHTML();
  const beside = (control) => page.locator(".field", { has: control }).getByRole("alert");

  await field(page, "Paste a fumen").fill("v115@9gE8E!F8");
  assert.match(await beside(field(page, "Paste a fumen")).innerText(), /column 11/);
  await field(page, "Queue or pattern").fill("I,*q4");
  await beside(field(page, "Queue or pattern")).locator("mark").waitFor();
  await assertClean(page);

  const follow = (hash) => page.evaluate((hash) => (location.hash = hash), hash);
  await follow("#/tetris/clear?board=XXX/<b>&kicks=<img src=x>&v=1");
  assert.match(await beside(page.locator(".painter")).innerText(), /< is not a cell/);
  assert.match(await beside(field(page, "Kicks")).innerText(), /<img src=x> is not one of/);
  await follow("#/tetris/clear?board=XXXXX_____");
  await page.getByText("cut short").waitFor();
  await follow("#/tetris/clear?board=&v=2");
  await page.getByText("version 2").waitFor();
  assert.equal(await page.locator(".painter .mino").innerHTML(), drawn);
  assert.deepEqual(page.problems, []);
});

test("Cancel keeps the best so far, and the page then answers again", async (t) => {
  const page = await visit(t, "tetris/clear");
  await page.evaluate((hash) => (location.hash = hash), `#/${ENDLESS}`);
  await page.getByText(/nodes? ·/).waitFor();
  await button(page, "Cancel").click();
  await page.getByText("Cancelled. This is the best so far.").waitFor();
  assert.match(await headline(page), /^At least/);
  await page.goBack();
  assert.equal(await headline(page), "84.64%");
  assert.deepEqual(page.problems, []);
});

test("Cancel also works on a host that allows no shared memory", async (t) => {
  const page = await visit(t, "tetris/clear");
  await page.evaluate(() => Object.defineProperty(window, "crossOriginIsolated", { value: false }));
  await page.evaluate((hash) => (location.hash = hash), `#/${ENDLESS}`);
  await page.getByText(/nodes? ·/).waitFor();
  await button(page, "Cancel").click();
  await page.getByText("Cancelled", { exact: true }).waitFor();
  await page.goBack();
  assert.equal(await headline(page), "84.64%");
});

test("every page fits a phone, and is clean in the dark", async (t) => {
  const page = await visit(t, "", { ...PHONE, colorScheme: "dark" });
  assert.ok(PATHS.includes("play/game"));
  for (const path of PATHS) {
    await page.evaluate((hash) => (location.hash = hash), `#/${path}?seconds=1&v=1`);
    await settled(page);
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
      path,
    );
    assert.equal(await page.getByRole("alert").count(), 0, path);
    await assertClean(page);
  }
});
