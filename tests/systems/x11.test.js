// The Linux build, under a window manager.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Desktop } from "./desktop.js";
import { LINUX_GAME } from "./packages.js";
import { gunFollowsTheButtonOutsideTheWindow, night, openFiles, opensAtItsLogicalSize, takesDrops } from "./window.js";

const GAME = [LINUX_GAME];

test("on X11 the gun follows the button outside the window", async (t) => {
  await gunFollowsTheButtonOutsideTheWindow(await Desktop.open(t), GAME, "x11-edge");
});

test("on X11 a folder and a file can be dropped from a file manager", async (t) => {
  await takesDrops(await Desktop.open(t), GAME, "x11-dropped-folder");
});

test("on X11 a dense display gets a larger window", async (t) => {
  const desktop = await Desktop.open(t, "2200x1300");
  writeFileSync(join(desktop.home, "resources"), "Xft.dpi: 144\n");
  desktop.run("xrdb", "-nocpp", "resources");
  await opensAtItsLogicalSize(desktop, GAME, "x11-dense");
});

test("on X11 a key that is let go in another window keeps its next press", async (t) => {
  const desktop = await Desktop.open(t);
  const report = await night(desktop, GAME, "x11-focus", async (window) => {
    desktop.xdotool("keydown", "p", "sleep", 1);
    await openFiles(desktop, ".");
    desktop.xdotool("sleep", 1, "keyup", "p");
    desktop.xdotool("windowactivate", "--sync", window, "sleep", 1);
    for (const key of ["p", "j"]) desktop.xdotool("key", key, "sleep", 1.5);
  });
  assert.equal(report.shots.fired, 1, "the second P did not end the pause");
});

test("on X11 the top row of AZERTY takes a tower in hand", async (t) => {
  const desktop = await Desktop.open(t);
  // The server goes back to the first keyboard's layout when xdotool first types.
  desktop.xdotool("key", "shift");
  desktop.run("setxkbmap", "fr");
  const build = () => desktop.xdotool("key", "ampersand", "sleep", 1, "click", 1, "sleep", 2);
  assert.ok((await night(desktop, GAME, "x11-azerty", build)).money < 1000);
});
