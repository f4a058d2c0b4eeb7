// The built-in models, each with a picture of a solution.

import { readdirSync, readFileSync } from "node:fs";
import { PALETTE } from "../../src/view/page/js/dom.js";
import { shadeOf } from "../../src/view/page/js/pieces.js";
import { outlineFinder, pictureOf, squareAt } from "../app/parts/picture.js";

/** @import { Colour } from "../../src/view/page/js/dom.js" */
/** @import { Outline } from "../../src/view/page/js/layers.js" */
/** @import { Module } from "../app/library/module.js" */

const MODELS = new URL("../../models/", import.meta.url);
const HEADINGS = ["Flat puzzles", "Solid puzzles", "Stacks, snakes and matrices"];
/** These lead their groups. */
const FIRST = ["pentominoes-6x10", "calendar", "kanoodle", "hexiamonds", "polyhex-star", "soma", "ball-pyramid", "interlock-4x4x4-3", "bedlam"];

/** @param {string} name */
export const readModel = (name) => readFileSync(new URL(name, MODELS), "utf8");

/** @type {Record<string, string | undefined>} */
const TITLES = { "macmahon": "MacMahon", "one-sided-pentominoes": "One-sided pentominoes", "slothouber-graatsma": "Slothouber-Graatsma" };

/** @param {string} stem */
const titleOf = (stem) => TITLES[stem] ?? stem[0].toUpperCase() + stem.slice(1).replace(/(?<=x\d)-(\d)$/, ", $1 pieces").replaceAll("-", " ").replace(/(?<=\d)x(?=\d)/g, "×");

/** @type {Colour} */
const ZERO_COLOUR = [228, 221, 200];

/** A matrix has no shapes, so it gets a pattern of cells. */
const matrixPicture = () => pictureOf(Array.from({ length: 36 }, (_, index) => [squareAt([index % 6, Math.floor(index / 6), 0]), index % 8 === 3 ? PALETTE[0] : ZERO_COLOUR]), true);

/** @param {Module} module @param {string} name */
function entryOf(module, name) {
  const source = { name, text: readModel(name), problem: 1 };
  const [{ board, puzzle }, { reports, failure }] = [module.call("describe", { source }), module.call("solve", { source, task: "find" })];
  if (failure || !puzzle) throw new Error(`${name}: ${failure?.message}`);
  const [placements, find] = [reports[0].placements ?? [], board ? outlineFinder(board.targetCanvas) : squareAt];
  const cells = placements.flatMap(({ piece, cells }, index) => {
    const own = board?.pieces.find((each) => each.name === piece)?.colour;
    const copy = placements.slice(0, index).filter((other) => other.piece === piece).length;
    const colour = own && !board?.hasMarks ? shadeOf(own, copy) : PALETTE[index % PALETTE.length];
    return cells.map((cell) => /** @type {[Outline | undefined, Colour]} */ ([find(cell), colour]));
  });
  const stem = name.split(".")[0];
  return {
    group: board ? Number(!board.isFlat) : 2,
    rank: FIRST.includes(stem) ? FIRST.indexOf(stem) : FIRST.length,
    name,
    text: source.text,
    title: titleOf(stem),
    description: puzzle.description ?? source.text.split("\n")[0].replace(/^\| */, ""),
    picture: cells.length ? pictureOf(cells, board?.isFlat ?? false) : matrixPicture(),
  };
}

/** @param {Module} module */
export function gallery(module) {
  const entries = readdirSync(MODELS).filter((name) => name.includes(".")).sort().map((name) => entryOf(module, name)).sort((a, b) => a.rank - b.rank);
  return HEADINGS.map((heading, group) => [heading, entries.filter((entry) => entry.group === group)]);
}
