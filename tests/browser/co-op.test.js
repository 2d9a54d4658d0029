// The page and the desktop in one room, over this machine's loopback; and two gamepads at one page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { desktopProgram } from "./desktop.js";
import { Game } from "./game.js";
import { DIST } from "./site.js";

const BOT = ["--bot=expert", "--no-window", "--json"];
const SERVING = ["--listen=127.0.0.1:0", `--site=${fileURLToPath(DIST)}`];
const PROGRAM = desktopProgram();

/** Long enough for a slow machine to load the page twice. */
const LEVEL = {
  name: "Yard",
  lives: 10000,
  map: Array(9).fill(".".repeat(30)),
  spawners: { north: [29.5, 0.5] },
  routes: { road: { points: [[29.5, 0.5], [29.5, 8.5]] } },
  place: [{ actor: "warden", at: [21.5, 4.5] }],
  waves: [{ delay: 0, lasts: 45, groups: [{ actor: "ghoul", count: 40, every: 1, from: "north", route: "road" }] }],
};

/** Starts the desktop game in a folder of its own. `link` is the first that it prints, and `report` its last line. */
function start(t, ...command) {
  const folder = mkdtempSync(join(tmpdir(), "co-op-"));
  writeFileSync(join(folder, "yard.json"), JSON.stringify(LEVEL));
  const child = spawn(PROGRAM, command, { cwd: folder, env: { HOME: folder } });
  t.after(() => child.kill("SIGKILL") + rmSync(folder, { recursive: true }));
  let said = "";
  const link = new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      const found = /(http:\S+)\s/.exec((said += chunk));
      if (found) resolve(found[1]);
    });
    child.on("close", () => (command[0] === "join" ? resolve() : reject(new Error(said))));
  });
  return { child, link, report: text(child.stdout).then((line) => (line ? JSON.parse(line) : said)) };
}

test("the page joins a desktop host by its link, comes back after a reload, and both finish alike", async (t) => {
  const host = start(t, "host", "yard.json", ...SERVING, ...BOT);
  const game = await Game.open(t, { address: await host.link });
  const first = await game.until("the night", ({ tick }) => tick > 0);
  assert.deepEqual([first.level, first.seats.slice(0, 2)], ["Yard", ["Elsewhere", "Here(Any)"]]);
  await game.page.keyboard.down("a");
  await game.walkedLeftOf(first);
  await game.page.keyboard.up("a");

  await game.reload();
  await game.until("the night again", ({ tick, warden }) => tick > first.tick && warden[0] < first.warden[0] - 1);
  const { checksum } = await game.until("the end", ({ checksum }) => checksum);
  const report = await host.report;
  assert.deepEqual([report.outcome, report.checksum], ["won", checksum]);
  await game.reach("results");
});

test("a page hosts through a relay, the desktop joins it, and a wrong code is put in words", async (t) => {
  const relay = await start(t, "relay", ...SERVING).link;
  const game = await Game.open(t, { address: `${relay}#room=CANDLE99` });
  const { question } = await game.reach("question");
  assert.match(question, /^No room has that code/);
  await game.choose("Close", "title");
  await game.choose("Play Together", "together");
  await game.choose("Host", "lobby");
  const { link } = await game.until("the link", ({ link }) => link);
  const guest = start(t, "join", link, ...BOT);
  await game.until("the guest", ({ seats }) => seats[1] === "Elsewhere");
  await game.drop("yard.json", JSON.stringify({ ...LEVEL, waves: [{ ...LEVEL.waves[0], lasts: 5 }] }));
  await game.reach("briefing");
  await game.choose("Begin", "play");
  const { checksum } = await game.until("the end", ({ checksum }) => checksum);
  await game.reach("results");
  await game.choose("Leave", "nights");
  await game.choose("Back", "lobby");
  await game.reach("title", ({ buttons }) => game.clickAt(buttons.Leave ?? buttons["Close the Room?"]));
  assert.equal((await guest.report).checksum, checksum);
});

test("a second gamepad joins with a button, and each walks its own warden", async (t) => {
  const script = () => {
    const pad = (index) => ({ index, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: [] });
    globalThis.pads = [pad(0), pad(1)];
    navigator.getGamepads = () => globalThis.pads;
  };
  const game = await Game.open(t, { script });
  const set = async (pad, change) => {
    await game.page.evaluate(([pad, change]) => Object.assign(globalThis.pads[pad], change), [pad, change]);
    await game.state();
  };
  const press = (pad) => set(pad, { buttons: [{ pressed: true }] }).then(() => set(pad, { buttons: [] }));
  await game.choose("Play Together", "together");
  await game.reach("lobby", () => press(0));
  const { seats } = await game.until("a second seat", ({ seats }) => seats[1] !== "Bot", () => press(1));
  assert.deepEqual(seats, ["Here(Pad(0))", "Here(Pad(1))", "Nobody", "Nobody"]);
  const { wardens: before } = await game.reach("play", () => press(1));
  await set(1, { axes: [0, -1, 0, 0] });
  const { wardens } = await game.until("the second to walk", ({ wardens }) => wardens[1][1] < before[1][1] - 1);
  assert.ok(Math.abs(wardens[0][1] - before[0][1]) < 0.5, "the first walked too");
});
