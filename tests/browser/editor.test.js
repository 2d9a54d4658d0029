// The editor in a page: typing, the clipboard, keyboard layouts, the ways in and out, and a frame that forbids things.
/* global document, pad, reportedState */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Game } from "./game.js";
import { GAME_ADDRESS, HOST_ADDRESS } from "./site.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const LEVEL = `{
  "name": "Ölberg",
  "map": ["........", "........", "........"],
  "spawners": { "graves": [4, 1.5], "gate": [0.5, 0.5] },
  "waves": [{ "groups": [{ "actor": "ghoul", "from": "graves" }] }]
}`;

/** Opens the editor, and in it a file with this content. */
async function editing(t, content, device) {
  const game = await Game.open(t, { device });
  await game.reach("editor", () => game.page.keyboard.press("F2"));
  await game.pickFile({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(content) });
  await game.until("the picked level", ({ level }) => level !== "My First Night");
  return game;
}

/** Each in a frame of its own. */
async function press(game, ...keys) {
  for (const key of keys) {
    await game.page.keyboard.press(key);
    await game.state();
  }
}

async function downloaded(game, save = () => game.page.keyboard.press("Control+s")) {
  return readFileSync(await game.download(save));
}

const savedText = async (game, save) => String(await downloaded(game, save));

/** Sends keys as another layout or system would, all within one frame. */
function strike(game, ...keys) {
  const strikeInPage = (keys) => {
    for (const key of keys) {
      for (const type of ["keydown", "keyup"]) {
        document.activeElement.dispatchEvent(new globalThis.KeyboardEvent(type, { ...key, bubbles: true }));
      }
    }
  };
  return game.page.evaluate(strikeInPage, keys);
}

/** Text that is no level opens as text, with the cursor put at its end. */
async function editingText(t, text) {
  const game = await editing(t, text, CLIPBOARD);
  await game.clickAt([300, 150]);
  return game;
}

test("a name and a number that are still being typed are in the download", async (t) => {
  const game = await editing(t, LEVEL);
  await game.click("Spawner");
  await game.clickAt([276, 190]);
  await game.click("name");
  await press(game, "Control+a");
  await game.page.keyboard.type("gate");
  const spawners = async () => Object.keys(JSON.parse(await savedText(game)).spawners);
  assert.deepEqual(await spawners(), ["graves", "gate", "spawner_1"]);
  await game.page.keyboard.type("s");
  assert.ok((await game.state()).unsaved);
  assert.deepEqual(await spawners(), ["graves", "gate", "gates"]);

  await game.click("Level");
  await game.click("lives");
  await game.page.keyboard.type("77");
  assert.equal(JSON.parse(await savedText(game)).lives, 77);
  await press(game, "Control+z", "Control+z");
  await game.click("Map");
  assert.notEqual(JSON.parse(await savedText(game)).lives, 77);
});

test("a gate and a trigger are placed, outlive a reload, and leave in a pack", async (t) => {
  const game = await editing(t, LEVEL);
  for (const tool of ["Gate", "Trigger"]) {
    await game.click(tool);
    await game.clickAt([276, 190]);
  }
  for (const button of ["do.0 form", "choose sound"]) await game.click(button);
  // Work is stored four times a second, and no frame is shorter than a sixtieth.
  for (let frames = 0; frames < 16; frames += 2) await game.state();
  game.page.on("dialog", (dialog) => dialog.accept());
  await game.reload();
  await game.choose("Level Editor", "editor");
  await game.click("Restore it");
  const { gates, triggers } = JSON.parse(await savedText(game));
  assert.deepEqual([Object.keys(gates), Object.keys(triggers[0].do[0])], [["gate_1"], ["sound"]]);

  for (const button of ["Pack", "Make a pack of this level"]) await game.click(button);
  assert.match(await savedText(game), /^PK.*levels\/mine\.json/s);
});

test("the bots report while the editor goes on, and an edit makes that stale", async (t) => {
  const game = await editing(t, `{ "name": "Quiet", "map": ["."], "waves": [{ "delay": 0 }] }`);
  await game.click("Balance");
  await game.until("both bots", ({ buttons }) => buttons["Expert's summary"]);
  assert.equal((await game.state()).buttons.Stale, undefined);
  await game.click("+ Wave");
  await game.click("Balance");
  await game.until("the warning", ({ buttons }) => buttons.Stale);
});

test("a save takes in the key of its own frame", async (t) => {
  const game = await editingText(t, "[");
  const save = () => strike(game, { key: "1", code: "Digit1" }, { key: "s", code: "KeyS", ctrlKey: true });
  assert.equal(await savedText(game, save), "[1");
});

test("a level downloads in the encoding that it came in", async (t) => {
  const bytes = Buffer.from(`\ufeff${LEVEL.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.deepEqual(await downloaded(await editing(t, bytes)), bytes);
});

test("copy, cut, paste and undo act on what is selected now", async (t) => {
  const game = await editingText(t, "one two");
  const clipboard = () => game.page.evaluate(() => navigator.clipboard.readText());
  await press(game, "Control+Shift+ArrowLeft", "Control+c");
  assert.equal(await clipboard(), "two");
  await press(game, "Home", "Control+Shift+ArrowRight", "Control+x");
  assert.equal(await clipboard(), "one");
  await press(game, "End", "Control+v", "Control+v");
  assert.equal(await savedText(game), " twooneone");
  await press(game, "Control+z", "!");
  assert.equal(await savedText(game), " twoone!");

  await game.page.evaluate(() => navigator.clipboard.writeText("a\r\nb"));
  await press(game, "Control+c");
  assert.match(await clipboard(), /^a/);
  await press(game, "Control+a", "Control+v");
  assert.equal(await savedText(game), "a\nb");
});

test("shortcuts follow the letter, with Ctrl or Command, and AltGr types", async (t) => {
  const game = await editingText(t, "x");
  const altGr = { ctrlKey: true, altKey: true };
  await strike(game, { key: "{", code: "Digit7", ...altGr }, { key: "Enter", code: "Enter" });
  await game.state();
  const typed = "x{\n  ";
  assert.equal(await savedText(game), typed);
  const [qwertz, azerty] = [
    { undo: { key: "z", code: "KeyY", ctrlKey: true }, redo: { key: "y", code: "KeyZ", ctrlKey: true } },
    { undo: { key: "z", code: "KeyW", metaKey: true }, redo: { key: "Z", code: "KeyW", metaKey: true, shiftKey: true } },
  ];
  const save = () => strike(game, { key: "s", code: "KeyS", metaKey: true });
  for (const { undo, redo } of [qwertz, azerty]) {
    await strike(game, undo);
    assert.equal(await savedText(game, save), "x");
    await strike(game, redo);
    assert.equal(await savedText(game, save), typed);
  }
});

test("a link to a level with errors says so", async (t) => {
  const game = await editing(t, "{", CLIPBOARD);
  await game.click("Copy link");
  await game.until("the warning", ({ notice }) => /has errors/.test(notice));
});

test("the keyboard alone enters the editor, changes the level and leaves", async (t) => {
  const game = await Game.open(t);
  const pressing = (key) => () => press(game, key);
  await game.until("the focus", ({ focus }) => focus === "Level Editor", pressing("ArrowDown"));
  await game.reach("editor", pressing("Enter"));
  await press(game, "Delete", "Escape", "Escape");
  assert.equal((await game.state()).buttons["Discard them"], undefined);
  await press(game, "Escape", "ArrowRight");
  assert.equal((await game.state()).focus, "Discard them");
  await press(game, "Enter");
  await game.reach("title");
});

test("a gamepad alone enters the editor, plays the level, and leaves it unsaved", async (t) => {
  const script = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    globalThis.pad = { connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];
  };
  const game = await Game.open(t, { script });
  const [south, east, start, down, right] = [0, 1, 9, 13, 15];
  // For one frame, or on a slow machine a direction would repeat.
  const pressInPage = async (button) => {
    pad.buttons[button] = { pressed: true, value: 1 };
    await new Promise(globalThis.requestAnimationFrame);
    pad.buttons[button] = { pressed: false, value: 0 };
  };
  const pressing = (button) => () => game.page.evaluate(pressInPage, button).then(() => game.state());
  const moveTo = (label, way) => game.until(label, ({ focus }) => focus === label, pressing(way));

  await moveTo("Level Editor", down);
  await game.reach("editor", pressing(south));
  await game.reach("play", pressing(start));
  await game.reach("pause", pressing(start));
  await game.until("the way back", ({ focus }) => focus === "Leave", () => pressing(right)().then(pressing(down)));
  await game.reach("editor", pressing(south));
  await press(game, "Delete");
  await game.until("the question", ({ buttons }) => buttons["Discard them"], pressing(east));
  await moveTo("Discard them", right);
  await game.reach("title", pressing(south));
});

for (const [width, height] of [
  [360, 740],
  [740, 360],
]) {
  test(`a finger alone enters the editor, changes the level and leaves, at ${width} × ${height}`, async (t) => {
    const game = await Game.open(t, { device: { viewport: { width, height }, hasTouch: true, isMobile: true } });
    const tapAt = (x, y) => game.page.touchscreen.tap(x, y);
    const tap = async (label) => {
      const [x, y] = (await game.until(label, ({ buttons }) => buttons[label])).buttons[label];
      assert.ok(x > 0 && x < width && y > 0 && y < height, `${label} is at ${x}, ${y}`);
      await tapAt(x, y);
      return game.state();
    };
    await game.choose("Level Editor", "editor", tapAt);
    assert.ok((await tap("+ Wave")).unsaved);
    await tap("Leave");
    await tap("Discard them");
    await game.reach("title");
  });
}

test("the overlay leaves every button of the HUD and of the editor clear", async (t) => {
  const game = await Game.open(t, { address: `${GAME_ADDRESS}?level=first_watch` });
  const rightmost = ({ buttons }) => Math.max(...Object.values(buttons).map(([x]) => x));
  const dockStarts = 800 - 336 * (800 / 1340);
  assert.ok(rightmost(await game.reach("play")) > dockStarts);
  await press(game, "F3", "Shift");
  assert.ok(rightmost(await game.state()) < dockStarts);
  await game.reach("editor", () => press(game, "F2"));
  assert.ok(rightmost(await game.state()) < dockStarts);
});

test("a frame that forbids downloads and full screen says so, and the level stays unsaved", async (t) => {
  const game = await Game.open(t, { address: HOST_ADDRESS, device: { viewport: { width: 900, height: 540 } } });
  // Chromium itself reports what it refuses as errors.
  game.errors = [];
  const sandbox = async (flags) => {
    const reload = (iframe, flags) => Object.assign(iframe, { sandbox: flags, allow: "gamepad", src: iframe.src });
    await Promise.all([game.page.waitForEvent("framenavigated"), game.page.$eval("iframe", reload, flags)]);
    await game.frame.waitForFunction(() => globalThis.reportedState && reportedState());
  };
  await sandbox("allow-scripts allow-same-origin allow-downloads");
  await game.choose("Level Editor", "editor");
  await downloaded(game);
  await game.until("the notice", ({ notice }) => /in your downloads$/.test(notice));

  await sandbox("allow-scripts allow-same-origin");
  await game.choose("Settings", "settings");
  await game.click(Object.keys((await game.state()).buttons).find((name) => /full screen/i.test(name)));
  await game.until("the refusal", ({ notice }) => /does not allow full screen/.test(notice));
  await game.choose("Back", "title");
  await game.choose("Level Editor", "editor");
  await press(game, "Delete", "Escape", "Enter");
  const { screen, unsaved } = await game.until("the failure", ({ notice }) => /blocks downloads/.test(notice));
  assert.deepEqual({ screen, unsaved }, { screen: "editor", unsaved: true });
});
