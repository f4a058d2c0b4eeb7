// The card that holds the work's text, with its faults at their places.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { goTo, markFaults, stepBack, stepOn, steps, view } from "../editor.js";
import { FaultNote } from "./words.jsx";

/** @import { Fault } from "../library/replies.js" */

export const History = () => (
  <div class="switch">
    <button disabled={!steps.value.back} onClick={stepBack}>Undo</button>
    <button disabled={!steps.value.on} onClick={stepOn}>Redo</button>
  </div>
);

/** @param {{ heading: string, error?: Fault | null, warnings?: Fault[] }} props */
export function Text({ heading, error, warnings }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => box.current?.append(view.dom), []);
  useEffect(() => markFaults(error, warnings ?? []), [error, warnings]);
  return (
    <section class="card text">
      <h2>{heading}</h2>
      <div ref={box} class="editor" />
      {error && <FaultNote fault={error} goTo={goTo} />}
      {warnings?.slice(0, 3).map((warning) => <FaultNote fault={warning} goTo={goTo} isMild />)}
    </section>
  );
}
