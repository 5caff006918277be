import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { assertClean, native, open, PHONE, screenshot } from "./harness.js";
import {
  browser,
  button,
  heading,
  introduce,
  isRunning,
  reachFirstGame,
  start,
  STARTER,
} from "./study.js";

const BUTTONS = { ArrowLeft: "left", ArrowRight: "right", x: "cw", z: "ccw", Space: "hard-drop" };
const HOSTILE = "=1+1 <img src=x onerror=alert(1)>";

test("a participant goes from consent to code, through a reload and a spell offline", async (t) => {
  const study = await start(t, "whole", (text) => text.replace("# url", "url"));
  const page = await open(browser, `${study.url}?PROLIFIC_PID=p-1&STUDY_ID=s-1&other=private`);
  const look = async (name) => {
    await assertClean(page);
    await screenshot(page, `study-${name}`);
  };
  const pressed = [];
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    pressed.push(...keys.map((key) => BUTTONS[key]));
  };
  const topOut = async () => {
    while (await isRunning(page)) await press("Space");
  };
  const rate = async (point) => {
    await page
      .getByRole("radio")
      .nth(point - 1)
      .check();
    if (point === 2) await look("rating");
    await button(page, "Continue").click();
  };

  await heading(page, "Two games");
  await look("consent");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await reachFirstGame(page);
  await button(page, "Start").click();
  await topOut();
  await button(page, "Continue").click();

  await heading(page, "Game 1 of 2");
  await button(page, "Start").click();
  await press("ArrowLeft", "x", "Space", "ArrowRight");
  await page.waitForResponse(/batches/);
  await look("game");
  // These keys are still in the browser when the page goes.
  await page.route(/batches/, (route) => route.abort());
  await press("ArrowRight", "z");
  await page.reload();
  await page.getByText("Waiting for the server").waitFor();
  await page.unroute(/batches/);
  await button(page, "Resume").click();
  await press("ArrowRight", "Space");

  // The server stores the next batch, but its reply is lost, and then the network too.
  const swallow = async (route) => {
    await route.fetch();
    await page.context().setOffline(true);
    await route.abort();
  };
  await page.route(/batches/, swallow, { times: 1 });
  await page.getByText("Offline").waitFor();
  await page.getByRole("button", { name: "Withdraw" }).focus();
  await button(page, "Resume").click();
  await press("ArrowLeft", "z", "ArrowLeft");
  await topOut();
  await button(page, "Continue").click();
  await page.getByText("Waiting for the server").waitFor();
  await screenshot(page, "study-offline");
  await page.context().setOffline(false);
  await heading(page, "About that game");
  page.problems = page.problems.filter((problem) => !problem.includes("net::ERR_"));
  await rate(2);

  await button(page, "Start").click();
  await page.waitForResponse(/batches/);
  await page.evaluate(() => {
    for (const until = performance.now() + 300; performance.now() < until;);
  });
  await topOut();
  await button(page, "Continue").click();
  await rate(6);
  await page.getByRole("textbox").fill(HOSTILE);
  await page.reload();
  await button(page, "Continue").click();
  await page.getByText("FINISHED-CODE").waitFor();
  assert.match(await page.getByRole("link").getAttribute("href"), /cc=FINISHED-CODE$/);
  await look("code");

  const events = study.table("events");
  const details = (name) => events.filter(({ event }) => event === name).map((row) => row.detail);
  assert.deepEqual(details("press"), pressed);
  // The reload hides the page, which is a loss of focus too.
  assert.deepEqual(
    ["reload", "blur", "focus", "end"].map((name) => details(name).length),
    [1, 2, 1, 3],
  );
  const counts = ({ pauses, focus_losses, reloads, touch }) => [
    pauses,
    focus_losses,
    reloads,
    touch,
  ];
  assert.deepEqual(counts(study.table("games")[1]), ["1", "1", "1", "false"]);
  assert.ok(details("late-frame").some((gap) => gap >= 250));
  const [person] = study.table("participants");
  assert.deepEqual(
    [person.status, person.url_PROLIFIC_PID, person.reloads, person.q_age, person.q_comments],
    ["finished", "p-1", "2", "30", `'${HOSTILE}`],
  );

  await page.goto(study.researcher_url);
  await button(page, "Participant 1").click();
  await page.getByText(HOSTILE).waitFor();
  assert.equal(await page.locator(".answers").last().locator("dd").innerText(), "2");
  await assertClean(page);
});

test("an invisible stack is not drawn, a hint is, and leaving full screen pauses", async (t) => {
  const aids =
    'stack = "invisible"\nghost = false\nshow_score = false\npreview = 0\ndealer = "queue:O"';
  const edit = (text) =>
    text
      .replace("preview = 1", aids)
      .replace("full_screen = false", "full_screen = true")
      .replace('keys."', 'keys."\nhint = "bcts"');
  const page = await open(browser, (await start(t, "aids", edit)).url);
  /** Whether anything but the grey well is drawn in the middle of the canvas. */
  const hasColourBelow = () =>
    page.locator("canvas").evaluate(async (canvas) => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, height / 3, width, height / 3);
      return data.some((red, at) => at % 4 === 0 && data[at + 3] > 200 && red - data[at + 2] > 60);
    });
  await reachFirstGame(page);
  await button(page, "Start").click();
  assert.equal(await hasColourBelow(), true);
  while (await isRunning(page)) await page.keyboard.press("Space");
  await button(page, "Continue").click();

  await button(page, "Start").click();
  await page.keyboard.press("Space");
  assert.equal(await hasColourBelow(), false);
  await page.evaluate(() => document.exitFullscreen());
  await button(page, "Resume").waitFor();
  await assertClean(page);
});

test("the researcher sees progress, replays a game and downloads the tables", async (t) => {
  const study = await start(t, "bots", () => STARTER);
  native(["study", "simulate", study.file, "--db", study.db, "--participants", "4", "--seed", "1"]);
  const stranger = await open(browser, `${study.url}researcher#guess`);
  await stranger.getByText("needs the researcher's secret").waitFor();

  const page = await open(browser, study.researcher_url);
  await page.getByRole("row", { name: "fair > skewed 2 0 0 0" }).waitFor();
  assert.equal(await page.getByRole("img", { name: /mean by condition/ }).count(), 3);
  await assertClean(page);
  await screenshot(page, "study-researcher");
  await button(page, "Participant 3").click();
  await page.getByRole("button", { name: /^skewed/ }).click();
  await page.getByRole("slider").fill("2000");
  await page.getByText(/^0:40 of/).waitFor();
  await assertClean(page);
  await screenshot(page, "study-replay");
  await button(page, "Close").click();

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "CSV of events").click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8")
    .trimEnd()
    .split("\n");
  assert.equal(lines.length, 1 + study.table("events").length);
  // A proxy that passes off half of a file as a whole one.
  const halve = async (route) => {
    const response = await route.fetch();
    const body = (await response.body()).subarray(0, 1000);
    await route.fulfill({ body, headers: { ...response.headers(), "content-length": "1000" } });
  };
  await page.route(/export/, halve, { times: 1 });
  await button(page, "CSV of games").click();
  await page.getByText("games.csv was cut short").waitFor();
  await page.getByLabel("Show").selectOption("real");
  await page.getByText("Nobody has consented yet").waitFor();
  await assertClean(page);
});

test("the researcher's page keeps versions apart, and bots from people", async (t) => {
  const study = await start(t, "versions");
  const simulate = () =>
    native(["study", "simulate", study.file, "--db", study.db, "--participants", "2"]);
  simulate();
  writeFileSync(study.file, readFileSync(study.file, "utf8").replace("points = 7", "points = 5"));
  simulate();
  const page = await open(browser, study.researcher_url);
  await page.getByText("are of version 2. They leave out 2 runs").waitFor();
  await page.getByRole("row", { name: "fair 2 2" }).waitFor();
  await screenshot(page, "study-versions");
  await page.getByLabel("Version").selectOption("all");
  await page.getByRole("img", { name: "difficulty (1 to 7)" }).waitFor();
  assert.equal(await page.getByLabel("With bots").isChecked(), true);
  await assertClean(page);

  const person = await open(browser, study.url);
  await introduce(person);
  await page.reload();
  assert.equal(await page.getByLabel("With bots").isChecked(), false);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "CSV of participants").click(),
  ]);
  assert.equal(
    readFileSync(await download.path(), "utf8")
      .trimEnd()
      .split("\n").length,
    2,
  );
  await Promise.all([page, person].map((page) => page.context().close()));
});

test("a double click passes one page, and a game by touch is recorded as such", async (t) => {
  const pages = ["One", "Two", "Three"].map(
    (title) => `[[before]]\ntitle = "${title}"\ntext = "Read."\n`,
  );
  const edit = (text) => text.replace(/\[\[before.*(?=# Pages after each)/s, pages.join(""));
  const study = await start(t, "double", edit);
  const page = await open(browser, study.url, PHONE);
  await button(page, "I agree to take part").click();
  await button(page, "Continue").click({ trial: true });
  const { x, y } = await button(page, "Continue").boundingBox();
  const staysAt = async (title) => {
    await page.waitForTimeout(300);
    assert.equal(await page.getByRole("heading").innerText(), title);
  };
  // The second click comes as soon as the next page does, however slow the machine is.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.touchscreen.tap(x + 9, y + 9);
  await heading(page, "Two");
  await page.touchscreen.tap(x + 9, y + 9);
  await staysAt("Two");
  await page.clock.resume();
  // A system may be set to count a much later click as the second of two.
  await button(page, "Continue").click();
  await heading(page, "Three");
  await button(page, "Continue").click({ trial: true });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await staysAt("Three");

  await button(page, "Continue").click();
  await button(page, "Start").tap();
  while (await isRunning(page)) await button(page, "Hard drop").tap();
  await button(page, "Continue").tap();
  await heading(page, "Game 1 of 2");
  assert.equal(study.table("games")[0].touch, "true");
  await page.context().close();
});

test("a browser whose storage is full or forbidden says so, and its address keeps the run", async (t) => {
  const study = await start(t, "forgetful");
  const refuse = (isForbidden) => {
    const fail = () => {
      throw new DOMException("No storage.", isForbidden ? "SecurityError" : "QuotaExceededError");
    };
    if (!isForbidden) return void (Storage.prototype.setItem = fail);
    Object.defineProperty(window, "localStorage", { get: fail });
    navigator.locks.request = async () => fail();
  };
  for (const isForbidden of [false, true]) {
    const page = await open(browser, `${study.url}?PROLIFIC_PID=${isForbidden}`);
    await page.addInitScript(refuse, isForbidden);
    await page.reload();
    await reachFirstGame(page);
    await page.reload();
    await heading(page, "Practice");
    await page.getByRole("alert").getByText("cannot store your progress").waitFor();
    await assertClean(page);
    await screenshot(page, "study-no-storage");
    await page.context().close();
  }
  assert.equal(study.table("participants").length, 2);
});
