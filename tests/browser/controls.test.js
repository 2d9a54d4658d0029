// From the title to a kill with each device, and what the browser must not do to the controls.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "./game.js";
import { GAME_ADDRESS, HOST_ADDRESS } from "./site.js";

const FIRST_NIGHT = `${GAME_ADDRESS}?level=first_watch`;

test("keyboard and mouse go from the title to a kill, in another site's iframe, which never scrolls", async (t) => {
  const game = await Game.open(t, { address: HOST_ADDRESS, device: { viewport: { width: 900, height: 540 } } });
  const { keyboard, mouse } = game.page;
  const start = await game.beginFirstNight();
  await keyboard.down("a");
  await game.walkedLeftOf(start);
  await keyboard.up("a");
  await game.killWithMouse();
  for (const key of ["Space", "ArrowDown", "PageDown", "End"]) await keyboard.press(key);
  await mouse.wheel(0, 300);
  await game.state();
  assert.equal(await game.page.evaluate(() => scrollY), 0);
});

test("two thumbs go from the title to a kill on a phone", async (t) => {
  const device = { viewport: { width: 740, height: 360 }, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true };
  const game = await Game.open(t, { device });
  const start = await game.beginFirstNight((x, y) => game.page.touchscreen.tap(x, y));

  // Playwright can only tap, so fingers that stay down go through Chromium's own protocol.
  const chromium = await game.page.context().newCDPSession(game.page);
  const touch = async (type, ...touchPoints) => {
    await chromium.send("Input.dispatchTouchEvent", { type, touchPoints });
    await game.state();
  };
  const [left, right] = [{ id: 1, x: 170, y: 190 }, { id: 2, x: 500, y: 190 }];
  const pushed = (thumb, [x, y]) => ({ ...thumb, x: thumb.x + 35 * x, y: thumb.y + 35 * y });
  await touch("touchStart", left);
  await touch("touchMove", pushed(left, [-1, 0]));
  await game.walkedLeftOf(start);
  await touch("touchMove", left);
  await touch("touchStart", left, right);
  await game.kill((_, direction) => touch("touchMove", left, pushed(right, direction)));
});

test("a gamepad goes from the title to a kill, and pauses", async (t) => {
  const script = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    globalThis.pad = { connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [null, pad];
  };
  const game = await Game.open(t, { script });
  const [south, rightTrigger, startButton] = [0, 7, 9];
  const tilt = (...axes) => game.page.evaluate((axes) => (pad.axes = axes), axes);
  const hold = async (button, pressed) => {
    await game.page.evaluate(([at, pressed]) => (pad.buttons[at] = { pressed, value: +pressed }), [button, pressed]);
    await game.state();
  };
  const press = (button) => hold(button, true).then(() => hold(button, false));

  const start = await game.reach("play", () => press(south));
  await tilt(-1, 0, 0, 0);
  await game.walkedLeftOf(start);
  await tilt(0, 0, 0, 0);
  await hold(rightTrigger, true);
  await game.kill((_, direction) => tilt(0, 0, ...direction));
  await game.reach("pause", () => press(startButton));
});

for (const density of [1, 1.5, 2]) {
  test(`at ${density}× the canvas is sharp and the pointer is true, also after a resize`, async (t) => {
    const game = await Game.open(t, { device: { viewport: { width: 600, height: 400 }, deviceScaleFactor: density } });
    await game.choose("Settings", "settings");
    await game.page.setViewportSize({ width: 720, height: 360 });
    await game.choose("Back", "title");
    const pixels = await game.page.$eval("canvas", ({ width, height }) => [width, height]);
    assert.deepEqual(pixels, [720 * density, 360 * density]);
  });
}

test("losing focus pauses the game and lets go of the keys", async (t) => {
  const game = await Game.open(t, { address: FIRST_NIGHT });
  const start = await game.reach("play");
  await game.page.keyboard.down("a");
  await game.walkedLeftOf(start);
  // Playwright keeps every page in focus, so the page is told otherwise.
  const setFocus = (has) =>
    game.page.evaluate((has) => {
      document.hasFocus = () => has;
      dispatchEvent(new Event(has ? "focus" : "blur"));
    }, has);
  await setFocus(false);
  const paused = await game.reach("pause");
  await setFocus(true);
  await game.choose("Resume", "play");
  const later = await game.until("a second to pass", ({ tick }) => tick > paused.tick + 60);
  assert.ok(Math.abs(later.warden[0] - paused.warden[0]) < 1, "the warden walked on");
});

test("music waits for a gesture, and is then heard", async (t) => {
  const script = () => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      if (to === this.context.destination) connect.call(this, (globalThis.ear = new AnalyserNode(this.context)));
      return connect.call(this, to);
    };
  };
  // A small window draws quickly, and so leaves time to make the music.
  const game = await Game.open(t, { script, device: { viewport: { width: 240, height: 160 } } });
  assert.equal(await game.page.evaluate(() => typeof ear), "undefined");
  await game.page.keyboard.press("k");
  await game.page.waitForFunction(() => {
    const samples = new Float32Array(ear.fftSize);
    ear.getFloatTimeDomainData(samples);
    return samples.some((sample) => Math.abs(sample) > 0.01);
  });
  await game.state();
});
