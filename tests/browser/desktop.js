// The desktop's release build, for the tests that set the two builds side by side.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Builds it if need be, runs it in the checkout, and returns what it printed.
 * @param {string[]} command
 */
export function desktop(...command) {
  return execFileSync("bash", ["build.sh", "run", ...command], { cwd: root, encoding: "utf8", stdio: "pipe" });
}
