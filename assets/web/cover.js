// What lies over the canvas until the game draws, and again if it fails.

const [cover, progress, message, details] = ["cover", "progress", "message", "details"].map((id) =>
  document.getElementById(id),
);
let failed = false;

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  if (Number.isFinite(share)) progress.value = share;
}

export function uncover() {
  cover.hidden = !failed;
}

export function hasFailed() {
  return failed;
}

/**
 * The first failure names the trouble; those that follow from it only add their details.
 * @param {string} text
 * @param {string} [moreDetails]
 */
export function showFailure(text, moreDetails) {
  if (!failed) message.textContent = text;
  failed = true;
  if (moreDetails) details.append(`${moreDetails}\n`);
  details.hidden = !details.textContent;
  progress.hidden = true;
  cover.hidden = false;
  if (document.fullscreenElement) document.exitFullscreen();
}
