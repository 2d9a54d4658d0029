// A Vigil's seed gives the page the night that it gives the desktop, and a reload does not lose it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop } from "./desktop.js";
import { Game } from "./game.js";
import { GAME_ADDRESS } from "./site.js";

const SEED = "4242";
const device = { viewport: { width: 480, height: 270 } };

test("a seed opens the desktop's night, which outlasts a reload and ends in a replay that verifies", async (t) => {
  const game = await Game.open(t, { device, address: `${GAME_ADDRESS}?level=vigil&seed=${SEED}&warden=poacher` });
  const before = await game.until("it to be stored", ({ tick }) => tick > 150);
  assert.ok(desktop("generate", "--seed", SEED).includes(`"name": ${JSON.stringify(before.level)}`), before.level);

  await game.reload();
  await game.reach("title");
  const back = await game.choose("Continue", "pause");
  assert.ok(back.level === before.level && back.tick >= 120 && back.notice === null, JSON.stringify(back));

  const end = ({ buttons }) => buttons["End the Vigil"] ?? buttons["For Good?"];
  await game.reach("summary", (state) => game.clickAt(end(state)));
  // It ignores presses at first, and the desktop generates the night again to verify it.
  const saved = () => game.until("the replay", ({ notice }) => notice, () => game.click("Save Replay"));
  assert.equal(JSON.parse(desktop("replay", await game.download(saved), "--verify", "--json")).ticks, back.tick);
});
