// The page of a net.

import { find, openPage, part } from "../../../../view/page/js/dom.js";
import { NetDrawing } from "./net-drawing.js";
import { folded } from "./net-hinges.js";
import { offerGrid, offerNets } from "./net-picker.js";
import { showVerdict } from "./net-tables.js";
import { Player } from "../../../../view/page/js/player.js";
import { Stage } from "../../../../view/page/js/stage.js";

/** @typedef {import("./net-tables.js").Sheet} Sheet */
/** @typedef {{ steps: import("./net-drawing.js").Step[], password: number, isCut: boolean }} Walk */
/** @typedef {{ own: Sheet, walk: Walk | null, flatPassword: number | null, hexominoes: Sheet[], cubeNets: [string, number][] }} Nets */

const { own, walk, flatPassword, hexominoes, cubeNets } = /** @type {Nets} */ (openPage());
const flat = find("flat", HTMLCanvasElement);
const fold = find("fold", HTMLInputElement);
let drawing = new NetDrawing(own);
let isTextureStale = true;
/** @type {import("../../../../view/page/js/renderer.js").Item | undefined} */
let paper;

const stage = new Stage(part("stage"), (renderer) => {
  if (flat.hidden) return { items: [], ball: { centre: [0, 0, 0], radius: 1 } };
  const { geometry, ball } = folded(drawing, fold.valueAsNumber);
  const texture = isTextureStale ? renderer.texture(flat, paper?.texture) : paper?.texture;
  isTextureStale = false;
  paper = { mesh: renderer.mesh(geometry, paper?.mesh), texture, colour: [188, 182, 166] };
  return { items: [paper], ball };
});

/** @param {Walk["steps"]} steps */
function drawNet(steps, jumps = false) {
  drawing.draw(flat, steps, jumps);
  isTextureStale = true;
  stage.redraw();
}

/** @param {Walk} walk */
function playWalk({ steps, password, isCut }) {
  const last = steps.length - 1;
  const where = own.verdict.folds ? `${password} when folded, and ` : "";
  const cut = isCut ? " The walk is too long to show whole, so it jumps to its end." : "";
  part("walk-note").textContent = `The password is ${where}${flatPassword} on the flat map. A numbered ring marks both ends of each wrap.${cut}`;
  /** @param {number} index */
  const show = (index) => {
    const [row, column, facing, wraps] = steps[index];
    drawNet(steps.slice(0, index + 1), isCut && index === last);
    return `${wraps ? "Wraps to row" : "Row"} ${row}, column ${column}, facing ${["right", "down", "left", "up"][facing]}`;
  };
  return new Player({ last, rate: Math.max(5, last / 60), show });
}

/** @param {Sheet | undefined} sheet There is none while the painted squares make no net. */
function choose(sheet) {
  if (sheet && sheet !== drawing.sheet) drawing = new NetDrawing(sheet);
  flat.hidden = !sheet;
  markChosen(sheet);
  showVerdict(sheet);
  player?.pause();
  part("walker").hidden = !player || sheet !== own;
  if (player && sheet === own) player.go(player.track.last);
  else drawNet([]);
}

/** Keeps the middle of what is in view. @param {number} zoom */
function magnify(zoom) {
  const box = /** @type {HTMLElement} */ (flat.parentElement);
  const [x, y] = [(box.scrollLeft + box.clientWidth / 2) / box.scrollWidth, (box.scrollTop + box.clientHeight / 2) / box.scrollHeight];
  flat.style.setProperty("--zoom", String(zoom));
  box.scrollTo(x * box.scrollWidth - box.clientWidth / 2, y * box.scrollHeight - box.clientHeight / 2);
}

const player = walk && playWalk(walk);
const markChosen = offerNets(own, cubeNets.map(([family, index]) => [family, hexominoes[index]]), (sheet) => {
  clearGrid();
  choose(sheet);
});
const clearGrid = offerGrid(hexominoes, choose);
part("magnify").addEventListener("input", () => magnify(find("magnify", HTMLInputElement).valueAsNumber));
fold.addEventListener("input", () => stage.redraw());
choose(own);
