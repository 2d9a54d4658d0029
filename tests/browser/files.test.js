// Levels and replays into the page and out of it: dropped, picked, downloaded and linked.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { desktop } from "./desktop.js";
import { Game } from "./game.js";
import { GAME_ADDRESS } from "./site.js";

const NAME = "Ölberg <b>by night</b>";
const LEVEL = `// A comment, which must come back.
{
  "name": "${NAME}",
  "map": ["................", "................", "................"],
  "spawners": { "graves": [0.5, 1.5] },
  "routes": { "road": { "points": [[0.5, 1.5], [15.5, 1.5]] } },
  "place": [{ "actor": "warden", "at": [8.5, 0.5] }],
  "waves": [{ "delay": 600, "groups": [{ "actor": "ghoul", "from": "graves", "route": "road" }] }]
}
`;

/** @param {Game} game */
const downloadedText = async (game) => readFileSync(await game.download(() => game.click("Download")), "utf8");

test("a dropped level plays, downloads from the editor as it was written, and opens from its link", async (t) => {
  const game = await Game.open(t, { device: { permissions: ["clipboard-read", "clipboard-write"] } });
  await game.drop("ölberg.json", LEVEL);
  await game.reach("briefing");
  assert.equal((await game.choose("Begin", "play")).level, NAME);
  await game.page.keyboard.press("F2");
  await game.reach("editor");

  assert.equal(await downloadedText(game), LEVEL);

  await game.click("Copy link");
  const link = await game.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${GAME_ADDRESS}#level=`), link);
  await game.page.close();
  const friend = await Game.open(t, { address: link });
  await friend.reach("briefing");
  assert.equal((await friend.choose("Begin", "play")).level, NAME);
});

test("a broken level opens as text, which takes what is typed and pasted", async (t) => {
  const game = await Game.open(t, { device: { permissions: ["clipboard-read", "clipboard-write"] } });
  const { page } = game;
  await game.drop("broken.json", "{");
  await game.reach("editor");
  await game.clickAt([300, 150]);
  await page.keyboard.type('"?/');
  await page.evaluate(() => navigator.clipboard.writeText("ö\n}"));
  await page.keyboard.press("ControlOrMeta+v");
  await game.state();

  assert.equal(await downloadedText(game), '{"?/ö\n}');
});

test("the editor opens a level from the file dialog, even if garbage is collected while it is open", async (t) => {
  const collectOnceOpen = () => {
    const { showPicker } = HTMLInputElement.prototype;
    HTMLInputElement.prototype.showPicker = function () {
      showPicker.call(this);
      queueMicrotask(() => window.gc());
    };
  };
  const game = await Game.open(t, { script: collectOnceOpen });
  await game.page.keyboard.press("F2");
  await game.reach("editor");
  await game.pickFile({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(LEVEL) });
  await game.until("the picked level", ({ screen, level }) => screen === "editor" && level === NAME);
});

test("a replay that was recorded on the desktop plays when it is dropped", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "graveyard-shift-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "night.replay");
  desktop("simulate", "first_watch", "--seconds=20", `--record=${file}`);
  const game = await Game.open(t);
  await game.drop("night.replay", readFileSync(file));
  await game.until("the replay to run", ({ screen, tick }) => screen === "replay" && tick > 30);
});

test("a link that was cut short says so, and the game goes on", async (t) => {
  const game = await Game.open(t, { address: `${GAME_ADDRESS}#level=1.eJyrVspN` });
  await game.until("the message", ({ notice }) => /cut short/.test(notice));
});
