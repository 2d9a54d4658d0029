// Bytes to and from the game's memory.

export const NOTHING = -1;

let held = new Uint8Array();

/**
 * A view that is good only until the game next runs.
 * @param {number} address Arrives signed, so one above 2 GB is negative.
 * @param {number} length
 */
export function bytesAt(address, length) {
  return new Uint8Array(wasm_memory.buffer, address >>> 0, length);
}

/**
 * @param {number} address
 * @param {number} length
 */
export function textAt(address, length) {
  return new TextDecoder().decode(bytesAt(address, length));
}

/**
 * Holds an answer until the game has made room for it, and returns its length.
 * @param {Uint8Array | string | null} answer
 */
export function reply(answer) {
  if (answer === null) return NOTHING;
  held = typeof answer === "string" ? new TextEncoder().encode(answer) : answer;
  return held.length;
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const replyImports = {
  reply_copy(address) {
    bytesAt(address, held.length).set(held);
    held = new Uint8Array();
  },
};
