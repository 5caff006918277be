import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertClean, launch, native, open, PHONE, screenshot, serve } from "./harness.js";

const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "minolab-study-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true, maxRetries: 10 });
});

const STARTER = native(["study", "new", "-"]).text;
const BUTTONS = { ArrowLeft: "left", ArrowRight: "right", x: "cw", z: "ccw", Space: "hard-drop" };
const HOSTILE = "=1+1 <img src=x onerror=alert(1)>";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

/** The page shows a game's end a frame after the key that ended it. */
const isRunning = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return document.querySelector(".game[data-phase=running]") !== null;
  });

/** Serves the starter study with low wells and no gravity, so that only keys end a game. */
async function start(t, name, edit = (text) => text) {
  const [file, db, out] = ["toml", "db", "out"].map((end) => join(scratch, `${name}.${end}`));
  const low = STARTER.replace("hold = false", "hold = false\nheight = 8\ngravity = [0]");
  writeFileSync(file, edit(low.replace("time_limit = 30", "")));
  const server = await serve(["study", "serve", file, "--db", db, "--port", "0"]);
  t.after(server.stop);
  /** The rows of an exported table, up to its first quoted cell. */
  const table = (table) => {
    native(["study", "export", "--db", db, "--out", out]);
    const text = readFileSync(join(out, `${table}.csv`), "utf8");
    const [names, ...rows] = text
      .trimEnd()
      .split("\n")
      .map((line) => line.split(","));
    return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  };
  return { ...server, file, db, table };
}

async function reachFirstGame(page) {
  await button(page, "I agree to take part").click();
  await page.getByLabel("Yes").check();
  await page.getByLabel("How old").fill("30");
  await button(page, "Continue").click();
  await heading(page, "How to play");
  await button(page, "Continue").click();
  await heading(page, "Practice");
}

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

test("declining, being screened out and withdrawing each end as the study says", async (t) => {
  const study = await start(t, "endings");
  const page = await open(browser, `${study.url}?PROLIFIC_PID=p-1`, PHONE);
  await button(page, "I do not agree").click();
  await page.getByText("DECLINED-CODE").waitFor();
  assert.deepEqual(study.table("participants"), []);

  await page.reload();
  await button(page, "I agree to take part").click();
  await page.getByLabel("No", { exact: true }).check();
  await page.getByLabel("How old").fill("40");
  await screenshot(page, "study-questions-phone");
  await button(page, "Continue").click();
  await page.getByText("SCREENED-CODE").waitFor();

  // Someone else at the same browser.
  await page.goto(`${study.url}?PROLIFIC_PID=p-2`);
  await reachFirstGame(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.getByText("open in another tab").waitFor();
  await second.close();
  await button(page, "Withdraw").click();
  await screenshot(page, "study-withdraw-phone");
  await button(page, "Withdraw and delete my data").click();
  await heading(page, "You have withdrawn");
  assert.deepEqual(
    study.table("participants").map((row) => row.status),
    ["screened_out"],
  );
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
  await page.getByLabel("Show").selectOption("real");
  await page.getByText("Nobody has consented yet").waitFor();
  await assertClean(page);
});

test("a moved run stays with its link, and a withdrawal outlives a reload", async (t) => {
  const study = await start(t, "moved");
  const first = await open(browser, `${study.url}?PROLIFIC_PID=alice`);
  await reachFirstGame(first);
  const kept = await first.evaluate(() => Object.values(localStorage).join());
  const link = `${study.url}#resume=${/[0-9a-f]{32}/.exec(kept)[0]}`;
  await first.context().close();

  const page = await open(browser, link);
  await heading(page, "Practice");
  await page.goto(`${study.url}?PROLIFIC_PID=bob`);
  await button(page, "I agree to take part").waitFor();

  await page.goto(link);
  await page.route("**/api/run", (route) => route.abort());
  await button(page, "Withdraw").click();
  await button(page, "Withdraw and delete my data").click();
  await page.getByText("Waiting for the server. Please").waitFor();
  await page.reload();
  await page.unroute("**/api/run");
  await heading(page, "You have withdrawn");
  assert.deepEqual(study.table("participants"), []);
  await page.context().close();
});

test("a server that was started on the wrong database does not cost a browser its run", async (t) => {
  const study = await start(t, "mixed-up");
  const page = await open(browser, `${study.url}?PROLIFIC_PID=alice`);
  await reachFirstGame(page);

  // What a server with another database answers.
  const stranger = { status: 401, json: { error: "The study holds no such run." } };
  await page.route("**/api/run/resume", (route) => route.fulfill(stranger));
  await page.reload();
  await button(page, "I agree to take part").waitFor();
  await page.unroute("**/api/run/resume");
  await page.reload();
  await heading(page, "Practice");
  await page.context().close();
});
