// The zip for Windows, under Wine.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { Desktop } from "./desktop.js";
import { recordOnLinux, unzip } from "./packages.js";
import { gunFollowsTheButtonOutsideTheWindow, night, opensAtItsLogicalSize, takesDrops } from "./window.js";

/** Returns the folder that the game is in. */
function install(desktop) {
  // Without the overrides, Wine asks to download .NET and a browser.
  Object.assign(desktop.env, { WINEDLLOVERRIDES: "mscoree,mshtml=", WINEDEBUG: "-all" });
  desktop.cleanUps.push(() => spawnSync("wineserver", ["--kill"], { env: desktop.env }));
  desktop.run("wineboot", "--init");
  const source = fileURLToPath(new URL("bcryptprimitives.c", import.meta.url));
  desktop.run("x86_64-w64-mingw32-gcc", "-shared", source, "-o", ".wine/drive_c/windows/system32/bcryptprimitives.dll");
  return unzip(desktop, "-x86_64-pc-windows-gnu.zip");
}

test("under Wine", async (t) => {
  const desktop = await Desktop.open(t, "2200x1300");
  const folder = install(desktop);
  const game = ["wine", `${folder}/graveyard-shift.exe`];

  await t.test("the .exe has our icon and no console, and the .com has a console", () => {
    const headers = (ending) => desktop.run("x86_64-w64-mingw32-objdump", "-p", `${folder}/graveyard-shift.${ending}`);
    assert.match(headers("exe"), /Subsystem\s+\w+\s+\(Windows GUI\)/);
    assert.match(headers("com"), /Subsystem\s+\w+\s+\(Windows CUI\)/);
    assert.match(desktop.run("x86_64-w64-mingw32-windres", "-J", "coff", game[1]), /RT_GROUP_ICON/);
  });

  await t.test("a replay from Linux verifies in cmd.exe, where redirection, pipes and exit codes work", () => {
    const report = recordOnLinux(desktop);
    const script = [
      `@set PATH=${folder};%PATH%`,
      "@graveyard-shift replay linux.replay --verify --json >report.json",
      "@echo verified %errorlevel%",
      "@graveyard-shift check missing.json 2>complaint.txt",
      "@echo refused %errorlevel%",
      '@graveyard-shift --help | find "simulate"',
    ];
    writeFileSync(join(desktop.home, "commands.bat"), script.join("\r\n"));
    assert.match(desktop.run("wine", "cmd", "/c", "commands.bat"), /verified 0\s+refused 1\s+simulate /);
    assert.deepEqual(JSON.parse(readFileSync(join(desktop.home, "report.json"), "utf8")), report);
    assert.match(readFileSync(join(desktop.home, "complaint.txt"), "utf8"), /missing\.json/);
    assert.match(desktop.run(...game, "--version"), /^graveyard-shift \d/);
  });

  await t.test("the first night is played, to a replay that verifies on Linux", async () => {
    // The ghouls' path leads under where the mouse rests.
    const play = async (window) => {
      desktop.xdotool("keydown", "Right", "sleep", 0.2, "keyup", "Right", "mousedown", 1);
      await sleep(15_000);
      await desktop.screenshot(window, "wine");
    };
    const { waves, weapons } = await night(desktop, game, "wine", play, "first_watch");
    assert.ok(waves[0].killed > 0 && weapons.find(({ weapon }) => weapon === "revolver").shots.hit > 0);
  });

  await t.test("the gun follows the button outside the window", () =>
    gunFollowsTheButtonOutsideTheWindow(desktop, game, "wine-edge"),
  );

  await t.test("a folder and a file can be dropped", () => takesDrops(desktop, game, "wine-dropped-folder"));

  await t.test("a dense display gets a larger window", () => {
    desktop.run("wine", "reg", "add", "HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", 144, "/f");
    desktop.run("wineserver", "--wait");
    return opensAtItsLogicalSize(desktop, game, "wine-dense");
  });
});
