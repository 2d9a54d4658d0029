// Makes the canvas behave as a game's window: its keys, its pointer, its size, the clipboard and a crash.

import { hasFailed, showFailure } from "./cover.js";
import { tellPlayer } from "./page.js";
import { reply, textAt } from "./reply.js";

/** Reload, full screen and the developer's tools stay with the browser. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** With Ctrl or Command, the editor's save, open, undo, redo and select all. */
const EDITOR_LETTERS = ["s", "o", "z", "y", "a"];
/** With Ctrl or Command these reach the game by the event that the browser makes of them. */
const CLIPBOARD_LETTERS = { copy: "c", cut: "x", paste: "v" };
/** They would scroll the page, or move the focus off the game. */
const GAME_KEYS = /^(Arrow|Page|Home|End|Alt|Backspace|Tab|F\d)/;
/** The numbers that miniquad knows these keys by, where gl.js has another or none. */
const KEY_NUMBERS = { Quote: 39, Slash: 47, MetaLeft: 343, MetaRight: 347 };

/** Whether the next `copy` event is one that the page asked for, and not the player. */
let isOwnCopy = false;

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

/**
 * @param {KeyboardEvent} event
 * @returns {number} As miniquad's bits. gl.js leaves out Command.
 */
function modifiersOf({ shiftKey, ctrlKey, altKey, metaKey }) {
  return (
    (shiftKey ? SAPP_MODIFIER_SHIFT : 0) |
    (ctrlKey ? SAPP_MODIFIER_CTRL : 0) |
    (altKey ? SAPP_MODIFIER_ALT : 0) |
    (metaKey ? SAPP_MODIFIER_SUPER : 0)
  );
}

/**
 * The letter that a shortcut goes by. On a layout with no Latin letters, it is the one at the key's place.
 * @param {KeyboardEvent} event
 * @returns {string | undefined}
 */
function letterOf({ key, code }) {
  return (/^[ -~]$/.test(key) ? key : /^Key(.)$/.exec(code)?.[1])?.toLowerCase();
}

/**
 * In place of gl.js's handlers, which know no Command, type nothing with AltGr, and type ' and / on any layout.
 * @param {KeyboardEvent} event
 */
function onKeyDown(event) {
  event.stopPropagation();
  if (BROWSER_KEYS.includes(event.code) || hasFailed()) return;
  const [key, modifiers] = [into_sapp_keycode(event.code), modifiersOf(event)];
  // Only Chromium gives the whole layout; elsewhere it is learnt key by key.
  if (modifiers === 0 && !event.getModifierState("AltGraph")) learnKey(event.code, event.key);
  // Ctrl with Alt is AltGr.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut && Object.values(CLIPBOARD_LETTERS).includes(letterOf(event))) return;

  const isCharacter = [...event.key].length === 1;
  wasm_exports.key_down(key, modifiers, event.repeat);
  if (isCharacter) wasm_exports.key_press(event.key.codePointAt(0));
  // A Mac sends no release for a key that goes up under Command.
  if (event.metaKey && event.key !== "Meta") wasm_exports.key_up(key, modifiers);
  if (GAME_KEYS.test(event.key) || (isShortcut ? EDITOR_LETTERS.includes(letterOf(event)) : isCharacter)) {
    event.preventDefault();
  }
}

/** @param {KeyboardEvent} event */
function onKeyUp(event) {
  event.stopPropagation();
  wasm_exports.key_up(into_sapp_keycode(event.code), modifiersOf(event));
}

/**
 * Presses the event's shortcut in the game. gl.js hears the event next, and moves the text.
 * @param {ClipboardEvent} event
 */
function onClipboard({ type, clipboardData }) {
  // With no text to paste, the game would use the last that it was given.
  if (isOwnCopy || hasFailed() || (type === "paste" && !clipboardData.getData("text"))) return;
  const key = into_sapp_keycode(`Key${CLIPBOARD_LETTERS[type].toUpperCase()}`);
  wasm_exports.key_down(key, SAPP_MODIFIER_CTRL, false);
  wasm_exports.key_up(key, 0);
  if (type === "paste") return;
  // The browser wants the text before this event ends, and the game gives it only in a frame.
  clipboard = null;
  wasm_exports.frame();
  // macroquad gives an empty text when nothing is selected, which would wipe what the clipboard has.
  clipboard ||= null;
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
  const numberOfKey = into_sapp_keycode;
  into_sapp_keycode = (code) => KEY_NUMBERS[code] ?? numberOfKey(code);
  addEventListener("keydown", onKeyDown, true);
  addEventListener("keyup", onKeyUp, true);
  addEventListener("keypress", (event) => event.stopPropagation(), true);
  for (const type of Object.keys(CLIPBOARD_LETTERS)) {
    addEventListener(type, onClipboard);
    // Safari otherwise sends these only where the page has a selection or a field.
    addEventListener(`before${type}`, (event) => event.preventDefault());
  }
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
  isOwnCopy = true;
  const isCopied = document.execCommand("copy");
  isOwnCopy = false;
  if (!isCopied) prompt("Copy this:", text);
}

/** Only the page knows whether Esc has ended full screen, so each request goes to the other state. */
async function toggleFullScreen() {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : canvas.requestFullscreen());
  } catch {
    tellPlayer(`${window === top ? "This browser" : "The site around the game"} does not allow full screen.`);
  }
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const windowImports = {
  window_copy(address, length) {
    const text = textAt(address, length);
    (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => copyTheOldWay(text));
  },
  window_ask: (question, length) => reply(prompt(textAt(question, length))),
  window_crashed(text, length) {
    console.error(textAt(text, length));
    showFailure("The game has crashed.", textAt(text, length));
  },
  window_printed_on_key: (key) => printedOnKeys.get(key) ?? 0,
  // In place of gl.js's, which throws on an iPhone, and wherever the browser says no.
  sapp_set_fullscreen: () => void toggleFullScreen(),
};
