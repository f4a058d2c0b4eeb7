// How a model's target and pieces look on a board.

import { outlineFinder, pictureOf } from "./picture.js";

/** @import { Colour } from "../../../src/view/page/js/dom.js" */
/** @import { Look, Outline } from "../../../src/view/page/js/layers.js" */
/** @import { Board, Site } from "../library/replies.js" */

/** @param {Board} board @param {Site} site @returns {Look} */
export function siteLook({ pieces, targetColour, optionalColour }, { given, isOptional, name, dot }) {
  if (given !== null) return { colour: pieces[given].colour, text: pieces[given].tag, dot, group: pieces[given] };
  return { colour: isOptional ? optionalColour : targetColour, text: name ?? (isOptional ? "?" : ""), dot, style: isOptional ? "optional" : "" };
}

/** The outline of each cell of the target. @param {Board} board */
export function targetOutlines({ target, targetCanvas }) {
  const find = outlineFinder(targetCanvas);
  return target.map(({ cell }) => /** @type {Outline} */ (find(cell)));
}

/** @param {Board} board */
export function targetPicture(board) {
  const colours = board.target.map((site) => /** @type {Colour} */ (siteLook(board, site).colour));
  return pictureOf(targetOutlines(board).map((outline, index) => [outline, colours[index]]), board.isFlat, 4);
}

/** @param {Board} board */
export function piecePictures({ pieces, pieceCanvas, isFlat }) {
  const find = outlineFinder(pieceCanvas);
  return pieces.map(({ cells, colour }) => pictureOf(cells.map((cell) => [find(cell), colour]), isFlat, 4));
}
