// Loads the game and starts it. `canvas`, `importObject`, `wasm_memory` and `wasm_exports` are globals of gl.js.

import { showFailure, showProgress, uncover } from "./cover.js";
import { filesImports } from "./files.js";
import { gamepadsImports } from "./gamepads.js";
import { eguiImports, pageImports } from "./page.js";
import { replyImports } from "./reply.js";
import { speakerImports } from "./speaker.js";
import { storeImports } from "./store.js";
import { adoptCanvas, windowImports } from "./window.js";

/** Asks a spare canvas, because the first request fixes a canvas's kind of context. */
function hasWebGl() {
  const context = document.createElement("canvas").getContext("webgl");
  const needed = ["OES_vertex_array_object", "ANGLE_instanced_arrays", "WEBGL_depth_texture"];
  return context !== null && needed.every((extension) => context.getExtension(extension));
}

/** @param {string} address */
async function download(address) {
  const expected = Number(document.getElementById("main").dataset.wasmBytes);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    received += chunk.value.length;
    showProgress(received / expected);
  }
  return new Blob(chunks).arrayBuffer();
}

async function load() {
  const env = {
    ...importObject.env,
    ...eguiImports,
    ...filesImports,
    ...gamepadsImports,
    ...pageImports,
    ...replyImports,
    ...speakerImports,
    ...storeImports,
    ...windowImports,
  };
  // Not gl.js's own `load`, which stubs a missing import and so hides the fault until it is called.
  const { instance } = await WebAssembly.instantiate(await download("graveyard-shift.wasm"), { env });
  wasm_memory = instance.exports.memory;
  wasm_exports = instance.exports;
}

/** @param {string} details */
function stop(details) {
  // After a trap the game's memory cannot be trusted, so gl.js's handlers are left nothing to call.
  wasm_exports = new Proxy({}, { get: () => () => 0 });
  showFailure("The game has stopped. Reload the page to play on; what was saved is safe.", details);
}

function start() {
  addEventListener("error", (event) => {
    // Extensions throw into the page as well, and are no reason to stop.
    if (event.filename.startsWith(location.origin) || event.error instanceof WebAssembly.RuntimeError) {
      stop(event.message);
    }
  });
  canvas.addEventListener("webglcontextlost", () => stop("The browser took the graphics card away."));
  adoptCanvas();
  wasm_exports.main();
  requestAnimationFrame(uncover);
}

if (hasWebGl()) {
  try {
    await load();
    start();
  } catch (error) {
    console.error(error);
    const tooOld = error instanceof WebAssembly.CompileError ? " It needs a browser from 2023 or later." : "";
    showFailure(`The game could not be loaded.${tooOld}`, String(error));
  }
} else {
  showFailure("This game needs WebGL, which this browser lacks or has turned off.");
}
