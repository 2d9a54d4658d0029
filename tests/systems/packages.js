// What `./build.sh package` made.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BUILT = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
export const LINUX_GAME = join(BUILT, "release", "graveyard-shift");

/** Into the desktop's home. Returns the name of the zip's own folder. */
export function unzip(desktop, ending) {
  const name = readdirSync(join(BUILT, "archives")).find((name) => name.endsWith(ending));
  assert.ok(name, `./build.sh package has made no *${ending}`);
  desktop.run("python3", "-m", "zipfile", "--extract", join(BUILT, "archives", name), ".");
  return name.slice(0, -ending.length);
}

export function verifyOnLinux(desktop, replay) {
  return JSON.parse(desktop.run(LINUX_GAME, "replay", replay, "--verify", "--json"));
}

/** Has the bot win the first night into `linux.replay`. Returns the report, which any system must match to the bit. */
export function recordOnLinux(desktop) {
  desktop.run(LINUX_GAME, "simulate", "first_watch", "--record", "linux.replay");
  const report = verifyOnLinux(desktop, "linux.replay");
  assert.ok(report.ticks > 3600);
  return report;
}
