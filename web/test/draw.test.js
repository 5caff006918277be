import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { assertClean, BINARY, native } from "./harness.js";
import {
  button,
  cellAt,
  download,
  field,
  headline,
  isWithheld,
  linked,
  playAWhile,
  settled,
  shownCommand,
  workbench,
} from "./workbench.js";

const visit = workbench();
const HEART = "__XX_XX__/_XXXXXXX_/_XXXXXXX_/__XXXXX__/___XXX___/____X____";

test("a painted picture is drawn in the native program's count, by moves that it accepts", async (t) => {
  const page = await visit(t, "draw/picture?picture=XX_______&seconds=60&v=1");
  for (const [x, y] of [
    [2, 0],
    [1, 1],
    [1, 2],
  ])
    await page.mouse.click(...(await cellAt(page, 9, x, y)));
  const report = await shownCommand(page);
  assert.deepEqual(
    [report.target.rows, report.optimal],
    [[".#.......", ".#.......", "###......"], true],
  );
  assert.equal(await headline(page), `${report.count} moves`);
  const checked = native(["draw", "check"], await page.locator(".takeaway input").inputValue());
  assert.deepEqual(
    checked.board.map((row) => row.replace(/\w/g, "#")),
    report.target.rows,
  );
  await playAWhile(page);
  await assertClean(page);
});

test("words and images become pictures, and an impossible one is mended", async (t) => {
  const page = await visit(t, `draw/picture?picture=${HEART}&seconds=1&v=1`);
  await field(page, "Type a word, or paste art").fill("HI");
  const { target } = native(["draw", "solve", "--text", "HI", "--mend", "--node-limit", "100000"]);
  assert.equal((await linked(page, "picture")).split("/").length, target.rows.length);

  const bar =
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><path d="M0 10h90v10H0zM0 0h30v10H0z"/></svg>';
  await field(page, "Open an image").setInputFiles({
    name: "bar.svg",
    mimeType: "image/svg+xml",
    buffer: Buffer.from(bar),
  });
  await page.waitForURL(/picture=XXX______\/XXXXXXXXX&/);
  assert.equal(await headline(page), "It cannot be drawn");
  await button(page, "Mend it").click();
  assert.match(await headline(page), /^\d+ moves$/);

  const mended = await linked(page, "picture");
  await field(page, "Open an image").setInputFiles({
    name: "broken.png",
    mimeType: "image/png",
    buffer: Buffer.from("no"),
  });
  await page.getByText("is not an image").waitFor();
  assert.deepEqual([await linked(page, "picture"), await isWithheld(page)], [mended, true]);
  await button(page, "Keep the picture").click();
  assert.equal(await isWithheld(page), false);
  await assertClean(page);
});

test("the count is shown while it falls", async (t) => {
  const page = await visit(t, `draw/picture?picture=${HEART}&seconds=600&v=1`);
  await field(page, "Type a word, or paste art").fill(
    readFileSync(
      new URL("../../examples/draw/contest/sparse-stars-12.txt", import.meta.url),
      "utf8",
    ),
  );
  const first = parseInt(await page.getByText(/moves so far/).innerText());
  await button(page, "Cancel").click();
  assert.ok(parseInt(await headline(page)) <= first);
});

test("a message's download is the native program's picture", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "minolab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = await visit(t, "draw/font");
  await field(page, "Message").fill("Hi\n42");
  await settled(page);
  for (const [variant, flags] of [
    ["Assembled", []],
    ["Puzzle, in one colour", ["--puzzle", "--color", "1f2430"]],
  ]) {
    native(["font", "Hi\\n42", ...flags, "--render", join(folder, "native.svg")]);
    const file = await download(page, button(field(page, variant), "SVG"));
    assert.equal(file.bytes.toString(), readFileSync(join(folder, "native.svg"), "utf8"));
  }
  assert.equal((await shownCommand(page, 1)).glyphs.length, 4);
  await assertClean(page);
});

test("wide art sets the width, each time", async (t) => {
  const page = await visit(t, "draw/picture?picture=&seconds=1&v=1");
  for (const art of ["####......##", "####........##"]) {
    await field(page, "Type a word, or paste art").fill(art);
    assert.equal(await linked(page, "width"), String(art.length));
  }
  assert.equal(await linked(page, "picture"), "XXXX________XX");
});

test("art that is too wide for a given width is read once the width is raised", async (t) => {
  const page = await visit(t, "draw/picture?picture=&width=10&seconds=1&v=1");
  await field(page, "Type a word, or paste art").fill("####......##");
  await page.getByText("give a larger width").waitFor();
  await field(page, "Width").selectText();
  await field(page, "Width").pressSequentially("12");
  assert.equal(await linked(page, "picture"), "XXXX______XX");
});

test("a large PNG is read as the command reads it", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "minolab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = await visit(t, "draw/picture?picture=&seconds=1&v=1");
  assert.equal(await page.locator(".warning").innerText(), "The picture is blank.");
  // Pixel art as tall as the board, which is shrunk to fit unless its cells are seen to be whole.
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 360, height: 800 });
    const context = canvas.getContext("2d");
    for (let cell = 0; cell < 180; cell++) {
      context.fillStyle = cell % 7 < 3 ? "black" : "white";
      context.fillRect(40 * (cell % 9), 40 * Math.floor(cell / 9), 40, 40);
    }
    return canvas.toDataURL();
  });
  const path = join(folder, "art.png");
  writeFileSync(path, url.split(",")[1], "base64");
  const assertReadAs = async (flags, change) => {
    const args = ["draw", "solve", path, ...flags, "--node-limit", "1", "--json"];
    const { rows } = JSON.parse(spawnSync(BINARY, args).stdout).target;
    const before = page.url();
    await change();
    await page.waitForURL((now) => now.href !== before);
    assert.equal(
      await linked(page, "picture"),
      rows.join("/").replaceAll(".", "_").replaceAll("#", "X"),
    );
  };
  await assertReadAs([], () => field(page, "Open an image").setInputFiles(path));
  await assertReadAs(["--invert"], () => field(page, "Invert").check());
});
