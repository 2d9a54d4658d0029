// Saves in the browser's storage, and play where that storage fails.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "./game.js";
import { HOST_ADDRESS } from "./site.js";

const KEY = "graveyard-shift/save.json";

/**
 * Turns the first setting down, and returns the state back on the title.
 * @param {Game} game
 */
async function changeVolume(game) {
  const { settings } = await game.choose("Settings", "settings");
  const turnDown = () => game.page.keyboard.press("ArrowLeft");
  await game.page.mouse.move(...(await game.state()).buttons.Volume);
  await game.until("the volume to fall", (state) => state.settings.volume < settings.volume, turnDown);
  return game.choose("Back", "title");
}

test("progress and settings are still there after a reload", async (t) => {
  const game = await Game.open(t);
  const { settings } = await changeVolume(game);
  await game.beginFirstNight();
  await game.killWithMouse();
  await game.reach("pause", () => game.page.keyboard.press("p"));
  const { progress } = await game.choose("Leave", "title");
  assert.ok(progress.first_watch.normal.kills > 0);

  await game.reload();
  const state = await game.state();
  assert.deepEqual([state.progress, state.settings], [progress, settings]);
});

test("a night that was won before leads on to the next", async (t) => {
  const game = await Game.open(t);
  const save = JSON.stringify({ format: 1, progress: { first_watch: { normal: { stars: 2, waves: 4, kills: 90 } } } });
  await game.page.evaluate(([key, save]) => localStorage.setItem(key, save), [KEY, save]);
  await game.reload();
  assert.equal((await game.choose("Next Night", "briefing")).nights_won, 1);
});

test("a damaged save is set aside with a message, and outlives the next save", async (t) => {
  const game = await Game.open(t);
  const damaged = '{ "format": 1, "progr… 墓';
  await game.page.evaluate(([key, save]) => localStorage.setItem(key, save), [KEY, damaged]);
  await game.reload();
  await game.until("the message", ({ notice }) => /damaged/.test(notice));
  await changeVolume(game);
  const stored = await game.page.evaluate(() => ({ ...localStorage }));
  assert.equal(stored[`${KEY}.aside-1`], damaged);
  assert.equal(JSON.parse(stored[KEY]).format, 1);
});

const block = () =>
  Object.defineProperty(globalThis, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });

function fill() {
  for (let size = 1 << 23, number = 0; size > 0; number++) {
    try {
      localStorage.setItem(number, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

test("blocked storage gets a message and does not stop play", async (t) => {
  const game = await Game.open(t, { script: block });
  await game.until("the message", ({ notice }) => /not allowed to store/.test(notice));
  await game.beginFirstNight();
});

test("full storage gets a message and does not stop play", async (t) => {
  const game = await Game.open(t, { script: fill });
  await changeVolume(game);
  await game.until("the message", ({ notice }) => /no room left/.test(notice));
  await game.beginFirstNight();
});

test("a setting is stored while its screen is still up", async (t) => {
  const game = await Game.open(t);
  await game.choose("Settings", "settings");
  const turnDown = () => game.page.keyboard.press("ArrowLeft");
  await game.page.mouse.move(...(await game.state()).buttons.Volume);
  const { settings } = await game.until("the volume to fall", (state) => state.settings.volume < 80, turnDown);
  await game.reload();
  assert.deepEqual((await game.state()).settings, settings);
});

test("inside another site, WebKit's player is told that the save may not last", async (t) => {
  const script = () => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  assert.equal((await (await Game.open(t, { script })).state()).notice, null);
  const framed = await Game.open(t, { script, address: HOST_ADDRESS });
  await framed.until("the message", ({ notice }) => /may forget your save/.test(notice));
});
