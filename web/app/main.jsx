// Starts the page, and takes what is dropped, pasted or linked.

import { render } from "preact";
import { part } from "../../src/view/page/js/dom.js";
import { App } from "./App.jsx";
import { stepBack, stepOn } from "./editor.js";
import { compiling } from "./library/library.js";
import { openFiles, openLink, openText } from "./opening.js";
import { isAtRisk, report, resume, tab } from "./state.js";
import { warmUp } from "./tabs/Solve.jsx";

/** @param {Event} event */
const isInField = ({ target }) => target instanceof Element && Boolean(target.closest("input, textarea, .cm-editor"));

/** @param {Event} event @param {DataTransfer | null} data */
function take(event, data) {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
  if (!files.length && (!text?.trim() || isInField(event))) return;
  event.preventDefault();
  event.stopPropagation();
  if (files.length) openFiles(files);
  else if (text) openText(text);
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer), { capture: true });
addEventListener("paste", (event) => take(event, event.clipboardData), { capture: true });
addEventListener("hashchange", openLink);
addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
addEventListener("keydown", (event) => {
  const step = { z: event.shiftKey ? stepOn : stepBack, y: stepOn }[event.key.toLowerCase()];
  if (!step || !(event.ctrlKey || event.metaKey) || isInField(event) || !["Draw", "Life"].includes(tab.value)) return;
  event.preventDefault();
  step();
});

await resume();
await openLink();
render(<App />, part("app"));
compiling.then(() => {
  performance.mark("ready");
  warmUp();
}, report);
