import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean } from "./harness.js";
import { button, cellAt, field, headline, linked, shownCommand, workbench } from "./workbench.js";

const visit = workbench();

test("an edited field's chain is the native program's, step by step", async (t) => {
  const page = await visit(t, "puyo/chain");
  await page.getByRole("radio", { name: "Purple" }).check();
  await page.mouse.click(...(await cellAt(page, 6, 3, 1)));
  const report = await shownCommand(page);
  assert.equal(report.puzzle.field.at(-2), "PPPPG.");
  assert.equal(await headline(page), `A chain of ${report.chain}`);
  for (const step of report.steps) {
    assert.equal(await page.locator(".stage .marked").count(), step.cells.length);
    await button(page, "Step forward").click();
  }
  assert.equal(
    await page.locator(".moments [aria-pressed=true]").innerText(),
    `Total ${report.score}`,
  );

  await field(page, "Paste a link").fill("https://www.puyop.com/s/e00jw1_1qc8");
  const pasted = await shownCommand(page);
  assert.deepEqual([pasted.puzzle.moves.length, pasted.chain], [2, 0]);
  assert.equal(await headline(page), "Nothing pops");
  await field(page, "Step").press("End");
  assert.equal(
    await page.locator(".stage .puyo").count(),
    pasted.after.join("").replaceAll(".", "").length,
  );
  await assertClean(page);
});

test("a pasted puzzle has the native program's solutions", async (t) => {
  const page = await visit(t, "puyo/puzzle");
  await field(page, "Paste a link").fill("https://ishikawapuyo.net/simu/pn.html?e00jw1_c1s1__u03");
  assert.deepEqual([(await shownCommand(page)).count, await headline(page)], [0, "No solution"]);
  await field(page, "Paste a link").fill(
    "https://ishikawapuyo.net/simu/pn.html?s68b38A4_61G1E1__u04",
  );
  await field(page, "Goal").fill("chain 3+");
  const report = await shownCommand(page);
  assert.equal(parseInt(await headline(page)), report.count);
  const spelled = report.solutions.map((moves) => moves.map(({ x, dir }) => x + dir[0]).join(" "));
  while (await button(page, "Show more").isVisible()) await button(page, "Show more").click();
  assert.deepEqual(await page.locator(".choices button").allTextContents(), spelled);
  await assertClean(page);
});

test("a duel played by keys ends as the native program says", async (t) => {
  const page = await visit(t, "puyo/duel");
  await field(page, "Adversary").selectOption("spiteful");
  await field(page, "Height allowed").fill("4");
  await page.locator(".arena").focus();
  for (const key of ["ArrowRight", "ArrowUp", "Space", "z", "Space"])
    await page.keyboard.press(key);
  assert.equal(await linked(page, "moves"), "1r 1u");
  for (let pair = 0; pair < 20; pair++) await page.keyboard.press("Space");
  const report = await shownCommand(page);
  assert.deepEqual(
    [report.ending, await headline(page)],
    ["topped-out", `Lost after ${report.pairs} pairs`],
  );
  assert.equal(
    await page.locator(".arena .puyo").count(),
    report.board.join("").replaceAll(".", "").length,
  );
  await assertClean(page);
});
