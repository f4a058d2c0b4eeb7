// Each sticker of a test card has four quarters: black, white, its picture's colour and its place's colour.
// So no two stickers are alike, and none is like itself when turned or mirrored.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertRedraws, browser, drawn, paint, press, screenshot, visit } from "./browser.js";

after(() => browser.close());

const CODES = [
  [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0], [255, 0, 255],
  [0, 255, 255], [255, 128, 0], [128, 0, 255], [0, 128, 128], [128, 128, 128],
];
/** Allows for the lighting, and is well below the least difference between two colours. */
const TOLERANCE = 30;

/** For each picture, the quarters of each sticker, all in reading order. */
const cards = CODES.map((code) => CODES.slice(0, 9).map((place) => [[0, 0, 0], [255, 255, 255], code, place]));

function drawCard([index, cards]) {
  const pen = Object.assign(document.createElement("canvas"), { width: 384, height: 384 }).getContext("2d");
  cards[index].forEach((sticker, place) => sticker.forEach((colour, quarter) => {
    pen.fillStyle = `rgb(${colour})`;
    pen.fillRect((place % 3) * 128 + (quarter % 2) * 64, Math.floor(place / 3) * 128 + Math.floor(quarter / 2) * 64, 64, 64);
  }));
  return pen.canvas.toDataURL();
}

/** The colour in the middle of each quarter, within the cube's outline. */
function readCard(view) {
  const { width, height } = view;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(view, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!data[4 * pixel + 3]) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return Array.from({ length: 9 }, (_, place) => [0, 1, 2, 3].map((quarter) => {
    const x = Math.round(left + ((right - left) * (2 * (place % 3) + (quarter % 2) + 0.5)) / 6);
    const y = Math.round(top + ((bottom - top) * (2 * Math.floor(place / 3) + Math.floor(quarter / 2) + 0.5)) / 6);
    return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  }));
}

function matches(seen, card) {
  const expected = card.flat(2);
  return seen.flat(2).every((level, index) => Math.abs(level - expected[index]) <= TOLERANCE);
}

const mirrored = ([a, b, c, d]) => [b, a, d, c];
const turned = ([a, b, c, d]) => [c, a, d, b];

/** The seven wrong ways to stick a sticker. */
function misplaced(sticker) {
  const turns = [sticker, turned(sticker), turned(turned(sticker)), turned(turned(turned(sticker)))];
  return [...turns.slice(1), ...turns.map(mirrored)];
}

const painted = await paint(drawCard, cards);

test("each assembly shows its picture, and would not with one sticker mirrored or turned", () => visit(painted, async (page) => {
  for (const [index, card] of cards.entries()) {
    await page.locator("#stops button").nth(index).click();
    await drawn(page);
    const seen = await page.locator("#view").evaluate(readCard);
    assert.ok(matches(seen, card), `picture ${index} is ${JSON.stringify(seen)}`);
    assert.equal(cards.filter((other) => matches(seen, other)).length, 1);
    card.forEach((sticker, place) => misplaced(sticker).forEach((wrong) => assert.ok(!matches(seen, card.with(place, wrong)))));
  }
}));

test("the animation waits under reduced motion, and plays and scrubs", () => visit(painted, async (page) => {
  assert.equal(await page.textContent("#play"), "Play");
  await assertRedraws(page, () => press(page, "Next"));
  await assertRedraws(page, () => page.press("#position", "PageUp"));
  await screenshot(page, "paint");
  const before = await page.textContent("#status");
  await press(page, "Play");
  await page.locator("#status", { hasNotText: before }).waitFor();
  await press(page, "Pause");
  await page.press("#position", "End");
  assert.equal(await page.textContent("#status"), "Picture 10");
  assert.ok(matches(await press(page, "Front").then(() => drawn(page)).then(() => page.locator("#view").evaluate(readCard)), cards[9]));
  await page.press("#position", "PageDown");
  assert.match(await page.textContent("#status"), /^Building picture (9|10)$/);
}));

test("otherwise it starts by itself", () => visit(painted, async (page) => {
  assert.equal(await page.textContent("#play"), "Pause");
}, { reducedMotion: "no-preference" }));
