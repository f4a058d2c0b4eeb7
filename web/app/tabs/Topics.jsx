// Folding a map, and Conway cubes. Each shows its page anew whenever its text changes.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { PALETTE } from "../../../src/view/page/js/dom.js";
import { rewrite } from "../editor.js";
import { Job } from "../library/job.js";
import { Board } from "../parts/Board.jsx";
import { squareAt } from "../parts/picture.js";
import { useStroke } from "../parts/stroke.js";
import { History, Text } from "../parts/Text.jsx";
import { Viewer } from "../parts/Viewer.jsx";
import { Results, Running } from "../parts/words.jsx";
import { change, work } from "../state.js";

/** @import { Reply } from "../library/replies.js" */

/** Milliseconds without typing before the page is made again. */
const PAUSE = 250;
/** The least and the most cells along a side of a start that is drawn. */
const [LEAST_SIDE, MOST_SIDE] = [8, 40];

/** @param {import("../library/job.js").Ask} ask @param {import("../keep/work.js").Work} work @param {string} format */
export const askTopic = (ask, { kind, text, size, dimensions, cycles }, format) =>
  (kind === "map" ? ask("fold", { text, size, format }) : ask("life", { text, dimensions, cycles, format }));

/** @param {{ heading: string, children: import("preact").ComponentChildren }} props */
function Topic({ heading, children }) {
  const job = useMemo(() => /** @type {Job<Reply<"fold">>} */ (new Job()), []);
  const { text, size, dimensions, cycles } = work.value;
  useLayoutEffect(() => {
    const timer = setTimeout(() => job.start((ask) => askTopic(ask, work.value, "html")), PAUSE);
    return () => {
      clearTimeout(timer);
      job.clear();
    };
  }, [text, size, dimensions, cycles]);
  const { result, fault } = job.run.value ?? {};
  // The last page stays, faded, so that nothing jumps.
  const page = useRef(result?.files[0]);
  page.current = result?.files[0] ?? (fault ? undefined : page.current);
  return (
    <main class="stacked">
      <div class="cards">
        <section class="card">
          {children}
          {result && <Results of={result} />}
          <Running job={job} hidesFault />
        </section>
        <Text heading={heading} error={fault} />
      </div>
      {page.current && <div class={result ? "" : "stale"}><Viewer page={page.current} /></div>}
    </main>
  );
}

export const Fold = () => (
  <Topic heading="The map and its path">
    <h2>Fold a map</h2>
    <p>Paste your own map over the text: dots for open tiles and hashes for walls. Its path follows a blank line.</p>
    <label class="choice">
      Into a box of
      <input type="text" size={10} placeholder="a cube" title="Such as 1x1x5" value={work.value.size} onInput={(event) => change({ size: event.currentTarget.value })} />
    </label>
  </Topic>
);

/** @param {{ rows: string[] }} props */
function StartBoard({ rows }) {
  const [width, height] = [Math.max(...rows.map((row) => row.length)), rows.length].map((side) => Math.max(LEAST_SIDE, side + 1));
  const outlines = Array.from({ length: width * height }, (_, index) => squareAt([index % width, Math.floor(index / width)]));
  const isLive = (/** @type {number} */ index) => rows[Math.floor(index / width)]?.[index % width] === "#";
  const { toolAt, handlers } = useStroke((index) => !isLive(index), (lives, indices) => {
    const cells = outlines.filter((_, index) => (indices.includes(index) ? lives : isLive(index))).map(({ cell }) => cell);
    const [across, down] = [0, 1].map((axis) => 1 + Math.max(0, ...cells.map((cell) => cell[axis])));
    const drawn = Array.from({ length: down }, () => Array(across).fill("."));
    for (const [x, y] of cells) drawn[y][x] = "#";
    rewrite(drawn.map((row) => `${row.join("")}\n`).join(""));
  });
  return <Board label="Start" outlines={outlines} lookOf={(index) => (toolAt(index) ?? isLive(index) ? { colour: PALETTE[0] } : { style: "empty" })} {...handlers} />;
}

export function Life() {
  const rows = work.value.text.trimEnd().split("\n");
  const isDrawn = rows.length <= MOST_SIDE && rows.every((row) => row.length <= MOST_SIDE && (/^[.#]+$/.test(row) || rows.length === 1 && !row));
  /** @param {"dimensions" | "cycles"} key @param {string} label @param {number} least */
  const field = (key, label, least) => (
    <label class="choice">
      {label}
      <input
        type="number" min={least} max={999} required defaultValue={work.value[key]}
        onInput={({ currentTarget: input }) => input.validity.valid && change({ [key]: input.valueAsNumber })}
      />
    </label>
  );
  return (
    <Topic heading="The start as text">
      <div class="wrap spread"><h2>Draw a start</h2><History /></div>
      {isDrawn ? <StartBoard rows={rows} /> : <p class="note">Only a small start of dots and hashes can be drawn on.</p>}
      <div class="wrap">{field("dimensions", "Dimensions", 2)}{field("cycles", "Cycles", 0)}</div>
    </Topic>
  );
}
