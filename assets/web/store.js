// Saves in `localStorage`, one character for each byte. Even naming `localStorage` throws where it is blocked.

import { bytesAt, reply, textAt } from "./reply.js";

const BLOCKED = -2;
const FULL = -3;

/**
 * Prefixed, because a host such as itch.io gives all its games one store.
 * @param {number} name
 * @param {number} length
 */
const keyAt = (name, length) => `graveyard-shift/${textAt(name, length)}`;

/** @param {() => number | void} work */
function attempt(work) {
  try {
    return work() ?? 0;
  } catch (error) {
    return error.name === "QuotaExceededError" ? FULL : BLOCKED;
  }
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const storeImports = {
  store_read: (name, nameLength) =>
    attempt(() => {
      const stored = localStorage.getItem(keyAt(name, nameLength));
      return reply(stored === null ? null : Uint8Array.from(stored, (character) => character.charCodeAt(0)));
    }),
  store_write: (name, nameLength, bytes, length) =>
    attempt(() => {
      const characters = Array.from(bytesAt(bytes, length), (byte) => String.fromCharCode(byte));
      localStorage.setItem(keyAt(name, nameLength), characters.join(""));
    }),
  store_rename: (from, fromLength, to, toLength) =>
    attempt(() => {
      const stored = localStorage.getItem(keyAt(from, fromLength));
      if (stored !== null) localStorage.setItem(keyAt(to, toLength), stored);
      localStorage.removeItem(keyAt(from, fromLength));
    }),
};
