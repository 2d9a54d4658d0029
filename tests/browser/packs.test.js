// A pack that is dropped on the page is drawn with its own pictures, and is still there after a reload.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { Game } from "./game.js";

/** One pixel of magenta, which nothing of the game's own comes near. */
const MAGENTA = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";

const FILES = {
  "pack.json": JSON.stringify({ name: "Low Tide", nights: ["strand"] }),
  "actors.json": JSON.stringify({ crab: { extends: "ghoul", move: { speed: 0.01 }, look: { sprite: "crab" } } }),
  "sprites/crab.png": Buffer.from(MAGENTA, "base64"),
  "levels/strand.json": JSON.stringify({
    map: Array(5).fill(".".repeat(12)),
    spawners: { surf: [2.5, 2.5] },
    place: [{ actor: "warden", at: [8.5, 2.5] }],
    waves: [{ delay: 0, groups: [{ actor: "crab", from: "surf" }] }],
  }),
};

function zipped() {
  const folder = mkdtempSync(join(tmpdir(), "graveyard-shift-"));
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, "tide", path)), { recursive: true });
    writeFileSync(join(folder, "tide", path), content);
  }
  execFileSync("python3", ["-m", "zipfile", "--create", "tide.zip", "tide"], { cwd: folder });
  const zip = readFileSync(join(folder, "tide.zip"));
  rmSync(folder, { recursive: true });
  return zip;
}

/**
 * Whether some hundreds of the page's pixels are magenta, however dimly lit.
 * @param {Game} game
 */
async function showsCrab(game) {
  const count = async (base64) => {
    const image = await globalThis.createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new globalThis.OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return data.filter((red, at) => at % 4 === 0 && Math.min(red, data[at + 2]) > data[at + 1] + 90).length;
  };
  return (await game.page.evaluate(count, (await game.page.screenshot()).toString("base64"))) > 600;
}

/**
 * From the list of the pack's nights.
 * @param {Game} game
 */
async function playUntilTheCrabShows(game) {
  await game.choose("strand", "briefing");
  await game.choose("Begin", "play");
  let isSeen = false;
  await game.until("the crab's picture", () => isSeen, async () => (isSeen = await showsCrab(game)));
}

test("a dropped zip plays with its own picture, and is listed and continued after a reload", async (t) => {
  const game = await Game.open(t);
  assert.equal(await showsCrab(game), false);
  await game.drop("tide.zip", zipped());
  await game.reach("nights");
  await playUntilTheCrabShows(game);
  await game.until("the night to be saved", ({ tick }) => tick > 150);

  await game.reload();
  await game.choose("Continue", "pause");
  await game.choose("Resume", "play");
  assert.equal(await showsCrab(game), true);

  await game.reload();
  await game.choose("Packs", "packs");
  await game.choose("Play Low Tide", "nights");
});

test("a pack that the browser will not keep says so, and plays", async (t) => {
  const blockDatabases = () => {
    globalThis.indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  };
  const game = await Game.open(t, { script: blockDatabases });
  await game.drop("tide.zip", zipped());
  await game.until("the message", ({ notice }) => /cannot be kept/.test(notice));
  await playUntilTheCrabShows(game);
});
