// Loads the game and starts it. `canvas`, `importObject`, `wasm_memory` and `wasm_exports` are globals of gl.js.

import { showFailure, showProgress, uncover } from "./cover.js";
import { filesImports } from "./files.js";
import { gamepadsImports } from "./gamepads.js";
import { eguiImports, pageImports } from "./page.js";
import { replyImports } from "./reply.js";
import { openRoomyStore } from "./roomy-store.js";
import { socketImports } from "./socket.js";
import { speakerImports } from "./speaker.js";
import { storeImports } from "./store.js";
import { adoptCanvas, windowImports } from "./window.js";

const WASM_BYTES = Number(document.getElementById("main").dataset.wasmBytes);

/** Asks a spare canvas, because the first request fixes a canvas's kind of context. */
function hasWebGl() {
  const context = document.createElement("canvas").getContext("webgl");
  const needed = ["OES_vertex_array_object", "ANGLE_instanced_arrays"];
  return context !== null && needed.every((extension) => context.getExtension(extension));
}

/** gl.js raises an alarm without `WEBGL_depth_texture`, which WebKitGTK lacks and the game never uses. */
function waiveDepthTexture() {
  const context = canvas.getContext("webgl");
  const getExtension = context.getExtension.bind(context);
  context.getExtension = (name) => (name === "WEBGL_depth_texture" ? {} : getExtension(name));
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    received += chunk.value.length;
    showProgress(received / WASM_BYTES);
  }
  return new Blob(chunks).arrayBuffer();
}

/** @param {ArrayBuffer} wasm */
async function compile(wasm) {
  try {
    return await WebAssembly.compile(wasm);
  } catch (cause) {
    const advice =
      wasm.byteLength === WASM_BYTES
        ? "It needs a browser from 2023 or later."
        : `The download was cut short or damaged: ${wasm.byteLength} bytes came, of ${WASM_BYTES}.`;
    throw Object.assign(cause, { advice });
  }
}

async function load() {
  const env = {
    ...importObject.env,
    ...eguiImports,
    ...filesImports,
    ...gamepadsImports,
    ...pageImports,
    ...replyImports,
    ...socketImports,
    ...speakerImports,
    ...storeImports,
    ...windowImports,
  };
  // Not gl.js's own `load`, which stubs a missing import and so hides the fault until it is called.
  const instance = await WebAssembly.instantiate(await compile(await download("graveyard-shift.wasm")), { env });
  wasm_memory = instance.exports.memory;
  wasm_exports = instance.exports;
}

/** @param {string} details */
function stop(details) {
  // After a trap the game's memory cannot be trusted, so gl.js's handlers are left nothing to call.
  wasm_exports = new Proxy({}, { get: () => () => 0 });
  showFailure("The game has stopped.", details);
}

function start() {
  addEventListener("error", (event) => {
    // Extensions throw into the page as well, and are no reason to stop.
    if (event.filename.startsWith(location.origin) || event.error instanceof WebAssembly.RuntimeError) {
      stop(event.message);
    }
  });
  canvas.addEventListener("webglcontextlost", () => stop("The browser took the graphics card away."));
  waiveDepthTexture();
  adoptCanvas();
  wasm_exports.main();
  requestAnimationFrame(uncover);
}

if (hasWebGl()) {
  try {
    await Promise.all([load(), openRoomyStore()]);
    start();
  } catch (error) {
    console.error(error);
    showFailure(`The game could not be loaded. ${error.advice ?? ""}`, String(error));
  }
} else {
  showFailure("This game needs WebGL, which this browser lacks or has turned off.");
}
