// Saves in `localStorage`, one character for each byte. Even naming `localStorage` throws where it is blocked.

import { tellPlayer } from "./page.js";
import { bytesAt, reply, textAt } from "./reply.js";

const BLOCKED = -2;
const FULL = -3;

/** A host such as itch.io gives all its games one store. */
const PREFIX = "graveyard-shift/";

/**
 * @param {number} name
 * @param {number} length
 */
const keyAt = (name, length) => PREFIX + textAt(name, length);

// WebKit gives a page inside another site's a store that takes every write, and forgets them when the browser closes.
const isInsideAnotherSite = [...(location.ancestorOrigins ?? [])].some((origin) => origin !== location.origin);
if (isInsideAnotherSite && navigator.vendor.startsWith("Apple")) {
  tellPlayer("On this site, this browser may forget your save when it closes. Export it under Replays and Saves.");
}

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
  store_names: () =>
    attempt(() => {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      return reply(ours.map((key) => key.slice(PREFIX.length)).join("\n"));
    }),
  store_remove: (name, nameLength) => attempt(() => localStorage.removeItem(keyAt(name, nameLength))),
  store_rename: (from, fromLength, to, toLength) =>
    attempt(() => {
      const stored = localStorage.getItem(keyAt(from, fromLength));
      if (stored !== null) localStorage.setItem(keyAt(to, toLength), stored);
      localStorage.removeItem(keyAt(from, fromLength));
    }),
};
