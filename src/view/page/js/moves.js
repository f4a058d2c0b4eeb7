// The moves that take one solution apart, with the camera on the pieces that are still in hand.

import { between, plus } from "./space.js";
import { still } from "./timeline.js";

/** @typedef {{ placed: number[], by: number[], isLeaving: boolean, caption: string }} Slide */
/** @typedef {import("./timeline.js").Placed} Placed */

/** The room round an assembly, in which its pieces can be seen to leave. */
const MARGIN = 1.35;

/** @param {Placed[]} placed @param {Slide} slide @param {number} share @returns {Placed[]} */
const slid = (placed, slide, share) =>
  placed.map((each, index) => (slide.placed.includes(index) ? [each[0], each[1], plus(each[2], slide.by, share)] : each));

/**
 * @param {import("./timeline.js").Bodies} bodies @param {Placed[]} placed @param {Slide[]} slides
 * @returns {(moves: number) => import("./timeline.js").Moment}
 */
export function takingApart(bodies, placed, slides) {
  const least = MARGIN * still(bodies, placed).ball.radius;
  const parts = placed.map(() => 0);
  const moments = [...slides, null].map((slide, number) => {
    const { ball } = still(bodies, placed.filter((_, index) => !slide || parts[index] === parts[slide.placed[0]]));
    const moment = { placed, ball: { centre: ball.centre, radius: Math.max(least, ball.radius) } };
    if (slide) placed = slid(placed, slide, 1);
    for (const index of slide?.isLeaving ? slide.placed : []) parts[index] = number + 1;
    return moment;
  });
  return (moves) => {
    const made = Math.floor(moves);
    if (made >= slides.length) return moments[slides.length];
    const [share, { ball }, { ball: next }] = [moves - made, moments[made], moments[made + 1]];
    // A piece that leaves begins slowly, since it soon goes far.
    const way = slides[made].isLeaving ? share ** 2.5 : share * share * (3 - 2 * share);
    const radius = ball.radius + way * (next.radius - ball.radius);
    return { placed: slid(moments[made].placed, slides[made], way), ball: { centre: between(ball.centre, next.centre, way), radius } };
  };
}
