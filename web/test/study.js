// What the tests of studies share: a browser, a served study, and the way to its first game.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { launch, native, serve } from "./harness.js";

export const browser = await launch();
export const scratch = mkdtempSync(join(tmpdir(), "minolab-study-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true, maxRetries: 10 });
});

export const STARTER = native(["study", "new", "-"]).text;

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

/** The page shows a game's end a frame after the key that ended it. */
export const isRunning = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return document.querySelector(".game[data-phase=running]") !== null;
  });

/** Serves the starter study with low wells and no gravity, so that only keys end a game. */
export async function start(t, name, edit = (text) => text) {
  const [file, db, out] = ["toml", "db", "out"].map((end) => join(scratch, `${name}.${end}`));
  const low = STARTER.replace("hold = false", "hold = false\nheight = 8\ngravity = [0]");
  writeFileSync(file, edit(low.replace("time_limit = 30", "")));
  const server = await serve(["study", "serve", file, "--db", db, "--port", "0"]);
  t.after(server.stop);
  /** The rows of an exported table, which has no line break inside a cell. Quotes are kept. */
  const table = (table) => {
    native(["study", "export", "--db", db, "--out", out]);
    const text = readFileSync(join(out, `${table}.csv`), "utf8");
    const [names, ...rows] = text
      .trimEnd()
      .split("\n")
      .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
    return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  };
  return { ...server, file, db, table };
}

/** Consents, and fills in the first page. */
export async function introduce(page, age = "30") {
  await button(page, "I agree to take part").click();
  await page.getByLabel("Yes").check();
  await page.getByLabel("How old").fill(age);
}

export async function reachFirstGame(page) {
  await introduce(page);
  await button(page, "Continue").click();
  await heading(page, "How to play");
  await button(page, "Continue").click();
  await heading(page, "Practice");
}
