// The flat net and the walker's trail. The solid view wears the same drawing.

import { css, inkOn, make, penFor } from "../../../../view/page/js/dom.js";
import { pairColour, pairName, squareName } from "./net-tables.js";
import { boundsOf, clamp } from "../../../../view/page/js/space.js";

/** @typedef {import("./net-tables.js").Sheet} Sheet */
/** @typedef {[row: number, column: number, facing: number, wraps: boolean]} Step */

/** The least and the most pixels along a net. Between them, a cell has 12. */
const NET_PIXELS = [1400, 2400];
const EDGES = ["right", "bottom", "left", "top"];
const [PAPER, CHEQUER, FAULT, WALL, NAME, TRAIL] = ["#fdfbf4", "#f1ede0", "#f2b48c", "#3a4150", "#8d8674", "#7a2fbf"];

export class NetDrawing {
  /** @param {Sheet} sheet */
  constructor(sheet) {
    const { low, high } = boundsOf(sheet.corners);
    this.sheet = sheet;
    this.low = low;
    /** Across and down, in cells. */
    this.size = [1, 0].map((axis) => high[axis] - low[axis] + sheet.side);
    this.cell = clamp(12, NET_PIXELS[0] / Math.max(...this.size), NET_PIXELS[1] / Math.max(...this.size));
    this.square = this.cell * sheet.side;
    this.paper = penFor(make("canvas"), this.size[0] * this.cell, this.size[1] * this.cell);
    this.drawFloor();
    sheet.corners.forEach((corner, index) => this.drawSquare(corner, index));
  }

  /** The pixel at a cell's top left corner, or a number of cells on along its diagonal. @param {number[]} cell */
  at([row, column], inset = 0) {
    return /** @type {[number, number]} */ ([column - this.low[1], row - this.low[0]].map((cells) => (cells + inset) * this.cell));
  }

  drawFloor() {
    const { paper, cell, square, sheet: { rows, corners, side, verdict } } = this;
    paper.fillStyle = PAPER;
    for (const corner of corners) paper.fillRect(...this.at(corner), square, square);
    rows.forEach((line, row) => [...line].forEach((tile, column) => {
      const isChequered = tile === "." && side > 1 && cell > 4 && (row + column) % 2;
      if (tile !== "#" && !isChequered) return;
      const inset = isChequered ? 0 : 0.16;
      paper.fillStyle = isChequered ? CHEQUER : WALL;
      paper.fillRect(...this.at([row + 1, column + 1], inset), cell * (1 - 2 * inset), cell * (1 - 2 * inset));
    }));
    paper.fillStyle = `${FAULT}c0`;
    for (const { row, column } of verdict.folds ? [] : verdict.squares) paper.fillRect(...this.at([row, column]), square, square);
  }

  /** @param {number[]} corner @param {number} index */
  drawSquare(corner, index) {
    const { paper, square } = this;
    Object.assign(paper, { strokeStyle: WALL, lineWidth: square / 110, fillStyle: NAME, font: `700 ${square * 0.3}px system-ui, sans-serif` });
    paper.strokeRect(...this.at(corner), square, square);
    paper.fillText(squareName(index), ...this.at(corner, this.sheet.side / 2), square * 0.5);
  }

  /** A band along a glued edge, with a lettered tab. @param {CanvasRenderingContext2D} paper @param {import("./net-tables.js").Transition} step */
  drawEdge(paper, { from, from_edge: edge, pair }) {
    const { square } = this;
    const [half, band, tab] = [square / 2, square / 24, square / 11];
    const angle = (EDGES.indexOf(edge) * Math.PI) / 2;
    paper.save();
    paper.translate(...this.at(this.sheet.corners[from], this.sheet.side / 2));
    paper.rotate(angle);
    paper.fillStyle = css(pairColour(pair));
    paper.beginPath();
    for (const [x, y] of [[half, -half], [half, half], [half - band, half - band], [half - band, band - half]]) paper.lineTo(x, y);
    paper.fill();
    paper.beginPath();
    paper.roundRect(half - 1.6 * tab, -0.8 * tab, 1.6 * tab, 1.6 * tab, [tab / 2, 0, 0, tab / 2]);
    paper.fill();
    paper.translate(half - 0.8 * tab, 0);
    paper.rotate(-angle);
    Object.assign(paper, { fillStyle: css(inkOn(pairColour(pair))), font: `700 ${tab * 1.2}px system-ui, sans-serif` });
    paper.fillText(pairName(pair), 0, 0, 1.4 * tab);
    paper.restore();
  }

  /** Draws the net with the steps so far. @param {HTMLCanvasElement} canvas @param {Step[]} steps @param {boolean} jumps Whether the last step is far from the others. */
  draw(canvas, steps, jumps) {
    const pen = penFor(canvas, this.paper.canvas.width, this.paper.canvas.height);
    pen.drawImage(this.paper.canvas, 0, 0);
    const mark = Math.max(6, Math.min(this.cell * 0.27, this.square / 9));
    const middles = steps.map(([row, column]) => this.at([row, column], 0.5));
    Object.assign(pen, { strokeStyle: TRAIL, lineWidth: mark * 0.4, lineJoin: "round" });
    pen.beginPath();
    middles.forEach((middle, index) => {
      const isApart = steps[index][3] || (jumps && index === steps.length - 1);
      pen[isApart ? "moveTo" : "lineTo"](...middle);
    });
    pen.stroke();
    // The edges lie over the trail, which on a large map would bury them.
    if (this.sheet.verdict.folds) this.sheet.verdict.transitions.forEach((step) => this.drawEdge(pen, step));
    if (!steps.length) return;
    Object.assign(pen, { lineWidth: mark * 0.2, font: `700 ${mark * 1.3}px system-ui, sans-serif` });
    steps.flatMap((step, index) => (step[3] ? [index] : [])).forEach((index, count) => {
      for (const middle of [middles[index - 1], middles[index]]) drawWrap(pen, middle, mark, count + 1);
    });
    drawWalker(pen, middles[steps.length - 1], Math.max(20, mark * 1.5), steps[steps.length - 1][2]);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {[number, number]} middle @param {number} radius @param {number} number */
function drawWrap(pen, middle, radius, number) {
  pen.beginPath();
  pen.arc(...middle, radius, 0, 2 * Math.PI);
  pen.fillStyle = "#fff";
  pen.fill();
  pen.stroke();
  pen.fillStyle = TRAIL;
  pen.fillText(`${number}`, middle[0], middle[1] + radius / 12, radius * 1.6);
}

/** @param {CanvasRenderingContext2D} pen @param {[number, number]} middle @param {number} size @param {number} facing */
function drawWalker(pen, middle, size, facing) {
  pen.translate(...middle);
  pen.rotate((facing * Math.PI) / 2);
  pen.beginPath();
  for (const [x, y] of [[1.1, 0], [-0.8, 0.9], [-0.35, 0], [-0.8, -0.9]]) pen.lineTo(x * size, y * size);
  pen.closePath();
  Object.assign(pen, { fillStyle: TRAIL, strokeStyle: "#fff" });
  pen.fill();
  pen.stroke();
}
