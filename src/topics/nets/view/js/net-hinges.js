// A sheet part of the way through folding.

import { addSquare, noGeometry, SQUARE } from "../../../../view/page/js/renderer.js";
import { ballAround, plus, scaled } from "../../../../view/page/js/space.js";

/** The printed side stays outside. @param {import("./net-drawing.js").NetDrawing} drawing @param {number} share */
export function folded({ sheet, low, size }, share) {
  // A square that no hinge leads to stays where it lies. Its axes are its right, down and normal.
  const squares = sheet.corners.map(([row, column]) => ({
    centre: [column / sheet.side, -row / sheet.side, 0],
    axes: [[1, 0, 0], [0, -1, 0], [0, 0, 1]],
  }));
  // Squares that collide stop just short, so that both can be seen.
  const angle = share * (Math.PI / 2) * (sheet.verdict.folds ? 1 : 0.93);
  for (const [from, side, to, bends] of sheet.hinges) {
    const { centre, axes: [...axes] } = squares[from];
    const [axis, sign, bend] = [side % 2, side < 2 ? 1 : -1, bends ? angle : 0];
    const [outward, normal] = [scaled(axes[axis], sign), axes[2]];
    const onward = plus(scaled(outward, Math.cos(bend)), normal, -Math.sin(bend));
    axes[axis] = scaled(onward, sign);
    axes[2] = plus(scaled(normal, Math.cos(bend)), outward, Math.sin(bend));
    squares[to] = { centre: plus(centre, plus(outward, onward), 0.5), axes };
  }
  const geometry = noGeometry();
  const points = squares.flatMap(({ centre, axes: [right, down, normal] }, index) => {
    const [row, column] = plus(sheet.corners[index], low, -1);
    const corners = SQUARE.map(([u, v]) => plus(plus(centre, right, u - 0.5), down, v - 0.5));
    addSquare(geometry, corners, normal, SQUARE.map(([u, v]) => [(column + u * sheet.side) / size[0], (row + v * sheet.side) / size[1]]));
    return corners;
  });
  return { geometry, ball: ballAround(points, 0.08) };
}
