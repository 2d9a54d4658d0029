// What the game's window must do on X11 and on Windows alike. It reports no state, so each night is judged by its replay.

import assert from "node:assert/strict";
import { mkdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { until } from "./desktop.js";
import { verifyOnLinux } from "./packages.js";

/** Nothing comes for an hour, so the only shots are the warden's. */
const QUIET = JSON.stringify({
  money: 1000,
  towers: ["sentry"],
  map: Array(12).fill(".".repeat(20)),
  place: [{ actor: "warden", at: [10, 6] }],
  waves: [{ delay: 3600, groups: [] }],
});

/** `game` is the words that start it. `act` gets the window and its place. Returns the replay's report. */
export async function night(desktop, game, name, act, level = "quiet.json") {
  writeFileSync(join(desktop.home, "quiet.json"), QUIET);
  const running = desktop.start(game[0], [...game.slice(1), "play", level, "--seed", "1", "--record", "night.replay"]);
  try {
    const window = await desktop.window();
    await desktop.screenshot(window, name);
    const place = desktop.place(window);
    desktop.xdotool("mousemove", place.x + Math.round(place.width / 4), place.y + Math.round(place.height / 3));
    await sleep(1000);
    await act(window, place);
    desktop.run("wmctrl", "-i", "-c", window);
    await until("the game to end", () => running.exitCode !== null || running.signalCode);
  } finally {
    running.kill("SIGKILL");
    desktop.xdotool("mouseup", 1);
  }
  assert.equal(running.exitCode, 0);
  return verifyOnLinux(desktop, "night.replay");
}

/** Leaves the window with the button down, does `outside`, comes back and stays. Returns the shots fired. */
async function shotsAfterLeaving(desktop, game, name, outside) {
  const report = await night(desktop, game, name, async (_, { x, y }) => {
    const pause = ["sleep", 0.2];
    desktop.xdotool("mousedown", 1, ...pause, "mousemove", x - 20, y + 300, ...pause, ...outside, ...pause);
    desktop.xdotool("mousemove", x + 200, y + 300);
    await sleep(8000);
  });
  return report.shots.fired;
}

export async function gunFollowsTheButtonOutsideTheWindow(desktop, game, name) {
  const held = await shotsAfterLeaving(desktop, game, name, []);
  const released = await shotsAfterLeaving(desktop, game, name, ["mouseup", 1]);
  assert.ok(released > 0 && held > 2 * released, `${held} shots with the button held, and ${released} with it let go`);
}

/** A window with one file to drag. */
export async function openFiles(desktop, file) {
  // Debian's own Python, which has GTK.
  const program = desktop.start("/usr/bin/python3", [fileURLToPath(new URL("drag.py", import.meta.url)), file]);
  return { program, window: await desktop.window("^Files$") };
}

async function drop(desktop, file, { x, y, width }) {
  const source = await openFiles(desktop, file);
  await sleep(500);
  desktop.xdotool("mousemove", "--window", source.window, 50, 50, "mousedown", 1);
  for (let step = 0; step < 8; step++) desktop.xdotool("mousemove", x + width - 300 + step * 10, y + 200, "sleep", 0.3);
  desktop.xdotool("mouseup", 1);
  await until("the drag to end", () => source.program.exitCode !== null);
  assert.equal(source.program.exitCode, 0, `${file} was refused`);
}

export async function takesDrops(desktop, game, name) {
  const [folder, level] = ["my levels", "my levels/café.json"].map((path) => join(desktop.home, path));
  mkdirSync(folder);
  writeFileSync(level, QUIET);
  utimesSync(level, 0, new Date());
  await night(desktop, game, name, async (window, place) => {
    await drop(desktop, folder, place);
    await sleep(1000);
    await desktop.screenshot(window, name);
    await drop(desktop, level, place);
    await until("the level to be read", () => statSync(level).atimeMs > 0);
  });
}

/** At 150%, where the screen has room. */
export async function opensAtItsLogicalSize(desktop, game, name) {
  await night(desktop, game, name, (_, { width, height }) => assert.deepEqual([width, height], [1920, 1080]));
}
