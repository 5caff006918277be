import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, native, PHONE } from "./harness.js";
import {
  button,
  cellAt,
  download,
  field,
  headline,
  linked,
  playAWhile,
  settled,
  shownCommand,
  workbench,
} from "./workbench.js";

const visit = workbench();
const texts = async (list) =>
  (await list.getByRole("listitem").allTextContents()).map((text) => text.trim());

test("the opener's rate and failing queues are the native program's", async (t) => {
  const page = await visit(t, "");
  const report = await shownCommand(page);
  assert.deepEqual([report.success, report.total], [711, 840]);
  assert.equal(await headline(page), "84.64%");
  await button(page, "Show more").click();
  assert.deepEqual(await texts(field(page, "Failing queues")), report.failures.slice(0, 48));
  assert.equal(
    await page.getByRole("textbox", { name: "Fumen", exact: true }).inputValue(),
    report.example.fumen,
  );
  await assertClean(page);
});

test("a painted board gets its solutions, minimals and saves", async (t) => {
  const page = await visit(t, "tetris/clear");
  await button(page, "Clear").click();
  for (const y of [0, 1, 2, 3]) {
    await page.mouse.move(...(await cellAt(page, 10, 0, y)));
    await page.mouse.down();
    await page.mouse.move(...(await cellAt(page, 10, 5, y)));
    await page.mouse.up();
  }
  assert.equal(await linked(page, "board"), Array(4).fill("XXXXXX____").join("/"));
  await field(page, "Queue or pattern").fill("*p5");

  await field(page, "Solutions").check();
  const path = await shownCommand(page);
  assert.equal(await headline(page), `${path.unique} solutions`);
  await page.locator(".gallery button").nth(2).click();
  assert.equal(await page.locator(".takeaway input").inputValue(), path.solutions[2].fumen);
  await playAWhile(page);
  await assertClean(page);

  await field(page, "Minimals").check();
  await field(page, "Wanted save").fill("T");
  assert.equal(await headline(page), `${(await shownCommand(page)).count} solutions`);

  await field(page, "Saves").check();
  const saves = await shownCommand(page);
  assert.equal(
    await headline(page),
    `${((100 * saves.wishes[0].count) / saves.total).toFixed(2)}%`,
  );
  const counts = await page.locator(".shares").first().locator("td:nth-child(2)").allTextContents();
  assert.deepEqual(
    counts,
    saves.kept.map(({ count }) => count.toLocaleString("en")),
  );
  await assertClean(page);
});

test("saves name their bag, and ask for one that the queue does not show", async (t) => {
  const page = await visit(t, "tetris/clear?v=1&question=saves");
  await page.getByText("The last bag is TILJSZO from piece 2 on.").waitFor();
  await field(page, "Queue or pattern").fill("IITLJ");
  await page.getByText("do not show what is left").waitFor();
  await assertClean(page);
  await field(page, "Bag").fill("*,*p4");
  assert.equal((await shownCommand(page)).saves[0].save.length, 4);
  assert.equal(await headline(page), "100.00%");
});

test("a no names the setting that gives a yes", async (t) => {
  const clear = await visit(t, "tetris/clear?v=1&board=XXXXXX____/XXXXXX____&patterns=OOSSSSSS");
  await clear.getByText("With Lines at 2, the rate is 100.00%.").waitFor();
  await assertClean(clear);
  const puzzle = await visit(t, "tetris/puzzle");
  await field(puzzle, "Paste a fumen or a puzzle").fill("width: 4\nqueue: IT");
  await puzzle.getByText("It can be won with the goal").waitFor();
  await assertClean(puzzle);
});

test("a pasted puzzle is solved, and its rows clear as it is stepped through", async (t) => {
  const page = await visit(t, "tetris/puzzle");
  await field(page, "Paste a fumen or a puzzle").fill("width: 4\nqueue: I LL");
  const report = await shownCommand(page);
  assert.equal(await headline(page), `Solved in ${report.plays.length} plays`);

  const shown = async () => [
    await page.locator(".stage text").count(),
    await page.locator(".stage .full").count(),
  ];
  await field(page, "Step").press("Home");
  const seen = [await shown()];
  for (let step = 0; step < 5; step++) {
    await button(page, "Step forward").click();
    seen.push(await shown());
  }
  // Each step's cells are those of the step before, less its full rows, and one more piece.
  for (const step of [1, 2, 3])
    assert.equal(seen[step][0], seen[step - 1][0] - 4 * seen[step - 1][1] + 4);
  assert.deepEqual(seen.slice(4), [
    [0, 0],
    [12, 0],
  ]);

  const gif = await download(page, button(page, "GIF"));
  assert.deepEqual([gif.name, gif.bytes.toString("latin1", 0, 6)], ["solution.gif", "GIF89a"]);

  await field(page, "Queue").fill("SZ");
  assert.equal((await shownCommand(page)).verdict, "no");
  assert.equal(await headline(page), "No solution");
  await assertClean(page);
});

test("a fumen's comment stays text, and its pages turn", async (t) => {
  const page = await visit(t, "tetris/clear");
  const fumen =
    "v115@bhF8NeAgWsAlMn3Dt788AwcClDlcRqEFbMLEuIqXEP?MVABEikrDSP98A4p78A53i9BRhF8XeAAPAA";
  const { pages } = native(["fumen", "show", fumen]);
  assert.match(pages[0].comment, /^<img/);
  await field(page, "Paste a fumen").fill(fumen);
  assert.equal(await page.locator("q").textContent(), pages[0].comment);
  assert.equal(await page.locator("main img").count(), 0);
  await button(page, "Next page").click();
  assert.equal(await linked(page, "board"), "XXXXXX____/XXXXXX____");
  await assertClean(page);
});

test("cells beyond the width are not left out in silence", async (t) => {
  const page = await visit(t, "tetris/puzzle?board=XXXXXX_____X&queue=I&v=1");
  await page.getByText("cells beyond column 10 are left out").waitFor();
  await assertClean(page);
});

test("taps along the top row of a painter paint that row, and Add rows gives more", async (t) => {
  const page = await visit(t, "tetris/clear?board=&v=1", PHONE);
  for (const [path, key, columns, rows] of [
    ["tetris/clear", "board", 10, 6],
    ["tetris/puzzle", "board", 10, 6],
    ["draw/picture", "picture", 9, 10],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), `#/${path}?${key}=&seconds=1&v=1`);
    await settled(page);
    const taps = [];
    for (const x of [0, 1, 2]) taps.push(await cellAt(page, columns, x, rows - 1));
    const box = await page.locator(".painter").boundingBox();
    for (const tap of taps) await page.touchscreen.tap(...tap);
    const painted = (await linked(page, key)).split("/");
    assert.deepEqual([painted[0], painted.length], ["XXX".padEnd(columns, "_"), rows], path);
    assert.deepEqual(await page.locator(".painter").boundingBox(), box, path);

    await button(page, "Add rows").tap();
    await page.touchscreen.tap(...(await cellAt(page, columns, 0, rows + 1)));
    assert.equal((await linked(page, key)).split("/").length, rows + 2, path);
  }
});

test("a solution says what it held", async (t) => {
  const page = await visit(
    t,
    "tetris/puzzle?board=XXXXXXXX__/XXXXXXXX__&queue=TO&hold=yes&goal=clear-any&v=1",
  );
  assert.equal(await page.locator(".holds").innerText(), "Play 1 holds T and places O.");
  await field(page, "Step").press("Home");
  await button(page, "Step forward").click();
  assert.equal(await page.locator(".scrubber-label").innerText(), "O, 1 of 1, T in hold");

  // The O must go first, for the I to get past it.
  await field(page, "Paste a fumen or a puzzle").fill(
    "hold: yes\nmovement: hard\nqueue: IO\nboard:\n######....\n########..\n########..",
  );
  assert.equal(await headline(page), "Solved in 2 plays");
  assert.equal(
    await page.locator(".holds").innerText(),
    "Play 1 holds I and places O. Play 2 takes I out of hold.",
  );
});

test("the warnings of a job and of a paste are shown, and one is not plural", async (t) => {
  const page = await visit(t, "tetris/clear?patterns=I,*p6&v=1");
  const [warning] = (await shownCommand(page)).warnings;
  assert.equal(
    (await page.locator(".warning").innerText()).toLowerCase(),
    `${warning}.`.toLowerCase(),
  );

  const puzzle = await visit(t, "tetris/puzzle?board=&width=4&queue=OS&v=1");
  assert.match((await shownCommand(puzzle)).proof, /\(1 board/);
  assert.match(await puzzle.locator(".headline p").innerText(), /\(1 board\)/);
  const { fumens } = native(["fumen", "join", "v115@9gE8EeF8DeG8CeF8NeAgH", "v115@bhF8NeAgH"]);
  await field(puzzle, "Paste a fumen or a puzzle").fill(fumens[0]);
  assert.match(await puzzle.locator(".field .warning").innerText(), /page 2 has its own\.$/);
});
