// Chooses among the library's ways to place a piece, by the cell that is pointed at.

import { middleOf, plus } from "../../../src/view/page/js/space.js";

/** @import { Cell, Placed } from "../library/replies.js" */
/** @typedef {Placed & { pose: number, keys: string[] }} Way Its keys name its cells, from the middle outward. */

/** @param {Cell} a @param {Cell} b */
const byPosition = (a, b) => plus(a, b, -1).find(Boolean) ?? 0;

/** Ways that differ only by a shift share a pose. @param {Placed[]} ways @returns {Way[]} */
export function posed(ways) {
  const poses = new Map();
  return ways.map(({ piece, cells }) => {
    const [sorted, middle] = [cells.toSorted(byPosition), middleOf(cells)];
    const shape = sorted.map((cell) => plus(cell, sorted[0], -1)).join();
    if (!poses.has(shape)) poses.set(shape, poses.size);
    const reach = (/** @type {Cell} */ cell) => Math.hypot(...plus(cell, middle, -1));
    return { piece, cells, pose: poses.get(shape), keys: sorted.sort((a, b) => reach(a) - reach(b)).map(String) };
  });
}

/** The way that has the cell nearest its middle, in this pose or else the next that fits. @param {Way[]} ways @param {Cell} cell @param {number} pose */
export function wayAt(ways, cell, pose) {
  const key = cell.join();
  const rank = (/** @type {Way} */ way) => [Number(way.pose < pose), way.pose, way.keys.indexOf(key)];
  return ways.filter((way) => way.keys.includes(key)).sort((a, b) => byPosition(rank(a), rank(b))).at(0);
}
