import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, screenshot } from "./harness.js";
import { field, headline, playAWhile, shownCommand, workbench } from "./workbench.js";

const visit = workbench();
const percent = (share) => `${(100 * share).toFixed(2)}%`;

test("a leftover's best setups and the fewest to learn are the native program's", async (t) => {
  const page = await visit(t, "tetris/setups");
  const { setups, fewest } = await shownCommand(page);
  const [success, total] = setups[0].perfect_clear;
  assert.equal(await headline(page), percent(success / total));
  await page.locator(".gallery button").nth(1).click();
  assert.equal(await page.locator(".takeaway input").inputValue(), setups[1].fumen);
  await playAWhile(page);
  await screenshot(page, "setups-best");

  await field(page, "Fewest to learn").check();
  assert.equal(await headline(page), percent(fewest.rate));
  assert.equal(await page.locator(".gallery button").count(), fewest.setups.length);
  await assertClean(page);

  await field(page, "Leftover").fill("LSQO");
  await page.getByText("is not a piece").waitFor();
});

test("the cover of a setup and its mirror image is the native program's", async (t) => {
  const page = await visit(t, "tetris/cover");
  const both = await shownCommand(page);
  assert.equal(await headline(page), percent(both.any / both.total));
  assert.equal(await page.locator(".gallery button").count(), 2);
  await screenshot(page, "setups-cover");

  await field(page, "Mirrors too").uncheck();
  const one = await shownCommand(page);
  assert.ok(one.any < both.any);
  assert.equal(await headline(page), percent(one.any / one.total));
  await assertClean(page);
});

test("a board's mean score is the native program's, under the kicks that are shown", async (t) => {
  const page = await visit(t, "tetris/clear?question=score&scoring=jstris&b2b=yes&v=1");
  const report = await shownCommand(page);
  assert.equal(report.kicks, "srs");
  assert.equal(await headline(page), `${report.mean.toFixed(2)} points`);
  await screenshot(page, "setups-score");
  await assertClean(page);
});
