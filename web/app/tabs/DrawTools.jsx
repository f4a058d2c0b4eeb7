// What stands round the drawing: the list of shapes, the named sets, and the tools of the target and of a piece.

import { useMemo } from "preact/hooks";
import { applyEdit } from "../editor.js";
import { piecePictures, targetPicture } from "../parts/shapes.js";

/** @import { Board, Piece } from "../library/replies.js" */

const [POLYOMINOES, POLYHEXES, POLYIAMONDS] = [
  ["pentominoes", "tetrominoes", "trominoes", "dominoes", "hexominoes", "one-sided pentominoes"],
  ["tetrahexes", "trihexes", "pentahexes"],
  ["hexiamonds", "diamonds", "pentiamonds", "heptiamonds"],
];
/** Any other set can be named in the text. @type {Record<string, string[] | undefined>} */
const SETS = {
  square: [...POLYOMINOES, "kanoodle"],
  cube: ["soma", "tetracubes", "pentacubes", "tricubes", "solid pentominoes", "bedlam", "tetris-cube", "conway", "diabolical"],
  sphere: ["kanoodle", "pentominoes", "tetrominoes"],
  hex: POLYHEXES, "hex-layers": POLYHEXES, triangle: POLYIAMONDS, "triangle-layers": POLYIAMONDS,
};

/** As a model file writes them. @param {Piece} piece */
const copiesOf = ({ least, most }) => (least === most ? `${least}` : most === null && !least ? "any" : `${least}..${most ?? ""}`);

/** The fields of a form, once it is sent. @param {(fields: string[]) => unknown} take */
const onSent = (take) => (/** @type {Event & { currentTarget: HTMLFormElement }} */ event) => {
  event.preventDefault();
  take([...new FormData(event.currentTarget).values()].map(String));
};

/** @param {{ board: Board, piece: number | null, choose: (piece: number | null) => void, isLocked: boolean }} props */
export function Shapes({ board, piece, choose, isLocked }) {
  const [target, pictures] = useMemo(() => [targetPicture(board), piecePictures(board)], [board]);
  const sets = SETS[board.grid];
  /** @param {"least" | "most"} bound */
  const cells = (bound) => board.pieces.reduce((sum, each) => sum + each.cells.length * (each[bound] ?? Infinity), 0);
  const [least, most] = [cells("least"), cells("most")];
  return (
    <section class="card shapes">
      <h2>Shapes</h2>
      <div class="tiles" role="group" aria-label="Shapes">
        <button aria-pressed={piece === null} onClick={() => choose(null)}><img src={target} alt="" />Target</button>
        {board.pieces.map((each, index) => (
          <button aria-pressed={piece === index} aria-label={`Piece ${each.name}`} onClick={() => choose(index)}>
            <img src={pictures[index]} alt="" />
            <span>{each.name}{copiesOf(each) === "1" ? "" : ` ×${copiesOf(each)}`}</span>
          </button>
        ))}
        {!isLocked && <button aria-pressed={piece === board.pieces.length} aria-label="New piece" onClick={() => choose(board.pieces.length)}><b>+</b>New piece</button>}
      </div>
      <p class="note">Cells: {board.target.length} in the target, and {least}{most === least ? "" : most < Infinity ? ` to ${most}` : " or more"} in the pieces.</p>
      {sets && !isLocked && (
        <form class="wrap" onSubmit={onSent(([set, copies]) => applyEdit({ edit: "add-set", set, copies }))}>
          <select name="set" aria-label="Named set">{sets.map((set) => <option>{set}</option>)}</select>
          <input name="copies" type="text" size={6} aria-label="Copies of each" placeholder="copies" autocomplete="off" />
          <button>Add the set</button>
        </form>
      )}
    </section>
  );
}

/** The drawing grows by itself on the other sides. @param {{ board: Board, piece: number | null }} props */
const Room = ({ board, piece }) => (
  <div class="wrap">
    <span class="note">Make room</span>
    <div class="switch">
      {["Left", "Above", "Layer"].slice(0, board.isFlat ? 2 : 3).map((side, axis) => (
        <button onClick={() => applyEdit({ edit: "make-room", piece, axis })}>{side}</button>
      ))}
    </div>
  </div>
);

/** @param {{ board: Board }} props */
export const TargetTools = ({ board }) => (
  <div class="wrap spread">
    <form class="wrap" onSubmit={onSent((sides) => applyEdit({ edit: "box", size: [...sides.map(Number), 1].slice(0, 3) }))}>
      {["Width", "Height", "Layers"].slice(0, board.isFlat ? 2 : 3).map((side) => (
        <input name={side} type="number" min={1} max={100} required aria-label={side} placeholder={side.toLowerCase()} />
      ))}
      <button>Make a box</button>
    </form>
    <Room board={board} piece={null} />
  </div>
);

/** @param {{ board: Board, piece: number }} props */
export const PieceTools = ({ board, piece }) => piece < board.pieces.length && (
  <div class="wrap spread">
    <div class="wrap">
      <label class="choice">
        Copies
        <input
          key={`${piece} ${copiesOf(board.pieces[piece])}`} type="text" size={6} defaultValue={copiesOf(board.pieces[piece])} autocomplete="off"
          title="A number, a range such as 0..2, or any" onChange={(event) => applyEdit({ edit: "copies", piece, copies: event.currentTarget.value })}
        />
      </label>
      <button onClick={() => applyEdit({ edit: "remove", piece })}>Remove the piece</button>
    </div>
    <Room board={board} piece={piece} />
  </div>
);
