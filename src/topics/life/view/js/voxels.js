// The live cells of a generation as cubes.

import { addSquare, noGeometry, SQUARE } from "../../../../view/page/js/renderer.js";
import { depthColour } from "./slices.js";
import { ballAround, plus } from "../../../../view/page/js/space.js";

/** The normal, the right and the down of each face of a cube. */
const CUBE_FACES = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => {
  /** @param {number} offset @param {number} length */
  const along = (offset, length) => [0, 1, 2].map((each) => (each === (axis + offset) % 3 ? length : 0));
  return [along(0, sign), along(1, sign), along(2, -1)];
}));
const CUBE_SIDE = 0.86;

/** The page's y runs down, and the view's up. @param {import("./slices.js").Cycle} cycle */
export function voxelsOf({ slices }) {
  const points = slices.flatMap(({ depths, cells }) => depths.flatMap((z) => cells.map(([x, y]) => [x, -y, z])));
  const { centre, radius } = ballAround(points, 0.9);
  /** @type {Map<import("../../../../view/page/js/dom.js").Colour, import("../../../../view/page/js/renderer.js").Geometry>} */
  const groups = new Map();
  for (const point of points) {
    const colour = depthColour(point[2]);
    const geometry = groups.get(colour) ?? noGeometry();
    groups.set(colour, geometry);
    for (const [normal, right, down] of CUBE_FACES) {
      // From the centre, since a far traveller's coordinates do not fit in the card's floats.
      const middle = plus(plus(point, centre, -1), normal, CUBE_SIDE / 2);
      const corners = SQUARE.map(([u, v]) => plus(plus(middle, right, (u - 0.5) * CUBE_SIDE), down, (v - 0.5) * CUBE_SIDE));
      addSquare(geometry, corners, normal);
    }
  }
  return { groups, radius };
}
