// Cells drawn layer by layer in SVG, which needs no WebGL.

import { css, inkOn, make } from "./dom.js";
import { boundsOf, plus } from "./space.js";

/** @typedef {{ cell: number[], layer: number, at: number[], corners: number[][] }} Outline A ball has no corners. */
/**
 * @typedef {object} Look
 * @property {import("./dom.js").Colour} [colour]
 * @property {import("./dom.js").Colour | null} [dot]
 * @property {string | null} [text]
 * @property {string} [style] Its classes.
 * @property {unknown} [group] A bold line goes round the cells that share one.
 */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function figurePart(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** The edges that have a group on one side only. @param {[Outline, Look][]} cells */
function borders(cells) {
  /** @type {Map<string, { group: unknown, path: string }>} */
  const edges = new Map();
  for (const [{ at, corners }, { group }] of cells.filter(([, look]) => look.group !== undefined)) {
    corners.forEach((corner, index) => {
      const [from, to] = [corner, corners[(index + 1) % corners.length]].map((end) => plus(at, end));
      const middle = plus(from, to).map((sum) => Math.round(sum * 7 + 0.25)).join();
      if (edges.get(middle)?.group === group) edges.delete(middle);
      else edges.set(middle, { group, path: `M${from}L${to}` });
    });
  }
  return figurePart("path", { class: "border", d: [...edges.values()].map((edge) => edge.path).join("") });
}

/** @param {Outline} outline @param {Look} look @param {number} index */
function cellFigure({ at, corners }, { colour, dot, text, style = "" }, index) {
  const shape = corners.length ? figurePart("polygon", { points: corners.join(" ") }) : figurePart("circle", { r: 0.48 });
  const cell = figurePart("g", { class: `cell ${style}`, transform: `translate(${at})`, "data-index": index }, shape);
  if (colour) Object.assign(cell.style, { fill: css(colour), color: css(inkOn(dot ?? colour)) });
  if (dot) cell.append(figurePart("circle", { class: "dot", r: 0.27, fill: css(dot) }));
  if (text) cell.append(figurePart("text", { "font-size": Math.min(0.42, 1.05 / text.length) }, text));
  return cell;
}

/**
 * A figure for each layer, all to one scale. A cell's element has its position among the outlines as `data-index`.
 * @param {Outline[]} outlines @param {(index: number) => Look} lookOf
 */
export function layerFigures(outlines, lookOf) {
  const shared = boundsOf(outlines.flatMap(({ at, corners }) => corners.map((corner) => plus(at, corner))));
  const layers = [...new Set(outlines.map((outline) => outline.layer))].sort((a, b) => a - b);
  return layers.map((layer, number) => {
    const own = outlines.flatMap((outline, index) => (outline.layer === layer ? [/** @type {const} */ ([outline, lookOf(index), index])] : []));
    // Layers of balls lie askew, so each has a frame of its own.
    const { low, high } = outlines[0].corners.length ? shared : boundsOf(own.flatMap(([{ at }]) => [-0.5, 0.5].map((way) => plus(at, [way, way]))));
    const [width, height] = plus(plus(high, low, -1), [0.2, 0.2]);
    const drawing = figurePart("svg", { viewBox: `${low[0] - 0.1} ${low[1] - 0.1} ${width} ${height}` });
    drawing.append(...own.map((cell) => cellFigure(...cell)), borders(own.map(([outline, look]) => [outline, look])));
    const figure = make("figure", drawing, ...(layers.length > 1 ? [make("figcaption", `Layer ${number + 1}`)] : []));
    figure.style.setProperty("--across", String(width));
    return figure;
  });
}
