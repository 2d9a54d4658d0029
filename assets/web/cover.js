// What lies over the canvas until the game draws, and again if it fails.

import { connectedPads } from "./gamepads.js";

const PARTS = ["cover", "progress", "message", "saved", "reload", "details"];
const [cover, progress, message, saved, reload, details] = PARTS.map((id) => document.getElementById(id));
let failed = false;

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  if (Number.isFinite(share)) progress.value = share;
}

export function uncover() {
  cover.hidden = !failed;
  // For any failure from now on.
  saved.hidden = failed;
}

export function hasFailed() {
  return failed;
}

/** A gamepad cannot press a page's button. One that was held as the game stopped must be let go first. */
function reloadOnPadPress(wasDown = true) {
  const isDown = connectedPads().some((pad) => pad.buttons[0].pressed);
  if (isDown && !wasDown) reload.click();
  else requestAnimationFrame(() => reloadOnPadPress(isDown));
}

/**
 * The first failure names the trouble; those that follow from it only add their details.
 * @param {string} text
 * @param {string} [moreDetails]
 */
export function showFailure(text, moreDetails) {
  if (!failed) {
    message.textContent = text;
    reloadOnPadPress();
  }
  failed = true;
  if (moreDetails) details.append(`${moreDetails}\n`);
  details.hidden = !details.textContent;
  progress.hidden = true;
  cover.hidden = reload.hidden = false;
  reload.focus();
  if (document.fullscreenElement) document.exitFullscreen();
}
