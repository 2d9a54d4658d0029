// The web build and the desktop's play every built-in level to the same checksum. Node runs the wasm, as Chromium would.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";

import { desktop } from "./desktop.js";
import { DIST } from "./site.js";

const SEED = 7;
const SECONDS = 900;

const levels = readdirSync(new URL("../../data/levels", import.meta.url)).map((file) => basename(file, ".json"));

// The simulation needs nothing of the page, not even its clock.
const env = new Proxy({}, { get: (_, name) => () => assert.fail(`the simulation called ${name}`) });
const { instance } = await WebAssembly.instantiate(readFileSync(new URL("graveyard-shift.wasm", DIST)), { env });

for (const [number, level] of levels.sort().entries()) {
  test(`${level} ends with the same bits in wasm`, (t) => {
    const native = JSON.parse(desktop("simulate", level, "--json", `--seed=${SEED}`, `--seconds=${SECONDS}`));
    const checksum = BigInt.asUintN(64, instance.exports.checksum_of_built_in(number, SEED, SECONDS * 60));
    t.diagnostic(`${native.ticks} ticks, ${native.outcome}`);
    assert.equal(checksum, BigInt(`0x${native.checksum}`));
  });
}
