// A running game, seen through the state that it reports. Every wait is for frames or for a state, never for a time,
// so a slow machine only makes a test longer.

import assert from "node:assert/strict";

import { PATIENCE, newPage } from "./pages.js";
import { GAME_ADDRESS } from "./site.js";

/**
 * What `src/app/page_report.rs` sends. Points on screen are in CSS pixels.
 * @typedef {Record<string, any>} State
 * @typedef {[number, number]} Point
 */

export class Game {
  /**
   * @param {import("node:test").TestContext} test
   * @param {object} [how]
   * @param {string} [how.address]
   * @param {import("playwright-core").BrowserContextOptions} [how.device]
   * @param {() => void} [how.script] Runs in the page before the game does.
   */
  static async open(test, { address = GAME_ADDRESS, device, script } = {}) {
    const { page, errors } = await newPage(test, device);
    if (script) await page.addInitScript(script);
    await page.goto(address);
    const game = new Game(page, errors);
    const iframe = await page.$("iframe");
    if (iframe) {
      game.frame = await iframe.contentFrame();
      game.corner = await iframe.boundingBox();
    }
    await game.started();
    return game;
  }

  /**
   * @param {import("playwright-core").Page} page
   * @param {string[]} errors
   */
  constructor(page, errors) {
    this.page = page;
    this.errors = errors;
    this.frame = page.mainFrame();
    this.corner = { x: 0, y: 0 };
    // Playwright catches file dialogs only from a moment after it gets a listener, and a press can come sooner.
    page.on("filechooser", () => {});
  }

  async started() {
    await this.frame.waitForSelector("#progress", { state: "hidden" });
    await this.until("a first frame", (state) => state !== null);
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /**
   * The state once the game has seen all input so far. Any complaint of the page fails the test here.
   * @returns {Promise<State>}
   */
  async state() {
    const state = await this.frame.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return reportedState();
    });
    assert.deepEqual(this.errors, []);
    return state;
  }

  /**
   * @param {string} what
   * @param {(state: State) => unknown} holds
   * @param {(state: State) => unknown} [meanwhile] What the player does each time that it does not hold yet.
   */
  async until(what, holds, meanwhile) {
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      const state = await this.state();
      if (holds(state)) return state;
      assert.ok(Date.now() < deadline, `waited in vain for ${what}: ${JSON.stringify(state)}`);
      await meanwhile?.(state);
    }
  }

  /**
   * A screen ignores presses while it fades in, so `press` is repeated until it takes.
   * @param {string} screen
   * @param {(state: State) => unknown} [press]
   */
  reach(screen, press) {
    return this.until(`the screen "${screen}"`, (state) => state.screen === screen, press);
  }

  /**
   * @param {Point} point In the game's frame.
   * @returns {Point} In the page around it.
   */
  onPage([x, y]) {
    return [x + this.corner.x, y + this.corner.y];
  }

  /**
   * Presses a button by its label until the next screen is up.
   * @param {string} label
   * @param {string} screen
   * @param {(x: number, y: number) => unknown} [press]
   */
  choose(label, screen, press = (x, y) => this.page.mouse.click(x, y)) {
    return this.reach(screen, ({ buttons }) => buttons[label] && press(...this.onPage(buttons[label])));
  }

  /**
   * egui takes a click only where the pointer already was a frame before.
   * @param {Point} point
   */
  async clickAt(point) {
    await this.page.mouse.move(...this.onPage(point));
    await this.state();
    await this.page.mouse.click(...this.onPage(point));
    await this.state();
  }

  /**
   * Presses a button once.
   * @param {string} label
   */
  async click(label) {
    const { buttons } = await this.until(`the button "${label}"`, ({ buttons }) => buttons[label]);
    await this.clickAt(buttons[label]);
  }

  /**
   * @param {() => unknown} ask What the player does to get it.
   * @returns {Promise<string>} The path of the file.
   */
  async download(ask) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    return download.path();
  }

  /**
   * @param {Parameters<import("playwright-core").FileChooser["setFiles"]>[0]} file
   * @param {() => unknown} [ask] What the player does to open the dialog.
   */
  async pickFile(file, ask = () => this.page.keyboard.press("Control+o")) {
    const [dialog] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    await dialog.setFiles(file);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  drop(name, content) {
    const dropInPage = ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    return this.frame.evaluate(dropInPage, [name, Buffer.from(content).toString("base64")]);
  }

  /** @param {(x: number, y: number) => unknown} [press] */
  async beginFirstNight(press) {
    await this.choose("Begin", "briefing", press);
    return this.choose("Begin", "play", press);
  }

  /**
   * Waits until the warden has gone a tile to the left of where he stood in `before`.
   * @param {State} before
   */
  walkedLeftOf(before) {
    return this.until("the warden to walk", ({ warden }) => warden[0] < before.warden[0] - 1);
  }

  /** @param {(target: Point, direction: Point) => unknown} fireAt Aims at the nearest enemy, with the trigger held. */
  kill(fireAt) {
    const aim = ({ aim_at: target, warden_at: warden }) => {
      if (!target) return;
      const angle = Math.atan2(target[1] - warden[1], target[0] - warden[0]);
      return fireAt(this.onPage(target), [Math.cos(angle), Math.sin(angle)]);
    };
    return this.until("a kill", ({ kills }) => kills > 0, aim);
  }

  async killWithMouse() {
    await this.page.mouse.move(...this.onPage((await this.state()).warden_at));
    await this.page.mouse.down();
    await this.kill((target) => this.page.mouse.move(...target));
    await this.page.mouse.up();
  }
}
