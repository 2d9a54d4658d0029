// The page around the game: its size, its loading bar, and what it says when the game cannot run.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Game } from "./game.js";
import { newPage } from "./pages.js";
import { DIST, GAME_ADDRESS } from "./site.js";

test("the whole site is at most 4 MB gzipped", (t) => {
  const sizes = readdirSync(DIST).map((name) => gzipSync(readFileSync(new URL(name, DIST))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 4_000_000, `${total} bytes`);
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
    assert.ok(await page.isHidden("#saved"));
    assert.ok(await page.isVisible("#reload:focus"));
  });
}

const wasm = readFileSync(new URL("graveyard-shift.wasm", DIST));

for (const [fault, body, blamed] of [
  ["a game that was cut off", wasm.subarray(0, 1_000_000), /cut short/],
  ["a whole game that does not compile", Buffer.alloc(wasm.length), /needs a browser/],
]) {
  test(`${fault} is blamed on its cause`, async (t) => {
    const { page } = await newPage(t);
    await page.route("**/*.wasm", (route) => route.fulfill({ body }));
    await page.goto(GAME_ADDRESS);
    assert.match(await page.getByText("The game could not be loaded").textContent(), blamed);
  });
}

test("it plays without WEBGL_depth_texture, and raises no alarm", async (t) => {
  const script = () => {
    const { getExtension } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_depth_texture" ? null : getExtension.call(this, name);
    };
    window.alert = console.error;
  };
  await (await Game.open(t, { script })).reach("title");
});

/** Two pads, as `pads` in the page. */
function plugInPads() {
  const buttons = () => Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const pad = (index) => ({ index, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: buttons() });
  window.pads = [pad(0), pad(1)];
  navigator.getGamepads = () => pads;
}

for (const [device, press] of [
  ["keyboard", (page) => page.keyboard.press("Enter")],
  ["mouse", (page) => page.click("#reload")],
  ["touch", (page) => page.tap("#reload")],
  ["gamepad", (page) => page.evaluate(() => (pads[0].buttons[0].pressed = true))],
]) {
  test(`a lost context says that the night is saved, and is reloaded by ${device}`, async (t) => {
    const game = await Game.open(t, { device: { hasTouch: true }, script: plugInPads });
    await game.page.evaluate(() => gl.getExtension("WEBGL_lose_context").loseContext());
    await game.page.getByText("A night in progress is saved").waitFor();
    await Promise.all([game.page.waitForEvent("load"), press(game.page)]);
    await game.page.waitForSelector("#cover", { state: "hidden" });
  });
}

async function walkWithSecondPad(t) {
  const game = await Game.open(t, { script: plugInPads });
  const start = await game.beginFirstNight();
  await game.page.evaluate(() => (pads[1].axes[0] = -1));
  await game.walkedLeftOf(start);
  await game.until("the first moment, in which nothing pauses, to pass", ({ tick }) => tick > 60);
  return game;
}

test("unplugging the gamepad in use pauses, and a spare one does not", async (t) => {
  const game = await walkWithSecondPad(t);
  await game.page.evaluate(() => (pads[0] = null));
  await game.state();
  assert.equal((await game.state()).screen, "play");
  await game.page.evaluate(() => (pads[1] = null));
  await game.reach("pause");
});

test("a gamepad does nothing while another window has the focus", async (t) => {
  const game = await walkWithSecondPad(t);
  const pressStart = async () => {
    for (const pressed of [true, false]) {
      await game.page.evaluate((pressed) => (pads[1].buttons[9].pressed = pressed), pressed);
      await game.state();
    }
  };
  await game.page.evaluate(() => wasm_exports.focus(false));
  await game.reach("pause");
  for (let press = 0; press < 10; press++) {
    await pressStart();
    assert.equal((await game.state()).screen, "pause");
  }
  await game.page.evaluate(() => wasm_exports.focus(true));
  await game.reach("play", pressStart);
});

test("a game that fails while running says why", async (t) => {
  const { page } = await newPage(t);
  await page.goto(GAME_ADDRESS);
  await page.waitForSelector("#cover", { state: "hidden" });
  // A fault in the frame, as gl.js would meet it.
  await page.evaluate(() => (gl.viewport = null));
  await page.getByText("The game has stopped").waitFor();
  assert.match(await page.textContent("#details"), /is not a function/);
});
