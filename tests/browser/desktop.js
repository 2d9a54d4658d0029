// The desktop's build, for the tests that set the two builds side by side.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Builds it if need be, runs it in the checkout, and returns what it printed.
 * @param {string[]} command
 */
const build = (...command) => execFileSync("bash", ["build.sh", ...command], { cwd: root, encoding: "utf8", stdio: "pipe" });

/**
 * The quick build, which plays the same bits as a release.
 * @param {string[]} command
 */
export const desktop = (...command) => build("dev", ...command);

/** @param {string[]} command */
export const desktopRelease = (...command) => build("run", ...command);
