// The web build plays every released replay true, at every tick and in its report. Node runs the wasm, as Chromium would.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { DIST } from "./site.js";

const FIXTURES = new URL("../fixtures/replays/", import.meta.url);

let reported;
const supplied = {
  page_report_state: (text, length) => {
    reported = new TextDecoder().decode(new Uint8Array(game.memory.buffer, text, length));
  },
};
const env = new Proxy({}, { get: (_, name) => supplied[name] ?? (() => assert.fail(`a replay called ${name}`)) });
const wasm = readFileSync(new URL("graveyard-shift.wasm", DIST));
const game = (await WebAssembly.instantiate(wasm, { env })).instance.exports;

function playsTrue(bytes) {
  const buffer = game.replay_buffer(bytes.length);
  new Uint8Array(game.memory.buffer, buffer, bytes.length).set(bytes);
  return Boolean(game.verify_replay());
}

// Later reports may add fields. `checksum` covers hidden state, so it holds only within one build.
function assertKeeps(released, now, place) {
  if (released === null || typeof released !== "object") return assert.equal(now, released, place);
  assert.equal(now.length, released.length, `the length of ${place}`);
  for (const key of Object.keys(released).filter((key) => key !== "checksum")) {
    assertKeeps(released[key], now[key], `${place}.${key}`);
  }
}

const names = readdirSync(FIXTURES).filter((name) => name.endsWith(".replay"));
assert.ok(names.length > 0);

for (const name of names) {
  test(`${name} plays true in wasm`, () => {
    assert.ok(playsTrue(readFileSync(new URL(name, FIXTURES))), reported);
    const released = readFileSync(new URL(name.replace(/replay$/, "json"), FIXTURES), "utf8");
    assertKeeps(JSON.parse(released), JSON.parse(reported), name);
  });
}

test("the sample of format 2, recorded on a desktop, plays true in wasm", () => {
  assert.ok(playsTrue(readFileSync(new URL("../replay-format-2.replay", FIXTURES))), reported);
});

test("a replay that is cut short does not pass", () => {
  assert.ok(!playsTrue(readFileSync(new URL(names[0], FIXTURES)).subarray(0, 1000)));
  assert.match(reported, /damaged/);
});
