// Added to the page by browsers.test.js, which cannot look into these browsers. It presses nothing.

/* global addEventListener, reportedState, wasm_exports, wasm_memory */

const errors = [];
addEventListener("error", (event) => errors.push(event.message));

/** Where the page lies on the screen. */
let corner;
addEventListener("mousemove", (event) => (corner = [event.screenX - event.clientX, event.screenY - event.clientY]), true);

let verified;

async function verify() {
  const replay = new Uint8Array(await (await fetch("linux.replay")).arrayBuffer());
  const buffer = wasm_exports.replay_buffer(replay.length);
  new Uint8Array(wasm_memory.buffer, buffer, replay.length).set(replay);
  verified = wasm_exports.verify_replay() ? reportedState() : "it does not play true";
}

for (;;) {
  const body = JSON.stringify({ state: globalThis.reportedState?.(), corner, errors, verified });
  if ((await (await fetch("probe", { method: "POST", body })).text()) === "verify" && !verified) await verify();
  await new Promise((wake) => setTimeout(wake, 100));
}
