// The page of a scene.

import { find, makeButton, openPage, part, remember, setPressed } from "./dom.js";
import { explosion } from "./explode.js";
import { layerFigures } from "./layers.js";
import { takingApart } from "./moves.js";
import { loadPicture, Pieces } from "./pieces.js";
import { Player } from "./player.js";
import { FRONT, Stage } from "./stage.js";
import { animation, still } from "./timeline.js";

/** @typedef {{ outlines: import("./layers.js").Outline[], owners: number[][], isFlat: boolean, isCubic: boolean }} Layers */
/**
 * @typedef {import("./pieces.js").Solids & { isAnimated: boolean, total: string, layers: Layers | null, texts: string[] }} Scene
 * `total` follows the number of a solution.
 */

const { isAnimated, total, materials, bodies, frames, layers, texts } = /** @type {Scene} */ (openPage());
const pieces = new Pieces(bodies, materials, await Promise.all(materials.map(loadPicture)));
const [explode, letters, number] = ["explode", "letters", "number"].map((id) => find(id, HTMLInputElement));
let [shown, moment] = [0, still(bodies, [])];
/** @type {ReturnType<typeof explosion> | undefined} */
let exploded;

const stage = new Stage(part("stage"), (renderer) => {
  const slides = moment.placed === frames[shown]?.placed ? frames[shown].slides : [];
  const explodedBy = () => (exploded ??= explosion(bodies, moment, slides, layers ?? { isFlat: false, isCubic: true }));
  const { placed, ball } = explode.valueAsNumber ? explodedBy()(explode.valueAsNumber) : moment;
  return { items: pieces.items(renderer, placed).filter((item) => letters.checked || !item.isLetter), ball };
});

/** @param {import("./timeline.js").Moment} next */
function showMoment(next) {
  [moment, exploded] = [next, undefined];
  stage.redraw();
}

function showLayers() {
  if (!layers || part("layers").hidden) return;
  const copies = pieces.copies(frames[shown].placed);
  part("layers").replaceChildren(...layerFigures(layers.outlines, (index) => {
    const copy = copies[layers.owners[shown][index] - 1];
    return copy?.isShown ? { colour: copy.colour, text: letters.checked ? copy.label : "", group: copy } : {};
  }));
}

function redraw() {
  stage.redraw();
  showLayers();
}

/** @param {boolean} isLayered */
function chooseView(isLayered) {
  [part("layers").hidden, part("stage").hidden] = [!isLayered, isLayered];
  setPressed(part("as-layers"), isLayered);
  setPressed(part("as-solid"), !isLayered);
  showLayers();
}

/** @param {import("./timeline.js").Frame} frame @returns {import("./player.js").Track} */
function movesOf({ placed, slides }) {
  const at = takingApart(bodies, placed, slides);
  /** @param {number} moves */
  const show = (moves) => {
    showMoment(moves ? at(moves) : still(bodies, placed));
    if (moves && stage.renderer) chooseView(false);
    const begun = Math.ceil(moves);
    return begun ? `Move ${begun} of ${slides.length}: ${slides[begun - 1].caption}` : `${slides.length} moves, all straight slides`;
  };
  return { last: slides.length, rate: 0.9, stops: [...slides.keys()], show };
}

function showSolutions() {
  /** @type {Player | undefined} */
  let moves;
  const wanted = () => (Number.parseInt(location.hash.slice(1)) || 1) - 1;
  const first = wanted();
  /** @param {number} index */
  const show = (index) => {
    const { placed, caption, slides } = frames[(shown = index)];
    moves?.pause();
    showMoment(still(bodies, placed));
    part("moves").hidden = !slides.length;
    if (slides.length && moves) moves.load(movesOf(frames[index]));
    else if (slides.length) moves = new Player(movesOf(frames[index]), "move-");
    pieces.list(part("pieces"), placed, redraw);
    showLayers();
    part("steps").textContent = texts[index] ?? "";
    number.valueAsNumber = index + 1;
    remember(() => history.replaceState(null, "", `#${index + 1}`));
    return `${caption ?? index + 1} ${total}`;
  };
  const player = new Player({ last: frames.length - 1, rate: 1.5, show });
  player.jump(first);
  number.max = `${frames.length}`;
  part("numbering").hidden = frames.length < 2;
  number.addEventListener("change", () => player.jump(Math.round(number.valueAsNumber || 1) - 1));
  addEventListener("hashchange", () => player.jump(wanted()));
}

/** A frame with a caption stands until the next. What follows the last of them only closes a film's loop. */
function showAnimation() {
  const at = animation(bodies, frames);
  const stops = frames.flatMap(({ caption, seconds }, index) => (caption ? [{ caption, seconds, until: frames[index + 1].seconds }] : []));
  const buttons = stops.map((stop) => makeButton(() => {
    player.jump(stop.seconds);
    stage.look(FRONT);
  }, stop.caption));
  part("stops").append(...buttons);
  pieces.list(part("pieces"), frames[0].placed, redraw);
  /** @param {number} seconds */
  const show = (seconds) => {
    showMoment(at(seconds));
    const due = stops.findIndex((stop) => seconds <= stop.until);
    buttons.forEach((button, index) => setPressed(button, index === due));
    return seconds < stops[due].seconds ? `Building ${stops[due].caption.toLowerCase()}` : stops[due].caption;
  };
  const player = new Player({ last: stops[stops.length - 1].until, rate: 1, stops: stops.map((stop) => stop.seconds), show });
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.toggle();
}

// Letters would spoil a picture.
letters.checked = !materials.some((material) => material.texture);
part("lettering").hidden = !layers && bodies.every((body) => body.surfaces.every((surface) => !surface.letters.length));
part("words").hidden = !texts.length;
part("views").hidden = !layers || !stage.renderer;
explode.addEventListener("input", () => (stage.renderer && chooseView(false), stage.redraw()));
letters.addEventListener("input", redraw);
part("as-layers").addEventListener("click", () => chooseView(true));
part("as-solid").addEventListener("click", () => chooseView(false));
if (isAnimated) showAnimation();
else showSolutions();
chooseView(Boolean(layers && !stage.renderer));
