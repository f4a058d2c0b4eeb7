// Vectors, quaternions and bounds.

/** @typedef {number[]} Vector */
/** @typedef {number[]} Rotation A unit quaternion, as x, y, z and w. */
/** @typedef {{ centre: Vector, radius: number }} Ball */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The sum of a and a multiple of b. @param {Vector} a @param {Vector} b */
export const plus = (a, b, times = 1) => a.map((value, axis) => value + times * b[axis]);

/** @param {Vector} a @param {number} times */
export const scaled = (a, times) => a.map((value) => value * times);

/** @param {Vector} a @param {Vector} b @param {number} share */
export const between = (a, b, share) => plus(scaled(a, 1 - share), b, share);

/** @param {Vector} a @param {Vector} b */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @param {Rotation} rotation @param {Vector} point */
export const rotated = (rotation, point) => plus(point, cross(rotation, plus(cross(rotation, point), point, rotation[3])), 2);

/** Turns at a steady rate by the shorter way, as glTF does. @param {Rotation} a @param {Rotation} b @param {number} share */
export function slerp(a, b, share) {
  const cosine = a.reduce((sum, value, axis) => sum + value * b[axis], 0);
  const near = cosine < 0 ? scaled(b, -1) : b;
  const angle = Math.acos(Math.min(1, Math.abs(cosine)));
  if (angle < 0.01) return between(a, near, share);
  return scaled(plus(scaled(a, Math.sin(angle * (1 - share))), near, Math.sin(angle * share)), 1 / Math.sin(angle));
}

/** The least and the greatest of each coordinate. @param {Vector[]} points */
export function boundsOf(points) {
  const first = points[0] ?? [0, 0, 0];
  /** @param {(a: number, b: number) => number} pick */
  const corner = (pick) => first.map((start, axis) => points.reduce((best, point) => pick(best, point[axis]), start));
  return { low: corner(Math.min), high: corner(Math.max) };
}

/** @param {Vector[]} points */
export function middleOf(points) {
  const { low, high } = boundsOf(points);
  return between(low, high, 0.5);
}

/** @param {Vector[]} points @param {number} margin @returns {Ball} */
export function ballAround(points, margin, centre = middleOf(points)) {
  const reach = points.reduce((most, point) => Math.max(most, Math.hypot(...plus(point, centre, -1))), 0);
  return { centre, radius: reach + margin };
}
