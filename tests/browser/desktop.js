// The desktop's build, for the tests that set the two builds side by side.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs a program in the checkout, and returns what it printed.
 * @param {string} program
 * @param {string[]} command
 */
const run = (program, ...command) => execFileSync(program, command, { cwd: root, encoding: "utf8", stdio: "pipe" });

/**
 * The build that the Rust tests run, which plays the same bits as a release. That of `build.sh dev` would take minutes
 * more, since without the tests' crates the rest have other features.
 * @param {string[]} command
 */
export const desktop = (...command) => run(desktopProgram(), ...command);

export function desktopProgram() {
  const messages = run("bash", "build.sh", "test", "--test=game", "--no-run", "--message-format=json");
  const built = messages.trim().split("\n").map((line) => JSON.parse(line));
  return built.find(({ target }) => target?.kind.includes("bin")).executable;
}

/** @param {string[]} command */
export const desktopRelease = (...command) => run("bash", "build.sh", "run", ...command);
