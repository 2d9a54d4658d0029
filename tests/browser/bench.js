// Times the built-in scenes in Chromium and on the desktop, one thread each. After `./build.sh web`:
//   node tests/browser/bench.js [ACTORS]

import { browser } from "./chromium.js";
import { desktopRelease } from "./desktop.js";
import { GAME_ADDRESS } from "./site.js";

const ACTORS = Number(process.argv[2] ?? 10_000);
const SECONDS = 10;

/**
 * Runs in the page, with no game around it.
 * @param {number[]} scene Its number, actors and ticks.
 */
async function benchInPage(scene) {
  let report;
  const supplied = {
    page_milliseconds: () => performance.now(),
    page_report_state: (json, length) => (report = new Uint8Array(game.memory.buffer, json, length).slice()),
  };
  const env = new Proxy(supplied, { get: (_, name) => supplied[name] ?? (() => {}) });
  const wasm = await (await fetch("graveyard-shift.wasm")).arrayBuffer();
  const game = (await WebAssembly.instantiate(wasm, { env })).instance.exports;
  // The first run gives the browser's optimising compiler time to finish.
  game.bench_scene(...scene);
  game.bench_scene(...scene);
  return JSON.parse(new TextDecoder().decode(report));
}

const lines = desktopRelease("bench", "--json", `--actors=${ACTORS}`, `--seconds=${SECONDS}`).trim().split("\n");
const page = await browser.newPage();
await page.goto(`${GAME_ADDRESS}page.css`);
const table = {};
for (const [number, line] of lines.entries()) {
  const [native, wasm] = [JSON.parse(line), await page.evaluate(benchInPage, [number, ACTORS, SECONDS * 60])];
  const rounded = (value) => Number(value.toFixed(2));
  table[native.name] = {
    "native median, ms": rounded(native.tick_ms.median),
    "wasm median, ms": rounded(wasm.tick_ms.median),
    ratio: rounded(wasm.tick_ms.median / native.tick_ms.median),
    // Chromium's clock has steps of 0.1 ms, which a mean sees through.
    "ratio of means": rounded(wasm.tick_ms.mean / native.tick_ms.mean),
    "same checksum": wasm.checksum === native.checksum,
  };
}
console.table(table);
await browser.close();
