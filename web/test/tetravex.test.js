import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, PHONE } from "./harness.js";
import {
  button,
  download,
  field,
  headline,
  isInView,
  linked,
  settled,
  shownCommand,
  workbench,
} from "./workbench.js";

const visit = workbench();
const slot = (page, side, index) => page.locator(`[data-side=${side}][data-index="${index}"]`);

test("a generated puzzle is the native program's, and is solved by drag, keys and hints", async (t) => {
  const page = await visit(t, "tetravex/play");
  await field(page, "Seed").fill("7");
  await button(page, "Generate").click();
  const { puzzle, grid } = await shownCommand(page, 1);
  assert.deepEqual(JSON.parse(await linked(page, "puzzle")), puzzle);
  const tiling = grid.flat();

  await slot(page, "tray", tiling[0]).dragTo(slot(page, "board", 0));
  await slot(page, "tray", tiling[1]).press("Enter");
  await slot(page, "board", 0).focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await linked(page, "placed"), tiling.slice(0, 2).join());

  const misfit = tiling
    .slice(3)
    .find((tile) => puzzle.tiles[tile][3] !== puzzle.tiles[tiling[1]][1]);
  await slot(page, "tray", misfit).click();
  await slot(page, "board", 2).click();
  assert.equal(await page.locator(".clash").count(), 2);
  await assertClean(page);

  // The first hint takes the misfit back.
  for (let count = 2; count <= 9; count++) {
    await button(page, "Hint").click();
    await settled(page);
    assert.equal(await linked(page, "placed"), tiling.slice(0, count).join());
  }
  assert.equal(await headline(page), "Solved");
});

test("tiles are placed by touch", async (t) => {
  const page = await visit(t, "tetravex/play", PHONE);
  for (const [cell, tile] of (await shownCommand(page)).grid.flat().entries()) {
    await slot(page, "tray", tile).tap();
    await slot(page, "board", cell).tap();
  }
  assert.equal(await headline(page), "Solved");
});

test("a formula becomes the native program's puzzle", async (t) => {
  const page = await visit(t, "tetravex/reduction");
  await field(page, "Clauses").fill("1,2,3");
  const { puzzle } = await shownCommand(page);
  assert.equal(await headline(page), "It can be tiled");
  assert.deepEqual(
    JSON.parse((await download(page, button(page, "Save the puzzle"))).bytes),
    puzzle,
  );
  const width = async () => (await page.locator(".figure svg").boundingBox()).width;
  const fitted = await width();
  await button(page, "Zoom in").click();
  assert.ok((await width()) > fitted);
  const png = await download(page, button(page, "PNG"));
  assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
  await assertClean(page);
});

test("on a phone, a new puzzle comes into view", async (t) => {
  const page = await visit(t, "tetravex/play", PHONE);
  await field(page, "Width").fill("4");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await button(page, "Generate").tap();
  assert.equal(await headline(page), "12 tiles to place");
  assert.ok(await isInView(page.locator(".on-board")));
});

test("the pins that the generator advises can be had", async (t) => {
  const page = await visit(t, "tetravex/play?seed=7&v=1");
  await field(page, "Pins").fill("2");
  await button(page, "Generate").click();
  const { puzzle, colors } = await shownCommand(page, 1);
  assert.deepEqual(JSON.parse(await linked(page, "puzzle")), puzzle);
  assert.equal(await headline(page), "7 tiles to place");
  await page.getByText(`Seed 7 gave ${colors} colours and exactly one solution`).waitFor();
});

test("a formula without a tiling is told why", async (t) => {
  const page = await visit(t, "tetravex/reduction?clauses=1,1,1&v=1");
  assert.equal(await headline(page), "It cannot be tiled");
  assert.match(await page.locator(".headline p").innerText(), /cannot be satisfied/);
});
