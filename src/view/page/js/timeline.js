// Where the bodies are at a moment, and how much room the camera gives them.

import { ballAround, between, plus, rotated, slerp } from "./space.js";

/** @typedef {[body: number, rotation: number[], shift: number[]]} Placed */
/** @typedef {{ placed: Placed[], seconds: number, caption: string | null, slides: import("./moves.js").Slide[] }} Frame */
/** @typedef {{ placed: Placed[], ball: import("./space.js").Ball }} Moment */
/** @typedef {import("./pieces.js").Body[]} Bodies */

/** From the centre of a cell to its corners. */
const CELL_REACH = 0.87;

/** @param {Bodies} bodies @param {Placed} placed */
export const cellsOf = (bodies, [body, rotation, shift]) => bodies[body].centres.map((centre) => plus(rotated(rotation, centre), shift));

/** @param {Bodies} bodies @param {Placed[]} placed @param {number[]} [centre] @returns {Moment} */
export function still(bodies, placed, centre) {
  return { placed, ball: ballAround(placed.flatMap((each) => cellsOf(bodies, each)), CELL_REACH, centre) };
}

/** @param {Bodies} bodies @param {Frame[]} frames @returns {(seconds: number) => Moment} */
export function animation(bodies, frames) {
  const { centre } = still(bodies, frames[0].placed).ball;
  const needed = frames.map((frame) => still(bodies, frame.placed, centre).ball.radius);
  // Between two captions the camera draws back once and returns once, instead of following every move.
  const [rising, falling] = [[...needed], [...needed]];
  for (let ahead = 1, back = frames.length - 2; back >= 0; ahead++, back--) {
    if (!frames[ahead].caption) rising[ahead] = Math.max(rising[ahead], rising[ahead - 1]);
    if (!frames[back].caption) falling[back] = Math.max(falling[back], falling[back + 1]);
  }
  const radii = rising.map((radius, index) => Math.min(radius, falling[index]));
  return (seconds) => {
    const from = Math.max(0, frames.findLastIndex((frame) => frame.seconds <= seconds));
    const to = Math.min(from + 1, frames.length - 1);
    const length = frames[to].seconds - frames[from].seconds;
    const share = length > 0 ? Math.max(0, seconds - frames[from].seconds) / length : 0;
    /** @type {Placed[]} */
    const placed = frames[from].placed.map(([body, rotation, shift], index) => {
      const [, nextRotation, nextShift] = frames[to].placed[index];
      return [body, slerp(rotation, nextRotation, share), between(shift, nextShift, share)];
    });
    return { placed, ball: { centre, radius: radii[from] + share * (radii[to] - radii[from]) } };
  };
}
