// A small picture of some cells, as the address of an image. It holds nothing but numbers.

import { css } from "../../../src/view/page/js/dom.js";
import { between, boundsOf, plus } from "../../../src/view/page/js/space.js";

/** @import { Colour } from "../../../src/view/page/js/dom.js" */
/** @import { Outline } from "../../../src/view/page/js/layers.js" */
/** @typedef {{ points: number[][], colour: number[], isBall?: boolean }} Patch */

/** From one layer of prisms to the one behind it. */
const DEPTH = [0.42, -0.34];

const CORNERS = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

/** The outline of a square or a cube, where the library gives no board. @param {number[]} cell @returns {Outline} */
export const squareAt = (cell) => ({ cell, layer: cell[2] ?? 0, at: cell.slice(0, 2), corners: CORNERS });

/** Returns a function that finds the outline of a cell. @param {Outline[]} outlines */
export function outlineFinder(outlines) {
  const found = new Map(outlines.map((outline) => [outline.cell.join(), outline]));
  return (/** @type {number[]} */ cell) => found.get(cell.join());
}

/** From the farthest to the nearest. @param {[Outline, Colour][]} cells @param {boolean} isFlat @returns {Patch[]} */
function patchesOf(cells, isFlat) {
  if (!cells[0]?.[0].corners.length) {
    const isOneLayer = cells.every(([{ layer }]) => layer === cells[0][0].layer);
    return cells.toSorted(([a], [b]) => a.layer - b.layer || a.at[1] - b.at[1]).map(([{ at: [x, y], layer }, colour]) => {
      const middle = isOneLayer ? [x, y] : [0.94 * x - 0.34 * y, 0.15 * x + 0.42 * y - 0.66 * layer];
      return { points: [plus(middle, [-0.5, -0.5]), plus(middle, [0.5, 0.5])], colour, isBall: true };
    });
  }
  const patches = cells.flatMap(([{ at, layer, corners }, colour]) => {
    const front = corners.map((corner) => plus(plus(at, corner), DEPTH, layer));
    const sides = front.flatMap((from, index) => {
      const [to, outward] = [front[(index + 1) % front.length], plus(corners[index], corners[(index + 1) % front.length])];
      const shaded = outward[1] < -Math.abs(outward[0]) ? between(colour, [255, 255, 255], 0.3) : between(colour, [0, 0, 0], 0.25);
      const patch = { points: [from, to, plus(to, DEPTH), plus(from, DEPTH)], colour: shaded, order: [-layer, 0, at[0] - at[1]] };
      return !isFlat && outward[0] * DEPTH[0] + outward[1] * DEPTH[1] > 0 ? [patch] : [];
    });
    return [...sides, { points: front, colour, order: [-layer, 1, 0] }];
  });
  return patches.sort((a, b) => plus(a.order, b.order, -1).find(Boolean) ?? 0);
}

/** @param {[Outline | undefined, Colour][]} cells @param {boolean} isFlat @param {number} least The fewest cells across. */
export function pictureOf(cells, isFlat, least = 0) {
  const patches = patchesOf(cells.flatMap(([outline, colour]) => (outline ? [[outline, colour]] : [])), isFlat);
  const { low, high } = boundsOf(patches.flatMap((patch) => patch.points));
  const size = [0, 1].map((axis) => Math.max(least, high[axis] - low[axis]) + 0.1);
  const short = (/** @type {number[]} */ point) => point.slice(0, 2).map((along) => Math.round(along * 50));
  const shapes = patches.map(({ points, colour, isBall }) => {
    const [x, y] = short(between(points[0], points[1], 0.5));
    const shape = isBall ? `circle cx='${x}' cy='${y}' r='25'` : `path d='M${points.map(short).join(" ")}z'`;
    return `<${shape} fill='${css(/** @type {Colour} */ (colour.map(Math.round)))}'/>`;
  });
  const box = [short(plus(between(low, high, 0.5), size, -0.5)), short(size)];
  return `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='${box}' stroke='rgb(20 24 32/.4)' stroke-width='1.6'>${shapes.join("")}</svg>`;
}
