// Serves dist/ on this machine, as a host would: under a sub-path, and framed by a page of another origin.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";

export const DIST = new URL("../../dist/", import.meta.url);

const SUB_PATH = "/games/html/1234/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * A tall page, so that a key which the game fails to keep would scroll it.
 * @param {string} game
 */
const hostPage = (game) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 3000px">
  <iframe src="${game}" allow="autoplay; fullscreen; gamepad" style="margin: 40px; width: 800px; height: 450px; border: 0">
  </iframe>`;

/** @param {import("node:http").RequestListener} answer */
async function listen(answer) {
  const server = createServer(answer).unref();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return `http://127.0.0.1:${server.address().port}`;
}

const gameOrigin = await listen(async (request, response) => {
  const path = new URL(request.url, gameOrigin).pathname;
  const name = path === SUB_PATH ? "index.html" : basename(path);
  const body = path.startsWith(SUB_PATH) ? await readFile(new URL(name, DIST)).catch(() => null) : null;
  // The wasm goes out with no type of its own, as it does from many a host.
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(body);
});

export const GAME_ADDRESS = gameOrigin + SUB_PATH;

export const HOST_ADDRESS = await listen((_, response) => {
  response.writeHead(200, { "content-type": "text/html" }).end(hostPage(GAME_ADDRESS));
});
