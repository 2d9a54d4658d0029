// Makes the canvas behave as a game's window: its keys, its pointer, its size, the clipboard and a crash.

import { hasFailed, showFailure } from "./cover.js";
import { textAt } from "./reply.js";

/** Reload, full screen and the developer's tools stay with the browser. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** With Ctrl or Command, the editor's save, open, undo and redo. */
const EDITOR_KEYS = ["s", "o", "z", "y"];

/**
 * The character on each key, by miniquad's number for its place.
 * @type {Map<number, number>}
 */
const printedOnKeys = new Map();

/**
 * @param {string} code
 * @param {string} character
 */
function learnKey(code, character) {
  // AZERTY's digits need Shift, but are still what the top row is known by.
  if (/^(Key|Bracket|Semi|Quote|Comma|Period|Slash|Back[qs][ul]|Minus|Equal)/.test(code) && character.length === 1) {
    printedOnKeys.set(into_sapp_keycode(code), character.codePointAt(0));
  }
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const withCommand = event.ctrlKey || event.metaKey;
  // Only Chromium gives the whole layout; elsewhere it is learnt key by key.
  if (!withCommand && !event.shiftKey && !event.altKey) learnKey(event.code, event.key);
  if (BROWSER_KEYS.includes(event.code) || hasFailed()) {
    event.stopImmediatePropagation();
  } else if (withCommand && event.key.toLowerCase() === "v") {
    // The text comes only with the paste event, after the key.
    event.stopImmediatePropagation();
  } else if (!withCommand && /^(Quote|Slash)$/.test(event.code) && event.key !== "Dead") {
    // gl.js types ' and / for these two, whatever Shift and the layout make of them.
    event.stopImmediatePropagation();
    event.preventDefault();
    wasm_exports.key_down(into_sapp_keycode(event.code), event.shiftKey ? SAPP_MODIFIER_SHIFT : 0, event.repeat);
    if (event.key.length === 1) wasm_exports.key_press(event.key.codePointAt(0));
  } else if (withCommand ? EDITOR_KEYS.includes(event.key.toLowerCase()) : /^(Alt|Page|Home|End)/.test(event.code)) {
    event.preventDefault();
  }
}

/** Presses Ctrl+V once gl.js has handed the game the text. */
function afterPaste() {
  wasm_exports.key_down(into_sapp_keycode("KeyV"), SAPP_MODIFIER_CTRL, false);
  wasm_exports.key_up(into_sapp_keycode("KeyV"), 0);
}

/** gl.js listens only on the canvas, so a button let go outside it would stay down. */
function holdPointer(/** @type {PointerEvent} */ event) {
  canvas.focus();
  if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
}

/** Moving to a screen of another density changes no size in CSS pixels, and so sends no event of its own. */
function resizeWithDensity() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
    "change",
    () => {
      dispatchEvent(new Event("resize"));
      resizeWithDensity();
    },
    { once: true },
  );
}

export function adoptCanvas() {
  // gl.js gives two keys numbers that miniquad does not know.
  const numberOfKey = into_sapp_keycode;
  into_sapp_keycode = (code) => ({ Quote: 39, Slash: 47 })[code] ?? numberOfKey(code);
  addEventListener("keydown", onKeyDown, true);
  addEventListener("paste", () => setTimeout(afterPaste));
  canvas.addEventListener("pointerdown", holdPointer);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would scroll, and the side buttons leave the page.
  for (const type of ["mousedown", "mouseup"]) {
    canvas.addEventListener(type, (event) => event.button !== 0 && event.preventDefault());
  }
  resizeWithDensity();
  navigator.keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((character, code) => learnKey(code, character)),
    () => {},
  );
  canvas.focus();
}

/**
 * An iframe may forbid the Clipboard API and still allow this, which gl.js answers from `clipboard`.
 * @param {string} text
 */
function copyTheOldWay(text) {
  clipboard = text;
  if (!document.execCommand("copy")) prompt("Copy this:", text);
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const windowImports = {
  window_copy(address, length) {
    const text = textAt(address, length);
    (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => copyTheOldWay(text));
  },
  window_crashed(text, length) {
    console.error(textAt(text, length));
    showFailure("The game has crashed. Reload the page to play on; what was saved is safe.", textAt(text, length));
  },
  window_printed_on_key: (key) => printedOnKeys.get(key) ?? 0,
  // In place of gl.js's, which throws on an iPhone, and wherever the browser says no.
  // Only the page knows whether Esc has ended full screen, so each request goes to the other state.
  sapp_set_fullscreen() {
    (document.fullscreenElement ? document.exitFullscreen() : canvas.requestFullscreen?.())?.catch(() => {});
  },
};
