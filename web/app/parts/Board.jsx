// Cells in layers, worked by mouse, touch and keyboard.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { layerFigures } from "../../../src/view/page/js/layers.js";
import { between, plus } from "../../../src/view/page/js/space.js";
import { ARROWS } from "../../../src/view/page/js/stage.js";

/** @import { Look, Outline } from "../../../src/view/page/js/layers.js" */
/**
 * @typedef {object} Props
 * @property {string} label
 * @property {Outline[]} outlines
 * @property {(index: number) => Look} lookOf
 * @property {(index: number, isTouch: boolean) => void} [press] Without it, the board is only a picture.
 * @property {(index: number, isHeld: boolean) => void} [enter]
 * @property {() => void} [release]
 * @property {() => void} [turn] For the right button, and the key R.
 */

/** Across, down and through the layers. @type {Record<string, number[] | undefined>} */
const STEPS = { ...ARROWS, PageUp: [0, 0, -1], PageDown: [0, 0, 1] };

/** The nearest cell that way, or else the same. @param {Outline[]} outlines @param {number} from @param {number[]} step */
function beyond(outlines, from, [across, down, through = 0]) {
  const distances = outlines.map(({ at, layer }) => {
    const [x, y] = plus(at, outlines[from].at, -1);
    const isThatWay = layer === outlines[from].layer + through && (through || x * across + y * down > 0.1);
    return isThatWay ? Math.hypot(x, y) + Math.abs(x * down + y * across) : Infinity;
  });
  return distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), from);
}

/** @param {Props} props */
export function Board({ label, outlines, lookOf, press, enter, release, turn }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const pointer = useRef({ held: /** @type {number[] | null} */ (null), index: -1 });
  const [cursorCell, setCursorCell] = useState("");
  const cursor = Math.max(0, outlines.findIndex(({ cell }) => cell.join() === cursorCell));
  useLayoutEffect(() => {
    box.current?.replaceChildren(...layerFigures(outlines, lookOf));
    box.current?.querySelector(`[data-index="${cursor}"]`)?.classList.add("cursor");
  });
  if (!press) return <div ref={box} class="layers" role="img" aria-label={label} />;

  /** @param {number[]} point */
  function indexAt([x, y]) {
    const cell = document.elementFromPoint(x, y)?.closest(".cell");
    return cell && box.current?.contains(cell) ? Number(cell.getAttribute("data-index")) : -1;
  }

  /** @param {PointerEvent} event */
  const down = (event) => {
    const index = indexAt([event.x, event.y]);
    if (index < 0 || event.button !== 0 || !event.isPrimary) return;
    box.current?.setPointerCapture(event.pointerId);
    pointer.current = { held: [event.x, event.y], index };
    setCursorCell(outlines[index].cell.join());
    press(index, event.pointerType !== "mouse");
  };

  /** A fast stroke passes over cells between two events. @param {PointerEvent} event */
  const move = (event) => {
    const [to, { held }] = [[event.x, event.y], pointer.current];
    const count = held ? Math.ceil(Math.hypot(...plus(to, held, -1)) / 6) : 1;
    for (let step = 1; step <= count && event.isPrimary; step++) {
      const index = indexAt(between(held ?? to, to, step / count));
      if (index >= 0 && index !== pointer.current.index) enter?.(index, Boolean(held));
      pointer.current = { held: held && to, index };
    }
  };

  const up = () => {
    if (pointer.current.held) release?.();
    pointer.current.held = null;
  };

  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const step = STEPS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !outlines.length) return;
    if (step) {
      const next = beyond(outlines, cursor, step);
      setCursorCell(outlines[next].cell.join());
      enter?.(next, false);
    } else if (event.key === " " || event.key === "Enter") {
      press(cursor, false);
      release?.();
    } else if (turn && event.key.toLowerCase() === "r") turn();
    else return;
    event.preventDefault();
  };

  /** @param {Event} event */
  const menu = (event) => {
    if (!turn) return;
    event.preventDefault();
    turn();
  };

  const look = outlines.length ? lookOf(cursor) : {};
  return (
    <>
      <div
        ref={box} class="layers board" role="application" aria-label={label} tabIndex={0} onKeyDown={key} onContextMenu={menu}
        onPointerDown={down} onPointerMove={move} onPointerUp={up} onPointerCancel={up}
      />
      <p class="unseen" aria-live="polite">Cell {outlines[cursor]?.cell.join(", ")}: {look.text || (look.colour ? "filled" : look.style)}</p>
    </>
  );
}
