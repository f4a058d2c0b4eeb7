// The three axes, turned as the solid view is.

import { penFor } from "../../../../view/page/js/dom.js";

/** A pattern's y runs down, and the view's up. */
const AXES = Object.entries({ x: [1, 0, 0], y: [0, -1, 0], z: [0, 0, 1] });

/** @param {HTMLCanvasElement} canvas @param {import("../../../../view/page/js/renderer.js").Camera} camera */
export function drawAxes(canvas, { yaw, pitch }) {
  const pen = penFor(canvas, 168, 168);
  Object.assign(pen, { strokeStyle: "#808694", fillStyle: "#808694", lineWidth: 4, lineCap: "round", font: "700 26px system-ui, sans-serif" });
  pen.translate(84, 84);
  for (const [name, [x, y, z]] of AXES) {
    const across = Math.cos(yaw) * x + Math.sin(yaw) * z;
    const down = Math.sin(pitch) * (Math.cos(yaw) * z - Math.sin(yaw) * x) - Math.cos(pitch) * y;
    pen.stroke(new Path2D(`M0 0L${50 * across} ${50 * down}`));
    pen.fillText(name, 68 * across, 68 * down);
  }
}
