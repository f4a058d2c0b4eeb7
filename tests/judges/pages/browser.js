// Runs tenfold in a scratch folder, and opens its pages in a Chromium that has no network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "tenfold-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-accelerated-2d-canvas",
    "--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync",
  ],
});

export const tenfold = (...words) => execFileSync(process.env.TENFOLD, words, { cwd: folder, stdio: "pipe", encoding: "utf8" });

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

export const pngBytes = (address) => Buffer.from(address.split(",")[1], "base64");

/** Writes `count` pictures, each of which `draw` returns as a data URL, and paints them on the Soma cube. */
export async function paint(draw, details, count = 10) {
  const page = await browser.newPage();
  const names = [];
  for (let index = 0; index < count; index++) {
    names.push(write(`${index}.png`, pngBytes(await page.evaluate(draw, [index, details]))));
  }
  await page.close();
  tenfold("paint", "soma", "--out", "painted", ...names);
  return "painted/cube.html";
}

/** Opens a page, works it, and fails on any console error or request. */
export async function visit(name, work, { prepare, ...options } = {}) {
  const settings = { viewport: { width: 1200, height: 760 }, reducedMotion: "reduce", offline: true, ...options };
  const page = await browser.newPage(settings);
  // A busy machine must not fail a test.
  page.setDefaultTimeout(120_000);
  const address = pathToFileURL(join(folder, name)).href;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url() === address || request.url().startsWith("data:") || faults.push(request.url()));
  try {
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address);
    await page.locator("#status:not(:empty), #verdict:not(:empty)").first().waitFor();
    return await work(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** A canvas as a data URL, once it has been redrawn. */
export const drawn = (page, id = "view") => page.evaluate(async (id) => {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  return document.getElementById(id).toDataURL();
}, id);

export async function assertRedraws(page, act, id) {
  const before = await drawn(page, id);
  await act();
  assert.ok(await drawn(page, id) !== before, `nothing changed after ${act}`);
}

export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}
