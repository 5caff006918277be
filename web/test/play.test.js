import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, LANDSCAPE, native, PHONE } from "./harness.js";
import { button, download, field, isInView, settled, workbench } from "./workbench.js";

const visit = workbench();

async function recordingOf(page) {
  const text = (await download(page, button(page, "Download the recording"))).bytes.toString();
  const entries = text
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));
  return { report: native(["replay", "-"], text), inputs: entries.filter((entry) => entry.input) };
}

test("a game played by keys replays in the native program, and on the replay page", async (t) => {
  const page = await visit(t, "play/game?seed=5&v=1");
  await field(page, "Dealer").selectOption("bastet");
  await button(page, "← Left").click();
  await page.keyboard.press("j");
  await button(page, "Start").press("Enter");
  for (const key of ["ArrowLeft", "j", "x", "Space"]) await page.keyboard.press(key);
  await field(page, "Dealer").focus();
  await button(page, "Resume").click();
  while (!(await page.getByText("Game over").isVisible())) await page.keyboard.press("Space");
  await assertClean(page);

  const { report, inputs } = await recordingOf(page);
  assert.deepEqual(
    [report.divergence, report.damage, report.header.settings.dealer],
    [null, null, "bastet"],
  );
  assert.match(report.ending, /-out$/);
  const taps = ["left", "cw", "hard-drop"].flatMap((button) => [
    { press: button },
    { release: button },
  ]);
  assert.deepEqual(
    inputs.slice(0, 8).map(({ input }) => input),
    [...taps, "pause", "resume"],
  );

  await page.getByRole("link", { name: "Watch it" }).click();
  await settled(page);
  assert.equal(
    await page.locator("tr", { hasText: "Pieces" }).locator("td").innerText(),
    String(report.score.pieces),
  );
  await assertClean(page);
});

test("an input counts at its event's time stamp, and not when it is handled", async (t) => {
  const page = await visit(t, "play/game");
  await button(page, "Start").click();
  await page.locator(".game").evaluate((game) => {
    const start = performance.now();
    const send = (type, ms) => {
      const event = new KeyboardEvent(type, { code: "ArrowLeft" });
      game.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: start + ms }));
    };
    send("keydown", 0);
    send("keyup", 40);
  });
  await page.keyboard.press("p");
  await button(page, "End the game").click();
  const [press, release] = (await recordingOf(page)).inputs;
  assert.equal(release.ms - press.ms, 40);
});

test("the game is played by touch", async (t) => {
  const page = await visit(t, "play/game", PHONE);
  await button(page, "Start").tap();
  for (const name of ["Right", "Hard drop", "Hold", "Hard drop", "Pause", "End the game"])
    await button(page, name).tap();
  const { report, inputs } = await recordingOf(page);
  assert.deepEqual([report.ending, report.score.pieces], ["quit", 2]);
  assert.deepEqual(
    inputs.slice(0, 2).map(({ input }) => input),
    [{ press: "right" }, { release: "right" }],
  );
});

test("a file that is no recording leaves the replay as it was", async (t) => {
  const page = await visit(t, "play/replay");
  await field(page, "Open a recording").setInputFiles({
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("hello"),
  });
  await page.getByText("not the header of a minolab recording").waitFor();
  await page.getByRole("cell", { name: "game-v1.jsonl" }).waitFor();
});

test("a paused game outlasts a change of setting, another page and a reload", async (t) => {
  const page = await visit(t, "play/game?seed=5&v=1");
  await button(page, "Start").click();
  for (const key of ["Space", "p"]) await page.keyboard.press(key);
  await field(page, "Dealer").selectOption("bastet");
  assert.match(await page.locator(".warning").innerText(), /keeps the settings that it began with/);
  for (const leave of [
    () =>
      page
        .getByRole("link", { name: "Puyo" })
        .click()
        .then(() => page.goBack()),
    () => page.reload(),
  ]) {
    await button(page, "Resume").click();
    await page.keyboard.press("Space");
    await leave();
  }
  await button(page, "End the game").click();
  const { report } = await recordingOf(page);
  assert.deepEqual(
    [report.score.pieces, report.header.settings.dealer, report.divergence],
    [3, "grab-bag", null],
  );

  for (const name of ["New game", "Start"]) await button(page, name).click();
  await page.keyboard.press("p");
  await button(page, "End the game").click();
  assert.equal((await recordingOf(page)).report.header.settings.dealer, "bastet");
  await assertClean(page);
});

test("the visitor's replay outlasts a reload, or else the page says that it will not", async (t) => {
  const page = await visit(t, "play/replay");
  const buffer = (await download(page, button(page, "Download the recording"))).bytes;
  const open = async (name) => {
    await field(page, "Open a recording").setInputFiles({ name, mimeType: "text/plain", buffer });
    await page.getByRole("cell", { name }).waitFor();
  };
  await open("mine.jsonl");
  await page.reload();
  assert.equal(
    await page.locator("tr", { hasText: "File" }).locator("td").innerText(),
    "mine.jsonl",
  );

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await open("other.jsonl");
  await page.getByText("a reload loses it").waitFor();
  await assertClean(page);
});

test("on a phone on its side, the well fills the height between its buttons", async (t) => {
  const page = await visit(t, "play/game", LANDSCAPE);
  await button(page, "Start").tap();
  const well = await page.locator("canvas").boundingBox();
  assert.ok(well.height > 0.9 * LANDSCAPE.viewport.height, `the well is ${well.height} high`);
  for (const part of await page.locator("canvas, .game-pad button").all())
    assert.ok(await isInView(part));
  await assertClean(page);
});

test("the labels beside a small well do not overlap", async (t) => {
  const page = await visit(t, "play/game", { ...LANDSCAPE, viewport: { width: 480, height: 200 } });
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.labels = new Map();
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
      const size = Number(/([\d.]+)px/.exec(this.font)[1]);
      if (x < this.canvas.clientWidth / 6 && !/^[A-Z]$/.test(text)) window.labels.set(y, size);
      fillText.call(this, text, x, y, ...rest);
    };
  });
  await button(page, "Start").tap();
  await page.waitForFunction(() => window.labels.size >= 8);
  const labels = await page.evaluate(() => [...window.labels].sort(([a], [b]) => a - b));
  for (const [index, [y, size]] of labels.slice(1).entries())
    assert.ok(y - labels[index][0] >= (size + labels[index][1]) / 2, `at ${y}`);
});
