// The drawing of a model beside its text. Each follows the other.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { applyEdit } from "../editor.js";
import { newWork, titleOf } from "../keep/work.js";
import { Board } from "../parts/Board.jsx";
import { siteLook } from "../parts/shapes.js";
import { Solid } from "../parts/Solid.jsx";
import { useStroke } from "../parts/stroke.js";
import { History, Text } from "../parts/Text.jsx";
import { described, description, open, source, tab, whenDescribed, work } from "../state.js";
import { PieceTools, Shapes, TargetTools } from "./DrawTools.jsx";

/** @import { Look } from "../../../src/view/page/js/layers.js" */
/** @import { Board as Drawing } from "../library/replies.js" */
/** @typedef {"fill" | "optional" | "erase"} Tool */

/** @type {Record<Tool, string>} */
const TOOLS = { fill: "Fill", optional: "Optional", erase: "Erase" };

/** What is drawn at each cell of the target, or of a piece. @param {Drawing} board @param {number | null} piece @returns {Map<string, Look>} */
function looksOf(board, piece) {
  if (piece === null) return new Map(board.target.map((site) => [site.cell.join(), { group: 0, ...siteLook(board, site) }]));
  const { cells = [], dots = [], colour } = board.pieces[piece] ?? {};
  return new Map(cells.map((cell, index) => [cell.join(), { colour, dot: dots[index], group: 0 }]));
}

/** @param {{ board: Drawing, piece: number | null, isLocked: boolean }} props */
function Canvas({ board, piece, isLocked }) {
  const [chosen, setTool] = useState(/** @type {Tool} */ ("fill"));
  const tool = piece !== null && chosen === "optional" ? "fill" : chosen;
  const outlines = piece === null ? board.targetCanvas : board.pieceCanvas;
  const looks = useMemo(() => looksOf(board, piece), [board, piece]);
  const drawn = (/** @type {number} */ index) => looks.get(outlines[index].cell.join());
  const { toolAt, handlers } = useStroke(
    // A stroke that begins on its own kind of cell erases.
    (index) => (drawn(index) && (drawn(index)?.style === "optional") === (tool === "optional") ? "erase" : tool),
    (edit, indices) => applyEdit({ edit, piece, cells: indices.map((index) => outlines[index].cell) }).then(whenDescribed),
  );
  const colours = { fill: (piece !== null && board.pieces[piece]?.colour) || board.targetColour, optional: board.optionalColour, erase: undefined };
  /** @param {number} index @returns {Look} */
  const lookOf = (index) => {
    const used = toolAt(index);
    return used ? { colour: colours[used] } : drawn(index) ?? { style: "empty" };
  };
  return (
    <>
      {!isLocked && (
        <div class="wrap spread">
          <div class="switch" role="group" aria-label="Tool">
            {/** @type {Tool[]} */ (Object.keys(TOOLS)).filter((each) => piece === null || each !== "optional").map((each) => (
              <button aria-pressed={each === tool} onClick={() => setTool(each)}>{TOOLS[each]}</button>
            ))}
          </div>
          <History />
        </div>
      )}
      <Board label="Drawing" outlines={outlines} lookOf={lookOf} {...(isLocked ? {} : handlers)} />
    </>
  );
}

export function Draw() {
  const { board: current, converted, error, puzzle } = described.value ?? {};
  // While the text has a fault, the last drawing stays in sight.
  const last = useRef(current);
  const board = (last.current = current ?? (error ? last.current : null));
  const [chosen, setPiece] = useState(/** @type {number | null} */ (null));
  const piece = chosen === null || !board ? null : Math.min(chosen, board.pieces.length);
  const isLocked = !current || Boolean(converted);
  const isUnfinished = Boolean(current && error && !(current.target.length && current.pieces.length));
  useLayoutEffect(() => setPiece(null), [source.value.problem]);
  const convert = () => open(newWork({ name: `${titleOf(work.value)}-${work.value.problem}.toml`, text: converted ?? "", isOwn: true }));
  const heading = piece === null ? "The target" : board?.pieces[piece] ? `Piece ${board.pieces[piece].name}` : "A new piece";
  const next = board?.target.length ? "Now choose New piece, or add a set." : "Click or drag to draw the shape that is to be filled.";
  return (
    <main class={board ? "drawing" : "drawing plain"}>
      {board && <Shapes board={board} piece={piece} choose={setPiece} isLocked={isLocked} />}
      <section class={current || !board ? "card" : "card stale"}>
        <div class="wrap spread">
          <h2>{board ? heading : "The puzzle"}</h2>
          <button class="primary" disabled={!description.value?.puzzle} onClick={() => (tab.value = "Solve")}>Solve it</button>
        </div>
        {converted && <p class="note">To draw on this puzzle, <button class="link" onClick={convert}>open it as a model of its own</button></p>}
        {board && <Canvas board={board} piece={piece} isLocked={isLocked} />}
        {board && !isLocked && (piece === null ? <TargetTools board={board} /> : <PieceTools board={board} piece={piece} />)}
        {!described.value && <p class="note">Reading…</p>}
        {!board && puzzle && <p>This puzzle has no drawing to edit. Change its text, or solve it.</p>}
        {!board && error && <p>The text cannot be read yet. Its fault is named below it.</p>}
        <p class="note" role="status">{isUnfinished ? next : puzzle?.description}</p>
      </section>
      <div class="stacked side">
        {board && !board.isFlat && <Solid text={converted ?? described.value?.source.text ?? ""} piece={piece} placed={[]} />}
        <Text heading="Its text" error={isUnfinished ? null : error} warnings={puzzle?.warnings} />
      </div>
    </main>
  );
}
