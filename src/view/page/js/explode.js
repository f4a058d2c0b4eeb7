// Parts the pieces of an assembly, on paths on which none passes through another.

import { takingApart } from "./moves.js";
import { middleOf, plus } from "./space.js";
import { cellsOf, still } from "./timeline.js";

/** @typedef {import("./timeline.js").Moment} Moment */
/** @typedef {{ pair: number[], from: number, to: number }} Clash Two pieces overlap between these spreads. */

/** At the most, each piece moves by this many times its distance from the centre. */
const FULL_SPREAD = 2;
/** Cells whose centres are nearer than this overlap. */
const NEAREST = 0.96;
/** Every pair is tried, so a larger assembly is simply spread. */
const MOST_TESTED = 1500;

/** When a moving cube overlaps one at the origin. @param {number[]} start @param {number[]} speed */
function cubesMeet(start, speed) {
  const spans = start.map((at, axis) => [-NEAREST - at, NEAREST - at].map((way) => way / (speed[axis] || 1e-9)));
  return [Math.max(...spans.map((span) => Math.min(...span))), Math.min(...spans.map((span) => Math.max(...span)))];
}

/** Likewise the balls within two cells of any other form. @param {number[]} start @param {number[]} speed @param {number} reach */
function ballsMeet(start, speed, reach) {
  const square = Math.hypot(...speed) ** 2;
  const nearest = -start.reduce((sum, at, axis) => sum + at * speed[axis], 0) / square;
  const half = Math.sqrt((reach ** 2 - Math.hypot(...plus(start, speed, nearest)) ** 2) / square);
  return [nearest - half, nearest + half];
}

/** @param {number[][][]} pieces The centres of their cells. @param {boolean} isCubic */
function clashesOf(pieces, isCubic) {
  /** @type {Clash[]} */
  const clashes = [];
  const [cells, middles] = [pieces.flatMap((own, piece) => own.map((at) => ({ at, piece }))), pieces.map(middleOf)];
  if (cells.length > MOST_TESTED) return clashes;
  const reach = NEAREST * Math.min(...cells.slice(1).map(({ at }) => Math.hypot(...plus(at, cells[0].at, -1))));
  for (const a of cells) {
    for (const b of cells.filter((other) => other.piece < a.piece)) {
      const [start, speed] = [plus(a.at, b.at, -1), plus(middles[a.piece], middles[b.piece], -1)];
      const [from, to] = isCubic ? cubesMeet(start, speed) : ballsMeet(start, speed, reach);
      if (Math.max(from, 0) < Math.min(to, FULL_SPREAD)) clashes.push({ pair: [a.piece, b.piece], from, to });
    }
  }
  return clashes.sort((a, b) => a.from - b.from);
}

/**
 * Pieces move straight away from the centre. If some would clash, flat ones are first lifted over each other, and solid ones
 * follow their slides. Where there are none, the amounts at which they overlap are skipped.
 * @param {import("./timeline.js").Bodies} bodies @param {Moment} moment @param {import("./moves.js").Slide[]} slides
 * @param {{ isFlat: boolean, isCubic: boolean }} grid
 * @returns {(amount: number) => Moment}
 */
export function explosion(bodies, { placed, ball }, slides, { isFlat, isCubic }) {
  const pieces = placed.map((each) => cellsOf(bodies, each));
  const clashes = clashesOf(pieces, isCubic);
  if (clashes.length && slides.length) {
    const at = takingApart(bodies, placed, slides);
    return (amount) => still(bodies, at(amount * slides.length).placed);
  }
  const heights = placed.map(() => 0);
  for (const piece of isFlat ? placed.keys() : []) {
    const taken = clashes.filter(({ pair }) => pair[0] === piece).map(({ pair }) => heights[pair[1]]);
    while (taken.includes(heights[piece])) heights[piece]++;
  }
  const lifting = heights.some(Boolean) ? 0.2 : 0;
  return (amount) => {
    const wanted = (FULL_SPREAD * Math.max(0, amount - lifting)) / (1 - lifting);
    const spread = isFlat ? wanted : clashes.reduce((least, { from, to }) => (from < least && least < to ? to : least), wanted);
    /** @type {import("./timeline.js").Placed[]} */
    const parted = placed.map(([body, rotation, shift], index) => {
      const lifted = plus(shift, [0, 0, heights[index]], Math.min(amount, lifting) * 3);
      return [body, rotation, plus(lifted, plus(middleOf(pieces[index]), ball.centre, -1), spread)];
    });
    return { placed: parted, ball: { centre: ball.centre, radius: Math.max(ball.radius, still(bodies, parted, ball.centre).ball.radius) } };
  };
}
