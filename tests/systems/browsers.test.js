// Firefox and WebKit play the zip for itch.io, by a real mouse and keyboard, and verify a replay from Linux.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { Desktop, until } from "./desktop.js";
import { recordOnLinux, unzip } from "./packages.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const FIREFOX_SETTINGS = {
  // It would refuse a renderer in software.
  "webgl.force-enabled": true,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

function firefox(desktop, address) {
  const profile = join(desktop.home, "profile");
  const settings = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  mkdirSync(profile);
  writeFileSync(join(profile, "user.js"), settings.join(""));
  desktop.start("firefox-esr", ["--profile", profile, address]);
}

function webkit(desktop, address) {
  const folders = readdirSync("/usr/lib").map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`);
  desktop.start(folders.find(existsSync), [address]);
}

/** Serves the desktop's home. `page.seen` is the probe's latest word, and `page.order` the answer that it gets. */
async function serve(t, { home }) {
  const page = { seen: { errors: [] }, order: "" };
  copyFileSync(new URL("probe.js", import.meta.url), join(home, "probe.js"));
  writeFileSync(join(home, "index.html"), '<script type="module" src="probe.js"></script>', { flag: "a" });
  const server = createServer(async (request, response) => {
    const file = join(home, basename(request.url));
    if (request.method === "POST") {
      page.seen = await json(request).catch(() => page.seen);
      response.end(page.order);
    } else if (existsSync(file)) {
      response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
      response.end(readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  page.address = `http://127.0.0.1:${server.address().port}/index.html`;
  return page;
}

for (const browser of [firefox, webkit]) {
  test(`${browser.name} plays the first night, and verifies a replay from Linux`, async (t) => {
    const desktop = await Desktop.open(t, "1024x700");
    unzip(desktop, "-web.zip");
    const report = recordOnLinux(desktop);
    const page = await serve(t, desktop);
    const play = (what, holds, meanwhile) =>
      until(what, () => {
        const { state, errors } = page.seen;
        assert.deepEqual(errors, []);
        return state && (holds(state) ? state : void meanwhile?.(state));
      }).catch((error) => assert.fail(`${error.message}: ${JSON.stringify(page.seen.state)}`));
    const onScreen = (at, axis) => Math.round(at + page.seen.corner[axis]);
    const pointAt = (point) => desktop.xdotool("mousemove", ...point.map(onScreen));

    browser(desktop, page.address);
    const wiggle = () => desktop.xdotool("mousemove", 400, 400, "mousemove", 401, 400);
    await play("the title", ({ screen }) => screen === "title" && page.seen.corner, wiggle);
    // A browser that draws slowly takes about one press a frame, and would fall behind a stream of them.
    const begin = ({ buttons }) => buttons.Begin && (pointAt(buttons.Begin), desktop.xdotool("click", 1, "sleep", 2));
    const start = await play("the night", ({ screen }) => screen === "play", begin);

    // In steps, since word of them may come seconds late, and he must stay in sight of the graves.
    const step = () => desktop.xdotool("keydown", "Left", "sleep", 0.2, "keyup", "Left", "sleep", 1.5);
    await play("the warden to walk", ({ warden }) => warden[0] < start.warden[0] - 0.5, step);
    const aim = ({ aim_at: target }) => target && pointAt(target);
    aim(await play("an enemy", (state) => state.aim_at));
    desktop.xdotool("mousedown", 1);
    await play("five kills", ({ kills }) => kills >= 5, aim);
    await desktop.screenshot(await desktop.window(), browser.name);
    desktop.xdotool("mouseup", 1);

    page.order = "verify";
    assert.deepEqual(await until("the replay to be verified", () => page.seen.verified), report);
  });
}
