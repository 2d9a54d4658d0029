// Pages for tests.

import { after } from "node:test";

import { browser } from "./chromium.js";

/** Only a failing test ever waits this long, so it can be generous to a busy machine that draws in software. */
export const PATIENCE = 180_000;

after(() => browser.close());

/**
 * A page with storage of its own, closed when the test ends, and all that it has complained of.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(test, options) {
  const context = await browser.newContext({ viewport: { width: 800, height: 450 }, ...options });
  test.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    // WebGL reports its errors as warnings.
    if (message.type() === "error" || /INVALID_/.test(message.text())) errors.push(message.text());
  });
  return { page, errors };
}
