// Downloads, the file dialog, and files dropped on the page.

import { tellPlayer } from "./page.js";
import { NOTHING, bytesAt, reply, textAt } from "./reply.js";

const TOO_LARGE = -2;
const BLOCKED = -3;
const PERHAPS_BLOCKED = -4;

/**
 * Files in the order that they came. `content` is their bytes or the code for why there are none, once that is known.
 * @type {{ file: File, reading?: Promise<unknown>, content?: Uint8Array | number }[]}
 */
const received = [];

/**
 * Kept here because it is in no document, and could otherwise be collected while it is open.
 * @type {HTMLInputElement}
 */
let dialog;

/** @param {Iterable<File>} files */
function receive(files) {
  for (const file of files) received.push({ file });
}

/**
 * A sandboxed frame drops a download with no error. The only sign is that no `navigate` event is sent for it.
 * @param {HTMLAnchorElement} link
 * @returns {number} 0, or the code for what may have become of it.
 */
function download(link) {
  let hasBegun = window === top;
  const begin = () => (hasBegun = true);
  window.navigation?.addEventListener("navigate", begin);
  link.click();
  window.navigation?.removeEventListener("navigate", begin);
  if (hasBegun) return 0;
  return window.navigation?.currentEntry ? BLOCKED : PERHAPS_BLOCKED;
}

// Caught ahead of gl.js, which reads a file of any size and cuts short a name that is not ASCII.
addEventListener(
  "drop",
  (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    receive(event.dataTransfer.files);
  },
  true,
);

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const filesImports = {
  files_download(name, nameLength, bytes, length) {
    const link = document.createElement("a");
    link.download = textAt(name, nameLength);
    link.href = URL.createObjectURL(new Blob([bytesAt(bytes, length)], { type: "application/octet-stream" }));
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return download(link);
  },
  files_pick() {
    dialog = document.createElement("input");
    dialog.type = "file";
    dialog.onchange = () => receive(dialog.files);
    try {
      // The game asks a frame after the click, which is too late for `click()` in Safari.
      dialog.showPicker();
    } catch {
      tellPlayer("The browser would not open its file dialog. Click or tap the button, or drop the file on the game.");
    }
  },
  files_next_name(largest) {
    const next = received[0];
    if (!next) return NOTHING;
    if (next.file.size > largest) {
      next.content = TOO_LARGE;
    } else {
      next.reading ??= next.file.arrayBuffer().then(
        (buffer) => (next.content = new Uint8Array(buffer)),
        () => (next.content = NOTHING),
      );
    }
    return next.content === undefined ? NOTHING : reply(next.file.name);
  },
  files_take_bytes() {
    const { content } = received.shift();
    return typeof content === "number" ? content : reply(content);
  },
};
