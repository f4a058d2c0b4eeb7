// A sheet's verdict, and its tables of transitions and placements.

import { make, PALETTE, part, swatch } from "../../../../view/page/js/dom.js";

/** @typedef {{ row: number, column: number }} Corner */
/** @typedef {Corner & { origin: number[], right: number[], down: number[], normal: number[] }} Face */
/** @typedef {{ from: number, from_edge: string, to: number, to_edge: string, facing: string, reversed: boolean, pair: number }} Transition */
/** @typedef {{ folds: true, box: number[], faces: Face[], transitions: Transition[] }} Folding */
/** @typedef {{ folds: false, squares: Corner[], reason: string }} Misfold */
/**
 * @typedef {object} Sheet
 * @property {string[]} rows
 * @property {number} side The cells along the side of a square.
 * @property {number[][]} corners The row and column of each square's top left cell, from 1.
 * @property {number} root The square that stays still.
 * @property {[from: number, side: number, to: number, bends: boolean][]} hinges
 * @property {Folding | Misfold} verdict
 */

const MOST_ROWS = 1000;

/** A to Z, then AA and so on, as in the terminal. @param {number} index @returns {string} */
export const squareName = (index) => (index < 26 ? "" : squareName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** @param {number} pair */
export const pairName = (pair) => squareName(pair).toLowerCase();

/** @param {number} pair */
export const pairColour = (pair) => PALETTE[pair % PALETTE.length];

/** @param {number[]} vector */
const axisName = (vector) => vector.map((value, axis) => (value ? (value > 0 ? "+" : "−") + "xyz"[axis] : "")).join("");

/** @param {string} id @param {string[]} heading @param {(Node | string)[][]} rows */
function fillTable(id, heading, rows) {
  const lines = rows.slice(0, MOST_ROWS).map((row) => make("tr", ...row.map((entry) => make("td", entry))));
  const caption = rows.length > MOST_ROWS ? [make("caption", `The first ${MOST_ROWS} of ${rows.length}`)] : [];
  part(id).replaceChildren(...caption, make("thead", make("tr", ...heading.map((name) => make("th", name)))), make("tbody", ...lines));
}

/** @param {Sheet | undefined} sheet */
export function showVerdict(sheet) {
  part("tables").hidden = !sheet?.verdict.folds;
  if (!sheet) {
    part("verdict").textContent = "Paint six joined squares, or choose a net.";
    return;
  }
  const { verdict, corners } = sheet;
  if (!verdict.folds) {
    const names = verdict.squares.map(({ row, column }) => squareName(corners.findIndex((at) => at[0] === row && at[1] === column)));
    part("verdict").textContent = `Does not fold at ${names.join(" and ")}. In this drawing, ${verdict.reason}.`;
    return;
  }
  const isCube = verdict.box.every((side) => side === verdict.box[0]);
  part("verdict").textContent = `Folds into ${isCube ? "a cube" : `the box ${verdict.box.join(" × ")}`}.`;
  fillTable("transitions", ["Pair", "Leaving", "Entering", "Facing", "Order"], verdict.transitions.map((step) => [
    swatch(pairName(step.pair), pairColour(step.pair)),
    `${squareName(step.from)} ${step.from_edge}`,
    `${squareName(step.to)} ${step.to_edge}`,
    step.facing,
    step.reversed ? "reversed" : "same",
  ]));
  fillTable("placements", ["Square", "Row", "Column", "Origin", "Right", "Down", "Normal"], verdict.faces.map((face, index) => [
    squareName(index), `${face.row}`, `${face.column}`, face.origin.join(", "), ...[face.right, face.down, face.normal].map(axisName),
  ]));
}
