// A desktop for a test: an X server with a window manager, an empty home, and a real mouse and keyboard.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { BUILT } from "./packages.js";

/** Only a failing test ever waits this long. */
const PATIENCE = 180_000;

export async function until(what, holds) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const found = await holds();
    if (found) return found;
    assert.ok(Date.now() < deadline, `waited in vain for ${what}`);
    await sleep(100);
  }
}

export class Desktop {
  home = mkdtempSync(join(tmpdir(), "graveyard-shift-"));
  env = { PATH: process.env.PATH, HOME: this.home, LANG: "C.UTF-8" };
  /** Run last to first when the test ends. */
  cleanUps = [() => rmSync(this.home, { recursive: true, maxRetries: 10 })];

  static async open(test, size = "1400x900") {
    const desktop = new Desktop();
    test.after(async () => {
      for (const cleanUp of desktop.cleanUps.reverse()) await cleanUp();
    });
    const server = desktop.start("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", `${size}x24`], "pipe");
    desktop.env.DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
    desktop.start("openbox", []);
    await until("the window manager", () => desktop.run("xprop", "-root").includes("_NET_SUPPORTING_WM_CHECK"));
    return desktop;
  }

  run(program, ...words) {
    const limits = { timeout: PATIENCE, maxBuffer: Infinity };
    return String(execFileSync(program, words.map(String), { cwd: this.home, env: this.env, stdio: "pipe", ...limits }));
  }

  start(program, words, output = "ignore") {
    const child = spawn(program, words, { cwd: this.home, env: this.env, stdio: ["ignore", output, "ignore"] });
    const ended = once(child, "exit");
    this.cleanUps.push(() => (child.kill(), ended));
    return child;
  }

  xdotool(...words) {
    return this.run("xdotool", ...words).trim();
  }

  /** The window with this in its title, once it shows and has the focus. */
  async window(title = "Graveyard Shift") {
    // The search fails while there is none, and when any window closes under it.
    const search = () => spawnSync("xdotool", ["search", "--onlyvisible", "--name", title], { env: this.env }).stdout;
    const window = await until(`the window "${title}"`, () => String(search()).split("\n")[0]);
    this.xdotool("windowactivate", "--sync", window);
    return window;
  }

  place(window) {
    const info = this.run("xwininfo", "-id", window);
    const read = (name) => Number(info.match(`${name}: +(-?\\d+)`)[1]);
    const [x, y, width, height] = ["Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"].map(read);
    return { x, y, width, height };
  }

  /** Waits until the middle of the window shows a scene, and not a blank or a message. The picture is kept. */
  async screenshot(window, name) {
    mkdirSync(join(BUILT, "systems"), { recursive: true });
    const file = join(BUILT, "systems", `${name}.png`);
    await until(`a scene in ${file}`, () => {
      this.run("import", "-silent", "-window", window, file);
      return this.run("convert", file, "-gravity", "center", "-crop", "60%x60%+0+0", "-format", "%k", "info:") > 3000;
    });
  }
}
