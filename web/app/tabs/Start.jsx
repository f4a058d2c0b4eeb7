// The ways to begin: an empty board, a file, one's own work, the founding puzzles and the gallery.

import { useEffect, useState } from "preact/hooks";
import { built } from "../built.js";
import { loadWork, removeWork, storedWorks } from "../keep/store.js";
import { newWork, titleOf } from "../keep/work.js";
import { newPainting, openFiles, openText } from "../opening.js";
import { FileButton } from "../parts/FileButton.jsx";
import { Prose } from "../parts/words.jsx";
import { close, open, report, whileBusy, work } from "../state.js";

/** @import { Work } from "../keep/work.js" */

const GRIDS = { square: "Squares", hex: "Hexagons", triangle: "Triangles", cube: "Cubes", sphere: "Spheres" };
const KINDS = { puzzle: "Puzzle", map: "Map", life: "Conway cubes", paint: "Painting" };
/** @type {[title: string, words: string, make: () => Work][]} */
const FOUNDING = [
  ["Paint the Soma cube", "Put ten photographs on one set of pieces, and print the stickers.", newPainting],
  ["Fold a map", "Paste a cube net with its path. Get the fold, its fourteen transitions and both passwords.", () => newWork({ kind: "map", name: "map.txt", text: built.map })],
  ["Conway cubes", "Draw a start, and watch Life grow in three or more dimensions.", () => newWork({ kind: "life", name: "start.txt", text: built.life })],
];

function OwnWork() {
  const [works, setWorks] = useState(/** @type {Work[]} */ ([]));
  // That the browser does not store is told when there is something to lose.
  const load = () => storedWorks().then(setWorks, () => {});
  useEffect(() => void load(), []);
  /** @param {Work} own */
  const reopen = async (own) => open((await loadWork(own.id)) ?? own);
  /** @param {Work} own */
  async function remove(own) {
    if (!confirm(`Delete “${titleOf(own)}” for good?`)) return;
    if (own.id === work.value.id) close();
    await removeWork(own.id).then(load, report);
  }
  return works.length > 0 && (
    <section>
      <h2>Your work</h2>
      <ul class="shelf">
        {works.map((own) => (
          <li>
            <button class="entry" onClick={() => whileBusy(reopen(own)).catch(report)}>
              <strong>{titleOf(own)}</strong>
              <small>{KINDS[own.kind]} · {new Date(own.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</small>
            </button>
            <button aria-label={`Delete ${titleOf(own)}`} onClick={() => remove(own)}>×</button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Start() {
  const [pasted, setPasted] = useState("");
  return (
    <main class="start">
      <section class="welcome">
        <div>
          <p class="slogan">Draw a puzzle, and solve it.</p>
          <p>Count its solutions, take it apart or play it. Every solution is checked, and nothing leaves this device.</p>
        </div>
        <div class="card">
          <h2>An empty board</h2>
          <div class="wrap">
            {Object.entries(GRIDS).map(([grid, name]) => (
              <button onClick={() => open(newWork({ name: "my-puzzle.toml", text: `grid = "${grid}"\n` }))}>{name}</button>
            ))}
          </div>
          <h2>Or a file</h2>
          <div class="wrap">
            <FileButton take={openFiles} style="primary">Open a file</FileButton>
            <textarea rows={1} aria-label="Text of a puzzle" placeholder="or paste its text" onInput={(event) => setPasted(event.currentTarget.value)} />
            {pasted.trim() && <button onClick={() => openText(pasted)}>Open the text</button>}
          </div>
          <p class="note">Drop it anywhere: a model, a BurrTools puzzle, Sudokus, a matrix, an integer program, a map or photographs.</p>
        </div>
      </section>
      <OwnWork />
      <section>
        <h2>The founding puzzles</h2>
        <div class="cards">
          {FOUNDING.map(([title, words, make]) => (
            <button class="entry" aria-label={title} onClick={() => open(make())}><strong>{title}</strong><small>{words}</small></button>
          ))}
        </div>
      </section>
      {built.gallery.map(([heading, entries]) => (
        <section>
          <h2>{heading}</h2>
          <div class="gallery">
            {entries.map(({ name, text, title, description, picture }) => (
              <button class="entry" aria-label={title} onClick={() => open(newWork({ name, text }))}>
                <img src={picture} alt="" />
                <strong>{title}</strong>
                <small><Prose>{description}</Prose></small>
              </button>
            ))}
          </div>
        </section>
      ))}
    </main>
  );
}
