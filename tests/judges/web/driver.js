// Opens the built page from disk in the browser that BROWSER names, and works it as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const folder = mkdtempSync(join(tmpdir(), "tenfold-web-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Milliseconds to wait for anything. A busy machine must not fail a test. */
const PATIENCE = 120_000;

export const isFirefox = process.env.BROWSER === "firefox";
export const address = pathToFileURL(process.env.PAGE).href;
export const browser = await puppeteer.launch(isFirefox
  ? { browser: "firefox", timeout: PATIENCE, executablePath: process.env.FIREFOX, extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder, "browser.download.alwaysOpenPanel": false } }
  : { timeout: PATIENCE, executablePath: process.env.CHROMIUM, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-component-update", "--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])] });

export const tenfold = (...words) => execFileSync(process.env.TENFOLD, words, { cwd: folder, stdio: "pipe", encoding: "utf8" });

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Waits until `read` gives something that matches, or equals, what is wanted. */
export async function expect(read, wanted) {
  const check = (value) => (wanted instanceof RegExp ? assert.match(String(value), wanted) : assert.deepEqual(value, wanted));
  for (const end = Date.now() + PATIENCE; ; await setTimeout(40)) {
    try {
      return check(await read());
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Person {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
  }

  text = (selector) => this.page.$$eval(selector, (all) => all.map((each) => each.textContent).join("\n"));
  count = (selector) => this.page.$$eval(selector, (all) => all.length);
  sees = (selector, wanted) => expect(() => this.text(selector), wanted);
  source = () => this.text(".cm-line");
  field = (label) => this.page.waitForSelector(`[aria-label="${label}"]`);

  /** Finds a button by the words on it, or by its label. */
  async press(name, within = this.page) {
    const button = await within.waitForFunction((name) => [...document.querySelectorAll("button:enabled")]
      .find((each) => (each.ariaLabel ?? each.textContent) === name && each.checkVisibility()), { polling: 30 }, name);
    await button.click();
  }

  /** The middle of the cell at this position on the board. */
  async middle(index) {
    await this.page.waitForSelector(".board .cell");
    return this.page.$eval(`.board [data-index="${index}"]`, (cell) => {
      cell.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = cell.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
  }

  async stroke(...indices) {
    await this.page.mouse.move(...await this.middle(indices[0]));
    await this.page.mouse.down();
    for (const index of indices.slice(1)) await this.page.mouse.move(...await this.middle(index));
    await this.page.mouse.up();
  }

  async chord(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  async retype(text) {
    await this.page.click(".cm-content");
    await this.chord("a");
    await this.page.keyboard.type(text);
  }

  /** Once the page would not ask to stay, since its work is stored. */
  async reload() {
    await expect(() => this.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), true);
    await this.page.reload();
  }

  async choose(...paths) {
    await (await this.page.waitForSelector("input[type=file]")).uploadFile(...paths);
  }

  /** Opens a file from the start page. */
  async open(name, content) {
    if (!(await this.count(".start"))) await this.press("Start");
    await this.choose(write(name, content));
    await this.page.waitForSelector(".editor");
  }

  async solve(task) {
    await this.press("Solve");
    await this.press(task);
    await this.page.waitForSelector("#found, .fault", { timeout: 0 });
  }

  figures = async () => (await this.text(".figures dd")).replaceAll(",", "").split("\n");

  /** The exported page in its frame, once that shows something. */
  async viewer() {
    const frame = await (await this.page.waitForSelector("iframe")).contentFrame();
    await frame.waitForSelector("#status:not(:empty), #verdict:not(:empty)");
    return frame;
  }

  async download(button, name) {
    const path = join(folder, name);
    rmSync(path, { force: true });
    await this.press(button);
    await expect(() => existsSync(path) && readFileSync(path).length > 0, true);
    return readFileSync(path);
  }

  async screenshot(name) {
    if (!process.env.SCREENSHOTS || isFirefox) return;
    await setTimeout(700);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `web-${name}.png`) });
  }
}

/** Works the page with an empty store, and fails on any error in it and on any request. */
export async function visit(work, { fragment = "", prepare, viewport = { width: 1360, height: 860 } } = {}) {
  const context = await browser.createBrowserContext(isFirefox ? {} : { downloadBehavior: { policy: "allow", downloadPath: folder } });
  const [page, faults] = [await context.newPage(), []];
  const person = new Person(page);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith(address) || /^(data|blob|about):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.setViewport(viewport);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(address + fragment);
    await page.waitForSelector("header");
    return await work(person);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}
