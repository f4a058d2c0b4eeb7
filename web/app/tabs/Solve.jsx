// Finding, listing, counting, optimising and taking apart.

import { effect, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { between } from "../../../src/view/page/js/space.js";
import { download } from "../keep/bytes.js";
import { titleOf } from "../keep/work.js";
import { Job } from "../library/job.js";
import { Board } from "../parts/Board.jsx";
import { piecePictures, siteLook, targetOutlines } from "../parts/shapes.js";
import { Viewer } from "../parts/Viewer.jsx";
import { capital, Prose, Results, Running } from "../parts/words.jsx";
import { source, work } from "../state.js";

/** @import { Colour } from "../../../src/view/page/js/dom.js" */
/** @import { Abilities, Board as Drawing, Reason, Reply, Task } from "../library/replies.js" */

/** For the least weight, the greatest, and a cell at fault. @type {Colour[]} */
const [WHITE, BLACK, FAULTY] = [[255, 255, 255], [45, 52, 66], [213, 94, 0]];

const job = /** @type {Job<Reply<"solve">>} */ (new Job());
export const isApart = signal(false);
// A result never stands beside another puzzle.
effect(() => {
  void [source.value, isApart.value];
  job.clear();
});

/** A browser makes fast code only of what has run for a while, so a first search would take several times as long. */
export const warmUp = () => job.whileIdle(async (ask) => {
  for (const text of ["box = [15, 4]\npieces = 'pentominoes'", "box = [4, 4, 2]\npieces = 'tetracubes'"]) {
    const model = { name: "", text, problem: 1 };
    const { files } = await ask("export", { source: model, format: "dlx", isUnsolved: false });
    const matrix = { ...model, text: new TextDecoder().decode(files[0]) };
    for (const source of [model, matrix, matrix, matrix, matrix, matrix]) await ask("solve", { source, task: "count" });
  }
});

/** @param {{ board: Drawing, reason: Reason }} props */
function DrawnReason({ board, reason: { cell, piece, weights = [] } }) {
  const misfit = board.pieces.findIndex(({ name }) => name === piece);
  const weightOf = new Map(weights.map((each) => [each.cell?.join(), each.weight]));
  const scores = board.target.map((site) => weightOf.get(site.cell.join()) ?? 0);
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  /** @param {number} index */
  const lookOf = (index) => {
    const site = board.target[index];
    const colour = /** @type {Colour} */ (between(WHITE, BLACK, (scores[index] - least) / (most - least || 1)));
    if (site.cell.join() === cell?.join()) return { colour: FAULTY, text: "✕" };
    return least || most ? { colour, text: `${scores[index]}` } : siteLook(board, site);
  };
  return (
    <div class="reason">
      {misfit >= 0 && <img src={piecePictures(board)[misfit]} alt={`Piece ${piece}`} />}
      <Board label="The reason, on the target" outlines={targetOutlines(board)} lookOf={lookOf} />
    </div>
  );
}

/** Solutions that have no shapes. @param {{ drawings: string[] }} props */
function Drawings({ drawings }) {
  const [shown, show] = useState(0);
  return (
    <section class="card">
      {drawings.length > 1 && (
        <div class="wrap">
          <button disabled={!shown} onClick={() => show(shown - 1)}>Back</button>
          <button disabled={shown + 1 === drawings.length} onClick={() => show(shown + 1)}>Next</button>
          <p role="status">Solution {shown + 1} of {drawings.length}</p>
        </div>
      )}
      <pre class="scroll" tabIndex={0}>{drawings[shown]}</pre>
    </section>
  );
}

/** @param {{ found: Reply<"solve">, seconds: number, board: Drawing | null }} props */
function Found({ found, seconds, board }) {
  const [title, [page]] = [titleOf(work.value), found.files];
  const lines = () => found.reports.map((report) => `${JSON.stringify(report)}\n`).join("");
  return (
    <>
      <section class="card" id="found">
        <div class="wrap spread">
          <p class="headline" role="status">{capital(found.headline)} <small>in {seconds.toFixed(3)} s</small></p>
          <div class="wrap">
            {page && <button onClick={() => download(`${title}.html`, page)}>Download the page</button>}
            <button onClick={() => download(`${title}.json`, lines())}>Download JSON</button>
          </div>
        </div>
        {found.explanation && <p><Prose>{found.explanation}</Prose></p>}
        {found.reason && board && <DrawnReason board={board} reason={found.reason} />}
        <Results of={found} />
        {found.notes.map((note) => <p class="note"><Prose>{capital(note)}</Prose></p>)}
      </section>
      {page && <Viewer page={page} />}
      {found.drawings.length > 0 && <Drawings drawings={found.drawings} />}
    </>
  );
}

export const ApartChoice = () => (
  <label class="choice">
    <input type="checkbox" checked={isApart} onChange={(event) => (isApart.value = event.currentTarget.checked)} />
    Only solutions that come apart
  </label>
);

/** @param {{ puzzle: Abilities, board: Drawing | null }} props */
export function Solve({ puzzle: { hasSlides, objectives }, board }) {
  const [objective, setObjective] = useState(objectives[0]);
  const run = job.run.value;
  /** @param {Task} task */
  const start = (task) => {
    const asked = { ...source.value, isApart: hasSlides && isApart.value && task !== "apart" };
    job.start((ask) => ask("solve", { source: asked, task }));
  };
  return (
    <main class="stacked">
      <section class="card">
        <div class="wrap">
          <button class="primary" onClick={() => start("find")}>Find one</button>
          <button onClick={() => start("list")}>Browse all</button>
          <button onClick={() => start("count")}>Count</button>
          {hasSlides && <button onClick={() => start("apart")}>Take apart</button>}
          <div class="switch">
            <button onClick={() => start({ optimize: objective })}>Optimise</button>
            <select aria-label="Objective" onChange={(event) => setObjective(event.currentTarget.value)}>
              {objectives.map((each) => <option value={each}>{each.replace("-", " ")}</option>)}
            </select>
          </div>
          {hasSlides && <ApartChoice />}
        </div>
        <Running job={job} />
      </section>
      {run?.result && <Found key={run.began} found={run.result} seconds={((run.ended ?? 0) - run.began) / 1000} board={board} />}
      {!run?.result && board && (
        <section class="card"><Board label="The target" outlines={targetOutlines(board)} lookOf={(index) => siteLook(board, board.target[index])} /></section>
      )}
    </main>
  );
}
