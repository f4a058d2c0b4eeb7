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

/** Tries until `attempt` no longer throws. */
async function retry(attempt) {
  for (const end = Date.now() + PATIENCE; ; await setTimeout(40)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Waits until `read` gives something that matches, or equals, what is wanted. */
export const expect = (read, wanted) => retry(async () => (wanted instanceof RegExp ? assert.match(String(await read()), wanted) : assert.deepEqual(await read(), wanted)));

/** Runs in the page. Gives the middle of the element, and until `window.aim` is aborted lets the mouse reach nothing else. */
function aimAt(selector, name) {
  const wanted = [...document.querySelectorAll(selector)].find((each) => (!name || (each.ariaLabel ?? each.textContent) === name) && each.checkVisibility());
  if (!wanted || document.querySelector(".busy")) return null;
  window.aim = Object.assign(new AbortController(), { isHit: false });
  for (const type of ["pointerdown", "mousedown", "click"]) {
    addEventListener(type, (event) => {
      if (!event.isTrusted) return;
      if (wanted.contains(event.target)) return void (window.aim.isHit = type === "click");
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true, signal: window.aim.signal });
  }
  wanted.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = wanted.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The page may change between any two calls to the browser, so an element is found and measured in one call. */
export class Person {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
  }

  text = (selector) => this.page.evaluate((selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent).join("\n"), selector);
  count = (selector) => this.page.evaluate((selector) => document.querySelectorAll(selector).length, selector);
  sees = (selector, wanted) => expect(() => this.text(selector), wanted);
  source = () => this.text(".cm-line");
  /** Until the page has read, drawn and stored what was done. */
  wait = () => expect(() => this.count(".busy"), 0);
  /** Finds a button by the words on it, or by its label. */
  press = (name) => this.click("button:enabled", name);

  /** Clicks once. If the element has moved from under the mouse, nothing is clicked, and it is aimed at again. */
  click(selector, name) {
    return retry(async () => {
      const point = await this.page.evaluate(aimAt, selector, name);
      assert.ok(point, `there is no ${name ?? selector} to click`);
      await this.page.mouse.click(...point);
      assert.ok(await this.page.evaluate(() => window.aim.abort() ?? window.aim.isHit), `${name ?? selector} is covered, or keeps moving`);
    });
  }

  async field(label) {
    await this.wait();
    return this.page.waitForSelector(`[aria-label="${label}"]`);
  }

  /** The middle of the cell at this position on the board. */
  async middle(index) {
    await this.wait();
    return retry(() => this.page.evaluate((index) => {
      const cell = document.querySelector(`.board [data-index="${index}"]`);
      cell.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = cell.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, index));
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

  async retype(text, selector = ".cm-content") {
    await this.click(selector);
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
    await this.wait();
    if (!(await this.count(".start"))) await this.press("Start");
    await this.choose(write(name, content));
    await this.page.waitForSelector(".editor");
  }

  async solve(task) {
    await this.press("Solve");
    await this.press(task);
    await this.sees("main :is(#found, .fault)", /./);
  }

  figures = async () => (await this.text(".figures dd")).replaceAll(",", "").split("\n");

  /** The exported page in its frame, once that shows something. */
  viewer() {
    return retry(async () => {
      const frame = await (await this.page.$("iframe")).contentFrame();
      assert.ok(await frame.$("#status:not(:empty), #verdict:not(:empty)"), "the viewer is empty");
      return frame;
    });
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
