// Placing the pieces by hand, with hints and new challenges.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { shadeOf } from "../../../src/view/page/js/pieces.js";
import { Job } from "../library/job.js";
import { Board } from "../parts/Board.jsx";
import { piecePictures, siteLook, targetOutlines } from "../parts/shapes.js";
import { Solid } from "../parts/Solid.jsx";
import { posed, wayAt } from "../parts/ways.js";
import { capital, Running } from "../parts/words.jsx";
import { change, source, work } from "../state.js";

/** @import { Look } from "../../../src/view/page/js/layers.js" */
/** @import { Board as Drawing, Hint, Placed, Source } from "../library/replies.js" */
/** @typedef {{ played: Source, text: string, board: Drawing | null, ways: import("../parts/ways.js").Way[] }} Game */

const setup = /** @type {Job<Game>} */ (new Job());
const advice = /** @type {Job<Hint | null>} */ (new Job());

/** @param {Placed[]} placed */
const setPlaced = (placed) => change({ placed });

/** @param {Hint} hint */
function hintWords(hint) {
  if (hint.status === "place") return `Piece ${hint.placement.piece} goes there. The puzzle can be finished from here.`;
  if (hint.status === "take-back") return `This cannot be finished. Take back ${hint.take_back.map(({ piece }) => piece).join(" and ")}.`;
  return hint.status === "finished" ? "Solved, and checked. Well done!" : "This puzzle has no solution.";
}

/** The copies of each piece that lie on the board. @param {Drawing} board @param {Placed[]} placed */
const copiesUsed = ({ pieces, target }, placed) => pieces.map(({ name, cells }, index) =>
  target.filter((site) => site.given === index).length / cells.length + placed.filter(({ piece }) => piece === name).length);

/** @param {{ game: Game, board: Drawing }} props */
function Table({ game: { played, text, ways }, board }) {
  const { placed } = work.value;
  const [outlines, pictures] = useMemo(() => [targetOutlines(board), piecePictures(board)], [board]);
  const used = copiesUsed(board, placed);
  const left = board.pieces.map(({ most }, index) => (most ?? Infinity) - used[index]);
  const [wanted, choose] = useState(0);
  const chosen = left[wanted] > 0 ? wanted : left.findIndex((count) => count > 0);
  const [aimed, pose] = [useSignal(-1), useSignal(0)];
  const owners = new Map(placed.flatMap((each) => each.cells.map((cell) => [cell.join(), each])));
  const free = new Set(board.target.filter(({ cell, given }) => given === null && !owners.has(cell.join())).map(({ cell }) => cell.join()));
  const fitting = useMemo(() => ways.filter((way) => way.piece === board.pieces[chosen]?.name && way.keys.every((key) => free.has(key))), [ways, chosen, placed]);
  const wayAimed = () => (aimed.value < 0 ? undefined : wayAt(fitting, board.target[aimed.value].cell, pose.value));
  const [ghost, hint] = [wayAimed(), advice.run.value?.result];

  /** @param {Placed[]} next */
  function move(next) {
    setPlaced(next);
    aimed.value = -1;
    const [covered, now] = [new Set(next.flatMap(({ cells }) => cells.map(String))), copiesUsed(board, next)];
    const isFull = board.target.every(({ cell, given, isOptional }) => isOptional || given !== null || covered.has(cell.join()));
    if (!isFull || board.pieces.some(({ least }, index) => now[index] < least)) return advice.clear();
    advice.start(async (ask) => [await ask("hint", { source: played, placed: next })].find(({ status }) => status !== "place") ?? null);
  }

  const askHint = () => advice.start(async (ask) => {
    const given = await ask("hint", { source: played, placed });
    if (given.status === "place") setPlaced([...placed, { piece: given.placement.piece, cells: given.placement.cells }]);
    return given;
  });
  const place = (way = wayAimed()) => way && move([...placed, { piece: way.piece, cells: way.cells }]);
  const turn = () => (pose.value = (wayAimed()?.pose ?? -1) + 1);

  /** A finger cannot hover, so its first touch only aims. @param {number} index @param {boolean} isTouch */
  function press(index, isTouch) {
    const [owner, wasAimed] = [owners.get(board.target[index].cell.join()), aimed.value === index];
    aimed.value = index;
    if (owner) {
      choose(board.pieces.findIndex(({ name }) => name === owner.piece));
      move(placed.filter((each) => each !== owner));
    } else if (wasAimed || !isTouch) place();
  }

  const marked = new Set((hint?.status === "take-back" ? hint.take_back : []).flatMap(({ cells }) => cells.map(String)));
  /** @param {number} index @returns {Look} */
  function lookOf(index) {
    const site = board.target[index];
    const [key, owner] = [site.cell.join(), owners.get(site.cell.join())];
    const piece = board.pieces.find(({ name }) => name === owner?.piece);
    if (owner && piece) {
      const copy = placed.filter((each) => each.piece === owner.piece).indexOf(owner);
      return { colour: shadeOf(piece.colour, copy), text: marked.has(key) ? "✕" : piece.tag, dot: site.dot, group: owner };
    }
    if (ghost?.keys.includes(key)) return { colour: board.pieces[chosen].colour, style: "ghost", group: ghost };
    return site.given === null ? { text: site.name, dot: site.dot, style: site.isOptional ? "optional" : "empty" } : siteLook(board, site);
  }

  const help = chosen >= 0 && !fitting.length
    ? "This piece fits nowhere now. Choose another, or click a piece to take it back."
    : "Choose a piece, and click a cell or tap it twice. R or the right button turns the piece. Click a placed one to take it back.";
  return (
    <div class="playing">
      <section class="card">
        <Board label="Board" outlines={outlines} lookOf={lookOf} press={press} enter={(index) => (aimed.value = index)} turn={turn} />
        <div class="wrap centred">
          <div class="switch">
            <button disabled={!ghost} onClick={turn}>Turn</button>
            <button disabled={!ghost} onClick={() => place()}>Place</button>
          </div>
          <button class="primary" onClick={askHint}>Hint</button>
          <button disabled={!placed.length} onClick={() => move(placed.slice(0, -1))}>Take back</button>
          <button disabled={!placed.length} onClick={() => move([])}>Start again</button>
        </div>
        <p id="advice" role="status" class={hint ? `headline ${hint.status}` : "note"}>{hint ? hintWords(hint) : help}</p>
        <Running job={advice} />
      </section>
      <section class="card">
        <h2>Pieces left</h2>
        <div class="tiles" role="group" aria-label="Pieces left">
          {board.pieces.map(({ name }, index) => (
            <button aria-pressed={index === chosen} aria-label={`Piece ${name}`} disabled={left[index] <= 0} onClick={() => choose(index)}>
              <img src={pictures[index]} alt="" />
              <span>{name}{left[index] > 1 && left[index] < Infinity ? ` ×${left[index]}` : ""}</span>
            </button>
          ))}
        </div>
        {!board.isFlat && <Solid text={text} piece={null} placed={ghost ? [...placed, ghost] : placed} />}
      </section>
    </div>
  );
}

const newChallenge = () => advice.start(async (ask) => {
  const { text, grade } = await ask("challenge", { source: source.value, seed: crypto.getRandomValues(new Uint32Array(1))[0] });
  change({ challenge: { text, grade }, placed: [] });
  return null;
});

export function Play() {
  const { challenge } = work.value;
  // A plain effect comes a frame late, and the last game would take a click meanwhile.
  useLayoutEffect(() => {
    const played = challenge ? { name: "challenge.toml", text: challenge.text, problem: 1 } : source.value;
    setup.start(async (ask) => {
      const { board, converted } = await ask("describe", { source: played });
      // Two ways may differ only in their marks, which the board does not show.
      const ways = board && !board.hasMarks ? posed((await ask("ways", { source: played })).ways) : null;
      return { played, text: converted ?? played.text, board: ways && board, ways: ways ?? [] };
    });
    return () => [setup, advice].forEach((job) => job.clear());
  }, [challenge, source.value]);
  const game = setup.run.value?.result;
  if (game && !game.board) return <main class="card">Only a packing whose pieces have no marks can be played by hand.</main>;
  return (
    <main class="stacked">
      <section class="card">
        <div class="wrap spread">
          <p class="headline">{challenge ? `${capital(challenge.grade)} challenge, with one solution` : "The whole puzzle"}</p>
          <div class="wrap">
            {challenge && <button onClick={() => change({ challenge: null, placed: [] })}>The whole puzzle</button>}
            <button disabled={!game} onClick={newChallenge}>New challenge</button>
          </div>
        </div>
        <Running job={setup} />
      </section>
      {game?.board && <Table key={game.text} game={game} board={game.board} />}
    </main>
  );
}
