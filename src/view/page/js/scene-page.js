// The page of a scene.

import { find, makeButton, openPage, part, setPressed } from "./dom.js";
import { takingApart } from "./moves.js";
import { loadPicture, Pieces } from "./pieces.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { animation, exploded, still } from "./timeline.js";

/**
 * @typedef {object} Scene
 * @property {boolean} isAnimated
 * @property {string} total What follows the number of a solution.
 * @property {import("./pieces.js").Material[]} materials
 * @property {import("./pieces.js").Body[]} bodies
 * @property {import("./timeline.js").Frame[]} frames
 */

const { isAnimated, total, materials, bodies, frames } = /** @type {Scene} */ (openPage());
const pieces = new Pieces(bodies, materials, await Promise.all(materials.map(loadPicture)));
const [explode, letters] = ["explode", "letters"].map((id) => find(id, HTMLInputElement));
let moment = still(bodies, []);

const stage = new Stage((renderer) => {
  const { placed, ball } = exploded(bodies, moment, 2 * explode.valueAsNumber);
  const items = placed.flatMap(([body, rotation, shift]) => pieces.items(renderer, body).map((item) => ({ ...item, rotation, shift })));
  return { items: items.filter((item) => letters.checked || !item.isLetter), ball };
});

/** @param {import("./timeline.js").Frame} frame @returns {import("./player.js").Track} */
function movesOf({ placed, slides }) {
  const at = takingApart(bodies, placed, slides);
  /** @param {number} moves */
  const show = (moves) => {
    moment = at(moves);
    stage.redraw();
    const begun = Math.ceil(moves);
    return begun ? `Move ${begun} of ${slides.length}: ${slides[begun - 1].caption}` : `${slides.length} moves, all straight slides`;
  };
  return { last: slides.length, rate: 0.9, stops: [...slides.keys()], show };
}

function showSolutions() {
  /** @type {Player | undefined} */
  let moves;
  /** @param {number} index */
  const show = (index) => {
    if (!frames.length) return "No solution";
    const { placed, caption, slides } = frames[index];
    moves?.pause();
    moment = still(bodies, placed);
    part("moves").hidden = !slides.length;
    if (slides.length && moves) moves.load(movesOf(frames[index]));
    else if (slides.length) moves = new Player(movesOf(frames[index]), "move-");
    stage.redraw();
    return `${caption ?? index + 1} ${total}`;
  };
  new Player({ last: Math.max(0, frames.length - 1), rate: 1.5, show });
}

function showAnimation() {
  const at = animation(bodies, frames);
  const stops = frames.filter((frame) => frame.caption);
  const buttons = stops.map((stop) => makeButton(() => player.jump(stop.seconds), stop.caption ?? ""));
  part("stops").append(...buttons);
  /** @param {number} seconds */
  const show = (seconds) => {
    moment = at(seconds);
    stage.redraw();
    const reached = stops.findLastIndex((stop) => stop.seconds <= seconds);
    buttons.forEach((button, index) => setPressed(button, index === reached));
    return [stops[reached]?.caption, `${seconds.toFixed(0)} s`].filter(Boolean).join(" · ");
  };
  const last = frames[frames.length - 1].seconds;
  const player = new Player({ last, rate: 1, stops: stops.map((stop) => stop.seconds), show });
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.toggle();
}

// Letters would spoil a picture.
letters.checked = !materials.some((material) => material.texture);
part("lettering").hidden = bodies.every((body) => body.surfaces.every((surface) => !surface.letters.length));
for (const input of [explode, letters]) input.addEventListener("input", () => stage.redraw());
pieces.list(() => stage.redraw());
if (isAnimated && frames.length) showAnimation();
else showSolutions();
