// The clock, the page's address, notices for the player, and the state that the game reports.

import { reply, textAt } from "./reply.js";

let state = "null";

/** What the game last said of itself. It serves the browser tests, and may change with any version. */
globalThis.reportedState = () => JSON.parse(state);

/** @type {string[]} */
const notices = [];

/**
 * Has the game show the player a notice.
 * @param {string} text
 */
export function tellPlayer(text) {
  notices.push(text);
}

// The editor's changes are kept in storage, but that may be full or blocked.
addEventListener("beforeunload", (event) => reportedState()?.unsaved && event.preventDefault());

// A shared link that differs only after the # would otherwise be pasted in and change nothing.
addEventListener("hashchange", () => location.reload());

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const pageImports = {
  page_milliseconds: () => performance.now(),
  page_base_address: () => reply(location.href.split(/[?#]/)[0]),
  page_query: (name, length) => reply(new URLSearchParams(location.search).get(textAt(name, length))),
  page_fragment: () => reply(location.hash.slice(1) || null),
  page_next_notice: () => reply(notices.shift() ?? null),
  page_is_touch_first: () => matchMedia("(pointer: coarse)").matches,
  page_report_state(json, length) {
    state = textAt(json, length);
  },
};

/** @type {Map<number, string>} */
const strings = new Map();
let nextString = 0;

/**
 * What egui needs to open a link.
 * @type {Record<string, (...numbers: number[]) => unknown>}
 */
export const eguiImports = {
  js_create_string(text, length) {
    strings.set(nextString, textAt(text, length));
    return nextString++;
  },
  js_free_object: (string) => strings.delete(string),
  quad_url_link_open: (string) => open(strings.get(string), "_blank", "noopener"),
};
