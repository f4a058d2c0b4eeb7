// The page of a run of Life.

import { make, openPage, part, swatch } from "../../../../view/page/js/dom.js";
import { drawAxes } from "./axes.js";
import { Player } from "../../../../view/page/js/player.js";
import { depthColour, showSlices } from "./slices.js";
import { Stage } from "../../../../view/page/js/stage.js";
import { voxelsOf } from "./voxels.js";

const { cycles } = /** @type {{ cycles: import("./slices.js").Cycle[] }} */ (openPage());
/** @type {import("../../../../view/page/js/renderer.js").Mesh[]} */
const meshes = [];
/** @type {import("../../../../view/page/js/stage.js").Shot | null} */
let shot = null;
let shown = cycles[0];

const axes = Object.assign(make("canvas"), { id: "axes", role: "img", ariaLabel: "The axes x, y and z" });
const stage = new Stage(part("stage"), (renderer) => {
  drawAxes(axes, stage.camera);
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
  const depths = [...new Set(shown.slices.flatMap((slice) => slice.depths.map(Math.abs)))].sort((a, b) => a - b);
  part("key").replaceChildren(...depths.map((z) => swatch(z ? `z = ±${z}` : "z = 0", depthColour(z))));
  return `Cycle ${shown.cycle}: ${shown.active} active`;
}

part("stage").append(axes);
part("section").hidden = !cycles.some(({ slices }) => slices.some((slice) => slice.at.length > 1));
new Player({ last: cycles.length - 1, rate: cycles.length > 30 ? 8 : 1.5, show: showCycle });
