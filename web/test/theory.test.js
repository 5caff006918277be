import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean } from "./harness.js";
import { button, download, field, headline, shownCommand, workbench } from "./workbench.js";

const visit = workbench();

test("numbers become the native program's reduction, which zooms and scrubs", async (t) => {
  const page = await visit(t, "theory/reduction");
  await field(page, "Numbers").fill("4 4 5 4 4 5");
  for (const kind of ["three-columns", "rows"]) {
    await field(page, "Reduction").selectOption(kind);
    const report = await shownCommand(page);
    assert.equal(await headline(page), "It can be won");
    assert.deepEqual(
      JSON.parse((await download(page, button(page, "Save the puzzle and plays"))).bytes),
      report,
    );
  }

  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const seen = new Set([await picture()]);
  for (const key of ["Home", "ArrowRight", "End"]) {
    await field(page, "Step").press(key);
    seen.add(await picture());
  }
  await button(page, "Zoom in").click();
  assert.equal(seen.add(await picture()).size, 5);
  await assertClean(page);

  await field(page, "Numbers").fill("4 4 4 6 6 6 5 5 5 x");
  await page.locator(".field .fault mark", { hasText: "x" }).waitFor();
  await field(page, "Numbers").fill("4 4 4 4 4 6");
  assert.equal((await shownCommand(page)).verdict, "no");
  assert.equal(await headline(page), "It cannot be won");
});

test("a gadget's case tree has the native program's branches", async (t) => {
  const page = await visit(t, "theory/gadgets");
  const { verdict, trees } = await shownCommand(page);
  assert.deepEqual([verdict, await headline(page)], ["yes", "Proved"]);
  await field(page, "Case").selectOption("1");
  assert.equal(await page.locator(".cases figure").count(), trees[1].branches.length);

  await field(page, "Example").selectOption({
    label: "Wrong on purpose: no T gets through a one-cell choke",
  });
  assert.equal(await headline(page), "Refuted");
  await page.locator("[data-kind=wrong]").first().waitFor();
  await assertClean(page);
});

test("a reduction names the native program's shift", async (t) => {
  const page = await visit(t, "theory/reduction?numbers=1,1,4,2,2,2&v=1");
  const { shift } = await shownCommand(page);
  assert.ok(shift > 0);
  assert.match(
    await page.locator(".answer").innerText(),
    new RegExp(`adds ${shift} to each number`),
  );
});

test("a gadget's counterexample is put in words, and an outcome that is never reached is a warning", async (t) => {
  const page = await visit(t, "theory/gadgets");
  const gadget = (...allowed) =>
    ["play: O", "later: O", "board:", "#..#", "#..#", "#..#", "#..#", ...allowed].join("\n");
  await field(page, "Gadget").fill(gadget());
  assert.equal(await headline(page), "Refuted");
  assert.match(
    await field(page, "Counterexample").innerText(),
    /play O in columns 2 to 3 and rows 1 to 2,.* not an allowed outcome/,
  );

  const [low, high] = ["allow:\n#..#\n#..#\n#OO#\n#OO#", "allow:\n#OO#\n#OO#\n#..#\n#..#"];
  await field(page, "Gadget").fill(gadget(low, high));
  assert.equal(await headline(page), "Proved");
  assert.match(await page.locator(".warning").innerText(), /^No play reaches outcome 2/);
});
