import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, native } from "./harness.js";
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

test("a pasted game's moves are shown, and Clear clears them with the field", async (t) => {
  const page = await visit(t, "puyo/chain");
  await field(page, "Paste a link").fill("https://www.puyop.com/s/e00jw1_1qc8");
  assert.equal(await field(page, "Moves").isVisible(), true);
  const moves = await linked(page, "moves");
  await button(page, "Clear").click();
  const { puzzle } = await shownCommand(page);
  assert.deepEqual([puzzle.field, puzzle.pairs, puzzle.moves], [[], undefined, undefined]);
  await button(page, "Undo").click();
  assert.equal(await linked(page, "moves"), moves);
});

test("Moves takes the spelling that it recommends, and marks a wrong move", async (t) => {
  const page = await visit(t, "puyo/chain?field=&pairs=RG+BB+YY&v=1");
  await field(page, "Moves").fill("2 up, 0r  3 Left");
  assert.deepEqual((await shownCommand(page)).puzzle.moves, [
    { x: 2, dir: "up" },
    { x: 0, dir: "right" },
    { x: 3, dir: "left" },
  ]);
  for (const [text, marked, cause] of [
    ["2 up 5 right", "5 right", /off the field/],
    ["0u 1u 2u 3u", "3u", /move 4 has no pair/],
    ["0u 2 über", "2 über", /is not a move/],
    ["0u 2", "2", /is not a move/],
  ]) {
    await field(page, "Moves").fill(text);
    assert.equal(await page.locator(".field .fault mark").innerText(), marked);
    assert.match(await page.getByRole("alert").innerText(), cause);
  }
  await assertClean(page);
});

test("a nazo's link holds no moves, and its solution's link does", async (t) => {
  const page = await visit(t, "puyo/puzzle");
  const shared = async (label) =>
    native(["puyo", "chain", await page.getByRole("textbox", { name: label }).inputValue()]).puzzle;
  const puzzle = await shared("Link to the puzzle");
  assert.deepEqual([puzzle.pairs, puzzle.moves], [["YR", "YY", "BY"], undefined]);
  assert.equal((await shared("Link to this solution")).moves.length, 3);
});

test("the duel shows its keys, takes them at once, and says why it was lost", async (t) => {
  const page = await visit(t, "puyo/duel?height=3&moves=&v=1");
  assert.match(await page.locator(".keys").innerText(), /Space drops/);
  for (const key of ["Space", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await headline(page), "Lost after 2 pairs");
  assert.match(await page.locator(".headline p").innerText(), /height allowed, which is 3/);
});

test("any text in Moves is read or marked, and never breaks the page", async (t) => {
  const page = await visit(t, "puyo/chain?field=&pairs=RG+BB+YY&v=1");
  const marks = await field(page, "Moves").evaluate(async (input) => {
    const parts = ["0", "5", "300", "u", "up", "Left", " ", "\t", "\u3000", ",", "İ", "😀", "-"];
    let seed = 1;
    const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
    const marks = [];
    for (let round = 0; round < 150; round++) {
      input.value = Array.from({ length: below(7) }, () => parts[below(parts.length)]).join("");
      input.dispatchEvent(new Event("input"));
      await new Promise((done) => setTimeout(done));
      const fault = input.parentElement.querySelector(".fault");
      if (fault) marks.push([input.value, fault.querySelector("mark")?.textContent]);
    }
    return marks;
  });
  assert.ok(marks.length > 50);
  for (const [text, mark] of marks) assert.ok(mark?.trim(), JSON.stringify(text));
  assert.deepEqual(page.problems, []);
});
