// The slices of a generation, each under its coordinates.

import { css, make, PALETTE, part, penFor } from "../../../../view/page/js/dom.js";
import { boundsOf, plus } from "../../../../view/page/js/space.js";

/** @typedef {{ at: number[], copies: string, cells: number[][], depths: number[] }} Slice */
/** @typedef {{ cycle: string, active: string, omitted: string, slices: Slice[] }} Cycle */

/** A slice has one colour in both views. @param {number} z */
export const depthColour = (z) => PALETTE[Math.abs(z) % PALETTE.length];

/** @param {Slice} slice */
function sliceName({ at, copies }) {
  const used = at.findLastIndex((coordinate) => coordinate !== 0) + 1;
  const place = at.length <= 2
    ? at.map((coordinate, axis) => `${"zw"[axis]} = ${coordinate}`).join(", ") || "The plane"
    : `(${(at.length > used + 4 ? [...at.slice(0, used), "0, …, 0"] : at).join(", ")})`;
  return copies === "1" ? place : `${place}: one of ${copies}`;
}

/** @param {Slice} slice @param {number[]} low @param {number[]} size @param {number} pixels */
function sliceFigure(slice, low, [width, height], pixels) {
  const unit = pixels / Math.max(width, height);
  const pen = penFor(make("canvas"), pixels, height * unit);
  const gap = unit >= 6 ? unit / 10 : 0;
  /** @param {number} x @param {number} y */
  const fill = (x, y) => pen.fillRect(x * unit + gap / 2, y * unit + gap / 2, Math.max(1, unit - gap), Math.max(1, unit - gap));
  pen.fillStyle = "rgb(128 134 148 / 14%)";
  for (let cell = 0; gap && cell < width * height; cell++) fill(cell % width, Math.floor(cell / width));
  pen.fillStyle = css(depthColour(slice.at[0] ?? 0));
  for (const [x, y] of slice.cells) fill(x - low[0], y - low[1]);
  pen.canvas.setAttribute("role", "img");
  pen.canvas.setAttribute("aria-label", `${slice.cells.length} live`);
  return make("figure", pen.canvas, make("figcaption", sliceName(slice)));
}

/** @param {Cycle} cycle */
export function showSlices({ slices, omitted }) {
  const { low, high } = boundsOf(slices.flatMap((slice) => slice.cells));
  const size = plus(plus(high, low, -1), [1, 1, 1]);
  part("slices").replaceChildren(...slices.map((slice) => sliceFigure(slice, low, size, slices.length > 1 ? 260 : 840)));
  part("copies").hidden = slices.every((slice) => slice.copies === "1");
  const extent = slices.length ? `Across: x = ${low[0]} to ${high[0]}. Down: y = ${low[1]} to ${high[1]}.` : "There are none to show.";
  part("extent").textContent = omitted === "0" ? extent : `${extent} Slices not shown in either view: ${omitted}.`;
}
