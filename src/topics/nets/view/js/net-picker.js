// Choosing a sheet: the file's own, one of the eleven nets, or six painted squares.

import { make, makeButton, part, setPressed } from "../../../../view/page/js/dom.js";
import { boundsOf, plus } from "../../../../view/page/js/space.js";

/** @typedef {import("./net-tables.js").Sheet} Sheet */

const GRID_SIDE = 6;

/** The same for a shape wherever it lies. @param {number[][]} corners In reading order. */
const shapeKey = (corners) => corners.map((corner) => plus(corner, boundsOf(corners).low, -1)).join(" ");

/** @param {Sheet} sheet */
function miniature({ corners }) {
  const squares = corners.map(([row, column]) => {
    const square = make("i");
    square.style.gridArea = `${row} / ${column}`;
    return square;
  });
  return Object.assign(make("span", ...squares), { className: "mini" });
}

/**
 * Returns a function that marks the chosen sheet's button.
 * @param {Sheet} own @param {[string, Sheet][]} nets @param {(sheet: Sheet) => void} choose
 */
export function offerNets(own, nets, choose) {
  const buttons = new Map(nets.map(([family, sheet], index) => {
    const button = makeButton(() => choose(sheet), miniature(sheet), family);
    button.setAttribute("aria-label", `Net ${index + 1}, family ${family}`);
    return [sheet, button];
  }));
  buttons.set(own, makeButton(() => choose(own), make("span"), "Your map", make("span")));
  part("nets").append(...buttons.values());
  return (/** @type {Sheet | undefined} */ chosen) => buttons.forEach((button, sheet) => setPressed(button, sheet === chosen));
}

/** Returns a function that clears the grid. @param {Sheet[]} hexominoes @param {(sheet: Sheet | undefined) => void} choose */
export function offerGrid(hexominoes, choose) {
  const sheets = new Map(hexominoes.map((sheet) => [shapeKey(sheet.corners), sheet]));
  const cells = Array.from({ length: GRID_SIDE ** 2 }, (_, index) => [Math.floor(index / GRID_SIDE) + 1, (index % GRID_SIDE) + 1]);
  /** @type {Set<number[]>} */
  const painted = new Set();
  const buttons = cells.map((cell, index) => {
    const button = makeButton(() => {
      if (!painted.delete(cell)) painted.add(cell);
      choose(judge());
    });
    button.setAttribute("aria-label", `Row ${cell[0]}, column ${cell[1]}`);
    button.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -GRID_SIDE, ArrowDown: GRID_SIDE }[event.key];
      if (!step) return;
      event.preventDefault();
      buttons[index + step]?.focus();
    });
    return button;
  });

  function judge() {
    buttons.forEach((button, index) => setPressed(button, painted.has(cells[index])));
    const sheet = sheets.get(shapeKey(cells.filter((cell) => painted.has(cell))));
    let text = `${painted.size} of 6 squares`;
    if (sheet) text = sheet.verdict.folds ? "They fold." : "They do not fold.";
    else if (painted.size === 6) text = "They are not all joined.";
    part("painted").textContent = text;
    return sheet;
  }

  function clear() {
    painted.clear();
    return judge();
  }

  part("grid").append(...buttons);
  part("clear").addEventListener("click", () => painted.size && choose(clear()));
  clear();
  return clear;
}
