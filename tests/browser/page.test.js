// The page around the game: its size, its loading bar, and what it says when the game cannot run.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { newPage } from "./pages.js";
import { DIST, GAME_ADDRESS } from "./site.js";

test("the whole site is at most 3 MB gzipped", (t) => {
  const sizes = readdirSync(DIST).map((name) => gzipSync(readFileSync(new URL(name, DIST))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 3_000_000, `${total} bytes`);
});

test("a bar shows while the game loads, and goes once every import is supplied and it draws", async (t) => {
  const { page, errors } = await newPage(t);
  const requested = new Promise((resolve) => page.route("**/*.wasm", resolve));
  await page.goto(GAME_ADDRESS, { waitUntil: "commit" });
  const download = await requested;
  assert.ok(await page.isVisible("#progress"));
  await download.continue();
  await page.waitForSelector("#progress", { state: "hidden" });
  assert.deepEqual(errors, []);
  assert.ok(await page.isHidden("#cover"));
  assert.equal(await page.$eval("#progress", (bar) => bar.value), 1);
});

test("without WebGL the page says so", async (t) => {
  const { page } = await newPage(t);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(GAME_ADDRESS);
  await page.getByText("This game needs WebGL").waitFor();
});

for (const [fault, file, answer] of [
  ["a missing game", "*.wasm", { status: 404 }],
  ["a damaged game", "*.wasm", { body: "<html>" }],
  ["a missing script", "store.js", { status: 404 }],
]) {
  test(`${fault} gets a plain message`, async (t) => {
    const { page } = await newPage(t);
    await page.route(`**/${file}`, (route) => route.fulfill(answer));
    await page.goto(GAME_ADDRESS);
    await page.getByText("The game could not be loaded").waitFor();
    assert.ok(await page.isHidden("#progress"));
  });
}

test("a game that fails while running says why", async (t) => {
  const { page } = await newPage(t);
  await page.goto(GAME_ADDRESS);
  await page.waitForSelector("#cover", { state: "hidden" });
  // A fault in the frame, as gl.js would meet it.
  await page.evaluate(() => (gl.viewport = null));
  await page.getByText("The game has stopped").waitFor();
  assert.match(await page.textContent("#details"), /is not a function/);
});
