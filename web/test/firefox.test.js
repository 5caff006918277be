// One short visit to each section in Firefox. Playwright drives only its own build of that browser,
// so these tests use Puppeteer.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, findProgram, native, serve } from "./harness.js";
import { headline, linked, settled, shownCommand } from "./workbench.js";

let server, browser;
before(async () => {
  const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
  server = await serve();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: DESKTOP.viewport,
    timeout: 120_000,
  });
});
after(() => Promise.all([server?.stop(), browser?.close()]));

function section(name, path, use) {
  test(`Firefox: ${name}`, async (t) => {
    const [page, problems] = [await browser.newPage(), []];
    t.after(() => page.close());
    page.setDefaultTimeout(60_000);
    page.on("console", (entry) => entry.type() === "error" && problems.push(entry.text()));
    page.on("pageerror", (error) => problems.push(error.message));
    await page.goto(`${server.url}#/${path}`);
    await settled(page);
    await use(page);
    assert.deepEqual(problems, []);
  });
}

const control = (page, name) =>
  page.locator(`::-p-xpath(//*[self::a or self::button][.="${name}"])`);
const boxOf = async (page, selector) => (await page.$(selector)).boundingBox();

section("a painted board gets its rate", "tetris/clear", async (page) => {
  assert.equal(await headline(page), "84.64%");
  const { x, y, width, height } = await boxOf(page, ".painter");
  for (const row of [0, 3])
    await page.mouse.click(x + 0.55 * width, y + height - ((row + 0.5) * width) / 10);
  assert.equal(await linked(page, "board"), "XXXXXX____/XXXXXX____/XXXXXXX___/XXXXX_____");
  const { percent } = await shownCommand(page);
  assert.equal(await headline(page), `${percent.toFixed(2)}%`);

  // Firefox lets letters into a number's field, and reports them as a blank.
  await page.type("input[type=number]", "x");
  await page.waitForSelector(".withheld[inert]");
});

section("a picture and a message are drawn", "draw/picture?picture=XXXX_____&v=1", async (page) => {
  assert.equal(await headline(page), "1 move");
  await control(page, "Font").click();
  await page.waitForFunction(() => document.querySelectorAll(".figure svg").length === 4);
});

section("a reduction is won, and its picture zooms", "theory/reduction", async (page) => {
  assert.equal(await headline(page), "It can be won");
  const picture = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
  const fitted = await picture();
  await page.click("[aria-label='Zoom in']");
  assert.notEqual(await picture(), fitted);
});

section("a chain pops", "puyo/chain", async (page) => {
  const { chain } = await shownCommand(page);
  assert.equal(await headline(page), `A chain of ${chain}`);
});

section("a tile is dragged, and the rest are solved", "tetravex/play", async (page) => {
  for (const [side, act] of [
    ["tray", "down"],
    ["board", "up"],
  ]) {
    const { x, y } = await boxOf(page, `[data-side=${side}][data-index="4"]`);
    await page.mouse.move(x + 20, y + 20, { steps: 3 });
    await page.mouse[act]();
  }
  assert.equal(await linked(page, "placed"), ",,,,4");
  await control(page, "Solve").click();
  assert.equal(await headline(page), "Solved");
});

section("a game outlasts a reload, and replays", "play/game?seed=5&v=1", async (page) => {
  await control(page, "Start").click();
  for (const key of ["ArrowLeft", " ", "x", " "]) await page.keyboard.press(key);
  await page.reload();
  for (const name of ["End the game", "Watch it"]) await control(page, name).click();
  const pieces = await page.waitForSelector('::-p-xpath(//tr[th="Pieces"]/td)');
  assert.equal(await pieces.evaluate((cell) => cell.textContent), "2");
});

test("Firefox: a participant's run outlasts a reload, and is withdrawn", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "minolab-study-"));
  const [file, db] = ["study.toml", "study.db"].map((name) => join(folder, name));
  native(["study", "new", file]);
  const study = await serve(["study", "serve", file, "--db", db, "--port", "0"]);
  const page = await browser.newPage();
  t.after(async () => {
    await Promise.all([page.close(), study.stop()]);
    rmSync(folder, { recursive: true, maxRetries: 10 });
  });
  const heading = (name) => page.waitForSelector(`::-p-xpath(//h1[.="${name}"])`);
  // A new view takes no clicks at first, in case they are the second half of a double click.
  const press = async (name) => {
    await control(page, name).wait();
    await page.waitForSelector("body:not([data-settling])");
    await control(page, name).click();
  };
  await page.goto(`${study.url}?PROLIFIC_PID=fox`);
  await press("I agree to take part");
  await heading("About you");
  await page.reload();
  await heading("About you");
  for (const name of ["Withdraw", "Withdraw and delete my data"]) await press(name);
  await heading("You have withdrawn");
  await page.reload();
  await heading("You have withdrawn");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /[0-9a-f]{32}/);
});
