import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, native, open, PHONE, screenshot } from "./harness.js";
import { browser, button, heading, introduce, reachFirstGame, start } from "./study.js";

const stored = (page) => page.evaluate(() => JSON.stringify(localStorage));
const TOKEN = /[0-9a-f]{32}/;

async function withdraw(page, choice = "Withdraw and delete my data") {
  await button(page, "Withdraw").click();
  await button(page, choice).click();
  await heading(page, "You have withdrawn");
}

async function beScreenedOut(page) {
  await introduce(page, "17");
  await button(page, "Continue").click();
  await page.getByText("SCREENED-CODE").waitFor();
}

/** Opens a link afresh in the same browser, in place of `page`. */
async function reopen(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
}

test("declining, being screened out and withdrawing each end as the study says", async (t) => {
  const study = await start(t, "endings");
  const page = await open(browser, `${study.url}?PROLIFIC_PID=p-1`, PHONE);
  await button(page, "I do not agree").click();
  await heading(page, "You are not taking part");
  await page.reload();
  await page.getByText("DECLINED-CODE").waitFor();
  await screenshot(page, "study-declined-phone");
  assert.deepEqual([study.table("participants"), await stored(page)], [[], "{}"]);

  await button(page, "Start again").click();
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

test("a moved run stays with its link, and a withdrawal outlives a reload", async (t) => {
  const study = await start(t, "moved");
  const first = await open(browser, `${study.url}?PROLIFIC_PID=alice`);
  await reachFirstGame(first);
  const link = `${study.url}#resume=${TOKEN.exec(await stored(first))[0]}`;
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
  const page = await open(browser, study.url);
  await reachFirstGame(page);

  // What a server with another database answers.
  const stranger = { status: 401, json: { error: "The study holds no such run." } };
  await page.route("**/api/run/resume", (route) => route.fulfill(stranger));
  await page.reload();
  await page.getByText("the server has no record of that").waitFor();
  await page.unroute("**/api/run/resume");
  await page.reload();
  await heading(page, "Practice");
  await page.context().close();
});

test("someone under age stays out after withdrawing, and is told what is kept", async (t) => {
  const code = (text) => `${text}code = "WITHDRAWN-CODE"`;
  const study = await start(t, "barred", code);
  const link = `${study.url}?PROLIFIC_PID=young`;
  const page = await open(browser, link, PHONE);
  await beScreenedOut(page);
  const other = await open(browser, link);
  await heading(other, "You cannot begin this study");
  await screenshot(other, "study-refused");

  await button(page, "Withdraw").click();
  await page.getByRole("dialog").getByText("keyed hash").waitFor();
  await screenshot(page, "study-barred-dialog-phone");
  await button(page, "Withdraw and delete my data").click();
  await heading(page, "You have withdrawn");
  await page.reload();
  await page.getByText("WITHDRAWN-CODE").waitFor();
  await page.getByText("scrambled form of your ID").waitFor();
  assert.equal(await button(page, "Start again").count(), 0);
  await assertClean(page);
  await screenshot(page, "study-barred-phone");
  assert.doesNotMatch(await stored(page), /young|[0-9a-f]{32}/);
  await reopen(page, link);
  await page.getByText("cannot begin again").waitFor();

  // With no identifier, only the browser can remember.
  await other.goto(study.url);
  await beScreenedOut(other);
  await withdraw(other);
  await reopen(other, study.url);
  await other.getByText("this browser keeps a random number").waitFor();
  assert.deepEqual(study.table("participants"), []);
  await Promise.all([page, other].map((page) => page.context().close()));
});

test("a browser that began many runs withdraws all of them, or only the latest", async (t) => {
  const study = await start(t, "many", (text) => text.replace('= "single"', '= "multiple"'));
  const runs = () => study.table("participants").map((row) => row.participant);
  const page = await open(browser, study.url);
  const beginTwice = async () => {
    await beScreenedOut(page);
    await button(page, "Start again").click();
    await button(page, "I agree to take part").click();
    await heading(page, "About you");
    await page.reload();
  };
  await beginTwice();
  await withdraw(page, "Delete only the latest");
  await page.getByText("Your data from this time has been deleted").waitFor();
  assert.deepEqual(runs(), ["1"]);

  await button(page, "Start again").click();
  await beginTwice();
  await button(page, "Withdraw").click();
  await screenshot(page, "study-withdraw-many");
  await button(page, "Withdraw and delete them all").click();
  await page.getByText("from these 3 times").waitFor();
  assert.deepEqual(runs(), []);
  await assertClean(page);
  await page.context().close();
});

test("a run that is forgotten in the midst of a game leaves the browser, which says so", async (t) => {
  const study = await start(t, "forgotten");
  const page = await open(browser, `${study.url}?PROLIFIC_PID=alice`);
  await reachFirstGame(page);
  await button(page, "Start").click();
  assert.match(await stored(page), TOKEN);
  native(["study", "forget", "--db", study.db, "--identifier", "alice"]);
  await heading(page, "Your data was deleted");
  await page.reload();
  await heading(page, "Your data was deleted");
  await screenshot(page, "study-erased");
  assert.doesNotMatch(await stored(page), /alice|[0-9a-f]{32}/);
  await page.context().close();
});
