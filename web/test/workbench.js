// How tests drive the workbench's pages.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { after, before } from "node:test";
import { BINARY, launch, open, serve } from "./harness.js";

const routes = readFileSync(new URL("../src/app/routes.ts", import.meta.url), "utf8");
export const PATHS = [...routes.matchAll(/path: "(.*)"/g)].map((match) => match[1]);

/** Starts a server and a browser for a file of tests, and returns what opens a page of it. */
export function workbench() {
  let server, browser;
  before(async () => ([server, browser] = await Promise.all([serve(), launch()])));
  after(() => Promise.all([server?.stop(), browser?.close()]));
  return async (test, path, options) => {
    const page = await open(browser, `${server.url}#/${path}`, options);
    test.after(() => page.context().close());
    await settled(page);
    return page;
  };
}

/** Waits until the page has loaded and no search is running. */
export async function settled(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await page.waitForFunction(
    () => document.querySelector(".bench") && !document.querySelector("[data-state=running]"),
  );
}

export async function headline(page) {
  await settled(page);
  return page.$eval(".headline h2", (title) => title.innerText);
}

/** Runs the command line that the page shows, and returns the native program's report. */
export async function shownCommand(page, index = 0, cwd = undefined) {
  await settled(page);
  const line = await page.$$eval(".command pre", (lines, at) => lines[at].textContent, index);
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  return JSON.parse(
    execFileSync("sh", ["-c", `${line} --json`], { env, cwd, stdio: "pipe", maxBuffer: 1 << 28 }),
  );
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

export function field(page, label) {
  return page.getByLabel(label, { exact: true });
}

/** Clicks a button, and returns the file that it downloads. */
export async function download(page, target) {
  const [file] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** The value of a key in the page's link. */
export async function linked(page, key) {
  const hash = await page.evaluate(() => location.hash);
  return new URLSearchParams(hash.split("?")[1]).get(key);
}

/** The middle of a cell of the editor, counted from its bottom left. */
export async function cellAt(page, columns, x, y) {
  await page.locator(".painter").scrollIntoViewIfNeeded();
  const box = await page.locator(".painter").boundingBox();
  const size = box.width / columns;
  return [box.x + (x + 0.5) * size, box.y + box.height - (y + 0.5) * size];
}

/** Presses Play, and waits until a step between the first and the last is shown. */
export async function playAWhile(page) {
  await button(page, "Play").click();
  await page.waitForFunction(() => {
    const { valueAsNumber: step, max } = document.querySelector(".scrubber input");
    return step > 0 && step < max;
  });
}

/** Whether the page presents neither an answer that can be used nor a command line. */
export async function isWithheld(page) {
  await settled(page);
  const isFaded = (await page.locator(".result [inert]").count()) > 0;
  return isFaded && !(await page.locator(".commands").isVisible());
}

/** Whether all of an element is within the window. */
export async function isInView(target) {
  const [{ x, y, width, height }, view] = [
    await target.boundingBox(),
    target.page().viewportSize(),
  ];
  return x >= 0 && y >= 0 && x + width <= view.width && y + height <= view.height;
}
