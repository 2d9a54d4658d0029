// A night that is cut off in the middle of a wave goes on, and the whole save moves to another browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop } from "./desktop.js";
import { Game } from "./game.js";
import { GAME_ADDRESS } from "./site.js";

const MOST_TICKS_LOST = 5 * 60;
const device = { viewport: { width: 480, height: 270 } };

/** Long enough in for a lost start to show, and with a kill that must come back. */
async function inMidWave(t, address) {
  const game = await Game.open(t, { device, address });
  await (address ? game.reach("play") : game.beginFirstNight());
  await game.killWithMouse();
  const { tick } = await game.state();
  return [game, await game.until("the wave to go on", (state) => state.tick > tick + MOST_TICKS_LOST + 30)];
}

async function continued(game, before) {
  assert.equal((await game.state()).screen, "title");
  const back = await game.choose("Continue", "pause");
  assert.ok(back.tick >= before.tick - MOST_TICKS_LOST, `it was at ${before.tick}, and is back at ${back.tick}`);
  assert.ok(back.kills > 0 && back.wave === 1 && back.notice === null, JSON.stringify(back));
  return back;
}

const download = (game, label) => game.download(() => game.click(label));

async function playsOnToAReplayThatVerifies(game, from) {
  await game.choose("Resume", "play");
  await game.until("play to go on", ({ tick }) => tick > from.tick + 60);
  const { tick } = await game.reach("pause", () => game.page.keyboard.press("p"));
  await game.choose("Leave", "title");
  assert.equal((await game.choose("Replays and Saves", "shelf")).shelf.length, 1);
  const report = JSON.parse(desktop("replay", await download(game, "Export"), "--verify", "--json"));
  assert.equal(report.ticks, tick);
}

for (const address of [undefined, `${GAME_ADDRESS}?level=first_watch`]) {
  test(`a reload in the middle of a wave loses nothing${address ? ", though the address names a level" : ""}`, async (t) => {
    const [game, before] = await inMidWave(t, address);
    await game.reload();
    await playsOnToAReplayThatVerifies(game, await continued(game, before));
  });
}

test("a lost WebGL context loses nothing", async (t) => {
  const [game, before] = await inMidWave(t);
  await game.page.$eval("canvas", (canvas) => canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext());
  await Promise.all([game.page.waitForEvent("load"), game.page.click("#reload")]);
  await game.started();
  await playsOnToAReplayThatVerifies(game, await continued(game, before));
});

test("a second tab plays a night of its own, and the whole save moves to another browser", async (t) => {
  const [first, before] = await inMidWave(t);
  await first.reach("pause", () => first.page.keyboard.press("p"));
  const second = new Game(await first.page.context().newPage(), []);
  await second.page.goto(`${GAME_ADDRESS}?level=endless`);
  await second.started();
  await second.choose("Begin", "play");
  await second.until("it to be worth keeping", ({ tick }) => tick > 130);
  await second.page.close();

  const { shelf } = await first.choose("Leave", "title");
  assert.deepEqual(shelf.map(({ night }) => night), ["endless", "first_watch"]);
  assert.ok(shelf[1].seconds >= Math.floor(before.tick / 60));
  await first.choose("Replays and Saves", "shelf");
  const file = await download(first, "Export Save");
  await first.page.close();

  const elsewhere = await Game.open(t, { device });
  await elsewhere.choose("Replays and Saves", "shelf");
  await elsewhere.pickFile(file, () => elsewhere.click("Open or Import"));
  await elsewhere.reach("question");
  assert.deepEqual((await elsewhere.choose("Import", "shelf")).shelf, shelf);
});
