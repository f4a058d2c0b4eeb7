// Faults, figures and progress in words.

import { useEffect, useState } from "preact/hooks";
import { STOPPED } from "../library/library.js";

/** @import { Fault, Figures } from "../library/replies.js" */
/** @import { Job } from "../library/job.js" */

/** @param {string} words */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** The library sets names and code between backticks. @param {{ children: string }} props */
export const Prose = ({ children }) => <>{children.slice(0, 2000).split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;

/** @param {{ fault: Fault, isMild?: boolean, goTo?: (fault: Fault) => void }} props */
export const FaultNote = ({ fault, isMild, goTo }) => (
  <p class={isMild ? "fault mild" : "fault"} role={isMild ? "status" : "alert"}>
    {fault.place && <button class="link" disabled={!goTo} onClick={() => goTo?.(fault)}>Line {fault.place.line}, column {fault.place.column}</button>}
    <strong><Prose>{capital(fault.message)}</Prose>.</strong> {fault.remedy && <><Prose>{capital(fault.remedy)}</Prose>.</>}
  </p>
);

/** Counts are text, since they may have any length. @param {{ of: Figures }} props */
export const Results = ({ of: { figures, claims } }) => (
  <>
    <dl class="figures">
      {figures.map(([name, value]) => <div><dd>{name.endsWith("password") ? value : value.replace(/\B(?=(\d{3})+$)/g, ",")}</dd><dt>{name}</dt></div>)}
    </dl>
    <ul class="claims">{claims.map((line) => <li class={line.startsWith("checked") ? "checked" : ""}><Prose>{capital(line.replace("add `--", "use the command line with `--"))}</Prose></li>)}</ul>
  </>
);

/** While a job runs, its progress and a way to stop it. Afterwards its fault, if it has one. @param {{ job: Job<any>, hidesFault?: boolean }} props */
export function Running({ job, hidesFault }) {
  const [run, [, setNow]] = [job.run.value, useState(0)];
  const isRunning = Boolean(run && !run.ended);
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setNow(Date.now()), 200) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  if (!run) return null;
  const { nodes, value, bound } = run.progress ?? {};
  const words = [
    `${(((run.ended ?? Date.now()) - run.began) / 1000).toFixed(1)} s`,
    nodes && `${nodes.toLocaleString("en")} nodes`,
    value && `best so far ${value}`,
    bound && `bound ${bound}`,
  ].filter(Boolean).join(" · ");
  if (run.fault === STOPPED.fault) return <FaultNote fault={{ message: `stopped after ${words}`, remedy: "the search has no result" }} isMild />;
  if (run.ended) return run.fault && !hidesFault ? <FaultNote fault={run.fault} /> : null;
  return (
    <div class="running">
      <progress aria-label="Working" />
      <p>{words}</p>
      <button class="primary" onClick={() => job.stop()}>Stop</button>
    </div>
  );
}
