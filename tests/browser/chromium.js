// Opens pages in the machine's Chromium: the one in the variable CHROMIUM, or else on the path.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

/** Only a failing test ever waits this long, so it can be generous to a busy machine that draws in software. */
export const PATIENCE = 180_000;

const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
if (!executablePath) throw new Error("Install Chromium, or give its path in the variable CHROMIUM.");

const browser = await chromium.launch({
  executablePath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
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
