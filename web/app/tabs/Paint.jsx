// Ten photographs on the Soma cube.

import { zipSync } from "fflate";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../../../src/view/page/js/space.js";
import { ARROWS } from "../../../src/view/page/js/stage.js";
import { download } from "../keep/bytes.js";
import { Job } from "../library/job.js";
import { FileButton } from "../parts/FileButton.jsx";
import { Viewer } from "../parts/Viewer.jsx";
import { Running } from "../parts/words.jsx";
import { addPhotos, cropOf, cropped, FACES, setPhoto } from "../photos.js";
import { work } from "../state.js";

/** @import { Photo } from "../keep/work.js" */
/** @import { Bytes, Reply } from "../library/replies.js" */

const job = /** @type {Job<Reply<"paint">>} */ (new Job());

/** The photograph after a drag, in sides of its crop. @param {Photo} photo @param {number[]} by @returns {Photo} */
function dragged(photo, [across, down]) {
  const [, , side] = cropOf(photo);
  /** @param {number} share @param {number} way @param {number} length */
  const moved = (share, way, length) => (length > side ? clamp(share - (way * side) / (length - side), 0, 1) : share);
  return { ...photo, x: moved(photo.x, across, photo.width), y: moved(photo.y, down, photo.height) };
}

/** @param {{ face: number, kept: Photo }} props */
function Crop({ face, kept }) {
  // The store is written only once a drag has ended.
  const [draft, setDraft] = useState(/** @type {Photo | null} */ (null));
  const start = useRef(/** @type {PointerEvent | null} */ (null));
  const [photo, name] = [draft ?? kept, `picture ${face + 1}`];
  const [left, top, side] = cropOf(photo);
  /** @param {Photo | null} next */
  const keep = (next) => {
    start.current = null;
    setDraft(null);
    setPhoto(face, next);
  };
  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  const reached = ({ x, y, currentTarget }) => dragged(kept, [x - (start.current?.x ?? x), y - (start.current?.y ?? y)].map((way) => way / currentTarget.clientWidth));
  /** @param {KeyboardEvent} event */
  const nudge = (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    keep(dragged(kept, step.map((way) => way / 20)));
  };
  const [width, x, y] = [photo.width, -left, -top].map((length) => `${(100 * length) / side}%`);
  return (
    <div class="face">
      <div
        class="crop" role="application" aria-label={`Crop of ${name}`} tabIndex={0} onKeyDown={nudge}
        onPointerDown={(event) => event.currentTarget.setPointerCapture((start.current = event).pointerId)}
        onPointerMove={(event) => start.current && setDraft(reached(event))} onPointerUp={(event) => keep(reached(event))} onPointerCancel={() => keep(photo)}
      >
        <img src={photo.picture} alt="" draggable={false} style={{ width, left: x, top: y }} />
      </div>
      <div class="row">
        <input
          type="range" min={1} max={5} step={0.05} value={photo.zoom} aria-label={`Zoom of ${name}`}
          onInput={(event) => setDraft({ ...photo, zoom: event.currentTarget.valueAsNumber })}
          onChange={(event) => keep({ ...photo, zoom: event.currentTarget.valueAsNumber })}
        />
        <button aria-label={`Remove ${name}`} onClick={() => keep(null)}>×</button>
      </div>
    </div>
  );
}

/** @param {{ painted: Reply<"paint"> }} props */
function Painted({ painted: { names, files } }) {
  const all = Object.fromEntries(names.map((name, index) => [name, files[index]]));
  useLayoutEffect(() => document.getElementById("found")?.scrollIntoView(), []);
  return (
    <>
      <section class="card" id="found">
        <div class="wrap">
          <button class="primary" onClick={() => download("painted-cube.zip", /** @type {Bytes} */ (zipSync(all)))}>Download everything</button>
          {names.filter((name) => /\.(svg|glb|html)$/.test(name)).map((name) => <button onClick={() => download(name, all[name])}>{name}</button>)}
        </div>
        <p class="note">Print the sheets at full size. The stickers are 19.8 mm, and fit the pieces that the Soma cube exports for a printer.</p>
      </section>
      <Viewer page={all["cube.html"]} />
    </>
  );
}

export function Paint() {
  const [{ photos }, [paper, setPaper]] = [work.value, useState("a4")];
  useLayoutEffect(() => () => job.clear(), [photos, paper]);
  const paint = () => job.start(async (ask) => ask("paint", { paper }, await Promise.all(photos.flatMap((photo) => (photo ? [cropped(photo)] : [])))));
  const painted = job.run.value?.result;
  return (
    <main class="stacked">
      <section class="card">
        <h2>Ten photographs on one Soma cube</h2>
        <p>Drop up to ten photographs here. Drag each to move its crop, and slide to zoom. Numbers fill the faces that are left.</p>
        <div class="faces">
          {Array.from({ length: FACES }, (_, face) => {
            const photo = photos[face];
            return photo ? <Crop face={face} kept={photo} /> : <FileButton style="crop" accept="image/*" take={(files) => addPhotos(files, face)}>Picture {face + 1}</FileButton>;
          })}
        </div>
        <div class="wrap">
          <button class="primary" onClick={paint}>Paint the cube</button>
          <select aria-label="Paper" onChange={(event) => setPaper(event.currentTarget.value)}><option value="a4">A4</option><option value="letter">Letter</option></select>
        </div>
        <Running job={job} />
      </section>
      {painted && <Painted painted={painted} />}
    </main>
  );
}
