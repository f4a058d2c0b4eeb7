// The page of a run of Life.

import { openPage, part } from "./dom.js";
import { Player } from "./player.js";
import { showSlices } from "./slices.js";
import { Stage } from "./stage.js";
import { voxelsOf } from "./voxels.js";

const { cycles } = /** @type {{ cycles: import("./slices.js").Cycle[] }} */ (openPage());
/** @type {import("./renderer.js").Mesh[]} */
const meshes = [];
/** @type {import("./stage.js").Shot | null} */
let shot = null;
let shown = cycles[0];

const stage = new Stage((renderer) => {
  if (shot) return shot;
  const { groups, radius } = voxelsOf(shown);
  const items = [...groups].map(([colour, geometry], index) => {
    meshes[index] = renderer.mesh(geometry, meshes[index]);
    return { mesh: meshes[index], colour };
  });
  shot = { items, ball: { centre: [0, 0, 0], radius: Math.max(4, radius) } };
  return shot;
});

/** @param {number} index */
function showCycle(index) {
  shown = cycles[index];
  shot = null;
  stage.redraw();
  showSlices(shown);
  return `Cycle ${shown.cycle}: ${shown.active} active`;
}

part("section").hidden = !cycles.some(({ slices }) => slices.some((slice) => slice.at.length > 1));
new Player({ last: cycles.length - 1, rate: cycles.length > 30 ? 8 : 1.5, show: showCycle });
