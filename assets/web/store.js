// Saves in `localStorage`, one character for each byte, and packs in IndexedDB.
// Even naming `localStorage` throws where it is blocked.

import { tellPlayer } from "./page.js";
import { bytesAt, reply, textAt } from "./reply.js";
import { roomyStore } from "./roomy-store.js";

const BLOCKED = -2;
const FULL = -3;

/** A host such as itch.io gives all its games one store. */
const PREFIX = "graveyard-shift/";

/**
 * @typedef {object} Store Each of its functions throws if the browser refuses.
 * @property {(name: string) => Uint8Array | null} read
 * @property {(name: string, bytes: Uint8Array) => void} write
 * @property {() => string[]} names
 * @property {(name: string) => void} remove
 * @property {(from: string, to: string) => void} rename
 */

/** @type {Store} */
const smallStore = {
  read(name) {
    const stored = localStorage.getItem(PREFIX + name);
    return stored === null ? null : Uint8Array.from(stored, (character) => character.charCodeAt(0));
  },
  write(name, bytes) {
    localStorage.setItem(PREFIX + name, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  },
  names() {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  },
  remove: (name) => localStorage.removeItem(PREFIX + name),
  // As it is stored, since a damaged save may hold characters that are no bytes.
  rename(from, to) {
    const stored = localStorage.getItem(PREFIX + from);
    if (stored !== null) localStorage.setItem(PREFIX + to, stored);
    localStorage.removeItem(PREFIX + from);
  },
};

// WebKit gives a page inside another site's a store that takes every write, and forgets them when the browser closes.
const isInsideAnotherSite = [...(location.ancestorOrigins ?? [])].some((origin) => origin !== location.origin);
if (isInsideAnotherSite && navigator.vendor.startsWith("Apple")) {
  tellPlayer("On this site, this browser may forget your save when it closes. Export it under Replays and Saves.");
}

/**
 * @param {number} isRoomy
 * @param {(store: Store) => number | void} work
 */
function attempt(isRoomy, work) {
  try {
    return work(isRoomy ? roomyStore : smallStore) ?? 0;
  } catch (error) {
    return error.name === "QuotaExceededError" ? FULL : BLOCKED;
  }
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const storeImports = {
  store_read: (isRoomy, name, nameLength) => attempt(isRoomy, (store) => reply(store.read(textAt(name, nameLength)))),
  store_write: (isRoomy, name, nameLength, bytes, length) =>
    attempt(isRoomy, (store) => store.write(textAt(name, nameLength), bytesAt(bytes, length))),
  store_names: (isRoomy) => attempt(isRoomy, (store) => reply(store.names().join("\n"))),
  store_remove: (isRoomy, name, nameLength) => attempt(isRoomy, (store) => store.remove(textAt(name, nameLength))),
  store_rename: (isRoomy, from, fromLength, to, toLength) =>
    attempt(isRoomy, (store) => store.rename(textAt(from, fromLength), textAt(to, toLength))),
};
