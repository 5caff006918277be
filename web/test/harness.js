// What browser tests share: the built binary, its servers, and headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** The binary under test, which `cargo xtask web --quick` builds. */
export const BINARY = process.env.MINOLAB ?? join(ROOT, "target/debug/minolab");

export const DESKTOP = { viewport: { width: 1280, height: 860 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PHONE, viewport: { width: 780, height: 340 } };

/** Runs the native program, and returns its JSON report. */
export function native(args, input = "") {
  return JSON.parse(execFileSync(BINARY, [...args, "--json"], { input, maxBuffer: 1 << 28 }));
}

/** Starts a server of the binary, and returns the first line that it prints, as JSON, with `stop`. */
export async function serve(args = ["web", "--port", "0"]) {
  const child = spawn(BINARY, [...args, "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit").then(() => [undefined]);
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  assert.ok(line, `minolab ${args.join(" ")} did not start`);
  return { ...JSON.parse(line), stop: () => child.kill() };
}

/** The program that an environment variable names, or else the first of these on PATH. */
export function findProgram(variable, names) {
  const paths = process.env.PATH.split(delimiter).flatMap((dir) => names.map((n) => join(dir, n)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert.ok(path, `install ${names[0]}, or set ${variable} to its path`);
  return path;
}

export function launch() {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens a page in a context of its own. Its `problems` gather console errors, exceptions and
 * requests to other hosts.
 */
export async function open(browser, url, options = DESKTOP) {
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(60_000);
  page.problems = [];
  page.on("console", (entry) => entry.type() === "error" && page.problems.push(entry.text()));
  page.on("pageerror", (error) => page.problems.push(error.stack));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) page.problems.push(request.url());
  });
  await page.goto(url);
  return page;
}

/** Fails on any of the page's `problems`, or a serious finding of axe. */
export async function assertClean(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const options = { resultTypes: ["violations"], preload: false };
  const { violations } = await page.evaluate((options) => window.axe.run(options), options);
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`);
  assert.deepEqual([...page.problems, ...findings], []);
}

/** Writes web/screenshots/NAME.png. */
export async function screenshot(page, name) {
  const folder = join(ROOT, "web/screenshots");
  mkdirSync(folder, { recursive: true });
  // A picture larger than the window would end Chromium's imitation of a touch screen.
  const usual = page.viewportSize();
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  await page.setViewportSize({ ...usual, height });
  await page.screenshot({ path: join(folder, `${name}.png`) });
  await page.setViewportSize(usual);
}
