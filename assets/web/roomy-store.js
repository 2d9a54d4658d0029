// Packs in IndexedDB, since `localStorage` has room for only about 5 MB. The game cannot wait for an answer, so all is
// read before it starts, and each change is made here at once and in the database as soon as may be.

import { tellPlayer } from "./page.js";

const TABLE = "files";

/** @type {Map<string, Uint8Array>} */
const files = new Map();

/** @type {IDBDatabase | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Where the browser refuses, the store stays empty and every change throws. */
export async function openRoomyStore() {
  try {
    const opening = indexedDB.open("graveyard-shift");
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const opened = await answer(opening);
    const table = opened.transaction(TABLE).objectStore(TABLE);
    const [names, contents] = await Promise.all([answer(table.getAllKeys()), answer(table.getAll())]);
    names.forEach((name, place) => files.set(name, contents[place]));
    database = opened;
  } catch (error) {
    console.info(`packs cannot be kept (${error.message})`);
  }
}

/** @param {(table: IDBObjectStore) => unknown} work */
function change(work) {
  if (!database) throw new Error("there is no database");
  const transaction = database.transaction(TABLE, "readwrite");
  transaction.onabort = () => {
    const cause = transaction.error?.name === "QuotaExceededError" ? "has no room left" : "has refused";
    tellPlayer(`The browser's storage ${cause}, so this pack is not kept. It plays until the page is closed.`);
  };
  work(transaction.objectStore(TABLE));
  transaction.commit();
}

/** @type {import("./store.js").Store} */
export const roomyStore = {
  read: (name) => files.get(name) ?? null,
  write(name, bytes) {
    const copy = bytes.slice();
    change((table) => table.put(copy, name));
    files.set(name, copy);
  },
  names: () => [...files.keys()],
  remove(name) {
    change((table) => table.delete(name));
    files.delete(name);
  },
  rename(from, to) {
    const stored = files.get(from);
    if (stored) roomyStore.write(to, stored);
    roomyStore.remove(from);
  },
};
