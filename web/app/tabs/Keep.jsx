// The work's name, its link and its downloads.

import { useMemo, useState } from "preact/hooks";
import { download } from "../keep/bytes.js";
import { titleOf, toLink } from "../keep/work.js";
import { Job } from "../library/job.js";
import { Running } from "../parts/words.jsx";
import { change, description, source, work } from "../state.js";
import { ApartChoice, isApart } from "./Solve.jsx";
import { askTopic } from "./Topics.jsx";

/** @type {Record<string, string | undefined>} */
const FORMATS = {
  html: "A page to mail, which turns and plays", svg: "A drawing", pdf: "A booklet, with the solutions at the back", glb: "A solid, for a 3D program",
  stl: "The pieces, to print", "3mf": "The pieces in colour, to print", toml: "A model file", xmpuzzle: "For BurrTools",
  dlx: "The matrix, for Knuth's programs", lp: "An integer program", mps: "An integer program", opb: "A pseudo-Boolean program", pbp: "A proof, for VeriPB",
};
const job = /** @type {Job<void>} */ (new Job());

function Link() {
  const fragment = useMemo(() => toLink(work.value), [work.value]);
  const [isCopied, setCopied] = useState(false);
  if (!fragment) return <p class="note">This text is too long for a link. Send its file.</p>;
  const link = location.href.split("#")[0] + fragment;
  const copy = () => navigator.clipboard.writeText(link).then(() => setCopied(true), () => {});
  return (
    <>
      <div class="row">
        <input type="text" class="grow" readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
        {navigator.clipboard && <button onClick={copy}>{isCopied ? "Copied" : "Copy the link"}</button>}
      </div>
      <p class="note">The link holds the whole text, and no server sees it.</p>
    </>
  );
}

export function Keep() {
  const [{ kind, name, text }, title, puzzle] = [work.value, titleOf(work.value), description.value?.puzzle];
  const formats = kind === "puzzle" ? puzzle?.exports ?? [] : ["html", "svg"];
  /** @param {string} format */
  const save = (format, isUnsolved = false) => job.start(async (ask) => {
    const asked = { ...source.value, isApart: puzzle?.hasSlides && isApart.value && ["html", "svg", "glb", "pdf"].includes(format) };
    const { files } = await (kind === "puzzle" ? ask("export", { source: asked, format, isUnsolved }) : askTopic(ask, work.value, format));
    download(`${title}${isUnsolved ? "-unsolved" : ""}.${format}`, files[0]);
  });
  return (
    <main class="stacked">
      <div class="cards">
        <section class="card">
          <h2>Your file</h2>
          <div class="row">
            <input type="text" class="grow" aria-label="Name" value={name} onChange={(event) => change({ name: event.currentTarget.value || name })} />
            <button class="primary" onClick={() => download(name, text)}>Download</button>
          </div>
          <p class="note">Your work is also stored in this browser as you go.</p>
        </section>
        <section class="card"><h2>Link</h2><Link /></section>
      </div>
      <section class="card">
        <h2>Exports</h2>
        {puzzle?.hasSlides && <ApartChoice />}
        <div class="gallery">
          {Object.keys(FORMATS).filter((format) => formats.includes(format)).map((format) => (
            <button class="entry" aria-label={`Export .${format}`} onClick={() => save(format)}><strong>.{format}</strong><small>{FORMATS[format]}</small></button>
          ))}
          {formats.includes("pdf") && (
            <button class="entry" aria-label="Export unsolved" onClick={() => save("svg", true)}><strong>.svg</strong><small>The puzzle, unsolved</small></button>
          )}
        </div>
        {!formats.length && <p class="note">There are exports once the text is a whole puzzle.</p>}
        <Running job={job} />
      </section>
    </main>
  );
}
