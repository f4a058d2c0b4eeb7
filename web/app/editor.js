// The text of the open work. Its history is the only one, so a change to the drawing is undone there too.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { effect, signal } from "@preact/signals";
import { change, reader, report, whileBusy, work, workId } from "./state.js";

/** @import { Edit, Fault } from "./library/replies.js" */

export const view = new EditorView();
export const steps = signal({ back: 0, on: 0 });
export const [stepBack, stepOn] = [() => undo(view), () => redo(view)];

const follow = EditorView.updateListener.of(({ docChanged, state }) => {
  if (!docChanged) return;
  steps.value = { back: undoDepth(state), on: redoDepth(state) };
  change({ text: state.doc.toString(), placed: [], challenge: null });
});

effect(() => {
  const { name, text, kind } = workId.value ? work.peek() : { name: "", text: "", kind: "" };
  const extensions = [
    lineNumbers(), lintGutter(), history(), keymap.of([...defaultKeymap, ...historyKeymap]), follow, syntaxHighlighting(classHighlighter),
    kind === "puzzle" && name.endsWith(".toml") ? StreamLanguage.define(toml) : [],
    EditorView.contentAttributes.of({ "aria-label": "Text" }),
  ];
  view.setState(EditorState.create({ doc: text, extensions }));
  steps.value = { back: 0, on: 0 };
});

/** As one step of the history. What stays at either end keeps the cursor and the scrolling. @param {string} text */
export function rewrite(text) {
  const old = view.state.doc.toString();
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

let editing = Promise.resolve();

/** Changes are made in turn, each to the text that the last has left. @param {Edit} edit */
export function applyEdit(edit) {
  editing = editing.then(async () => {
    const before = work.value;
    const { text } = await reader.ask("edit", { text: before.text, change: edit });
    if (work.value.id === before.id && work.value.text === before.text) rewrite(text);
  }).catch(report);
  return whileBusy(editing);
}

/** The word at a fault's place. Its column counts characters. @param {Fault} fault */
function rangeOf({ place }) {
  const { doc } = view.state;
  const line = doc.line(Math.min(place?.line ?? 1, doc.lines));
  const before = [...line.text].slice(0, (place?.column ?? 1) - 1).join("").length;
  return { from: line.from + before, to: line.from + before + (/^\S*/.exec(line.text.slice(before))?.[0].length ?? 0) };
}

/** @param {Fault | null | undefined} error @param {Fault[]} warnings */
export function markFaults(error, warnings) {
  const marks = [...(error ? [error] : []), ...warnings].filter((fault) => fault.place).map((fault) => ({
    ...rangeOf(fault), severity: /** @type {"error" | "warning"} */ (fault === error ? "error" : "warning"), message: `${fault.message}: ${fault.remedy}`,
  }));
  view.dispatch(setDiagnostics(view.state, marks));
}

/** @param {Fault} fault */
export function goTo(fault) {
  view.dispatch({ selection: { anchor: rangeOf(fault).from }, scrollIntoView: true });
  view.focus();
}
