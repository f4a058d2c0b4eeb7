// The page's frame: its heading, its tabs and its notices.

import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { offerTheme } from "../../src/view/page/js/dom.js";
import { titleOf } from "./keep/work.js";
import { isDark } from "./parts/Viewer.jsx";
import { FaultNote } from "./parts/words.jsx";
import { change, described, description, isBusy, notice, tab, TABS, work } from "./state.js";
import { Draw } from "./tabs/Draw.jsx";
import { Keep } from "./tabs/Keep.jsx";
import { Paint } from "./tabs/Paint.jsx";
import { Play } from "./tabs/Play.jsx";
import { Solve } from "./tabs/Solve.jsx";
import { Start } from "./tabs/Start.jsx";
import { Fold, Life } from "./tabs/Topics.jsx";

/** @type {Record<string, import("preact").FunctionComponent | undefined>} */
const VIEWS = { Start, Draw, Keep, Fold, Life, Paint };

/** A view that fails leaves the other tabs working. */
function View() {
  const [[crash], Plain] = [useErrorBoundary(), VIEWS[tab.value]];
  if (crash) return <main class="card"><FaultNote fault={{ message: "this is too much for the page to show", remedy: "the text is still under Keep" }} /></main>;
  if (Plain) return <Plain />;
  const { puzzle, board = null, error } = description.value ?? {};
  if (puzzle) return tab.value === "Play" ? <Play /> : <Solve puzzle={puzzle} board={board} />;
  return <main class="card">{error ? <FaultNote fault={error} goTo={() => (tab.value = "Draw")} /> : "Reading…"}</main>;
}

const Busy = () => isBusy.value && <progress class="busy" aria-label="Working" />;

function Problems() {
  const [labels, { problem }] = [described.value?.labels ?? [], work.value];
  if (labels.length < 2 && problem === 1 || tab.value === "Start") return null;
  return (
    <label class="choice problems">
      This file holds several puzzles
      <select value={problem} onChange={(event) => change({ problem: Number(event.currentTarget.value), placed: [], challenge: null })}>
        {(labels.length ? labels : [null]).map((label, index) => <option value={index + 1}>{index + 1}{label ? `: ${label.slice(0, 60)}` : ""}</option>)}
      </select>
    </label>
  );
}

export function App() {
  const theme = useRef(/** @type {HTMLButtonElement | null} */ (null));
  const [{ id, kind }, title] = [work.value, titleOf(work.value)];
  useLayoutEffect(() => void (theme.current && offerTheme(theme.current, (dark) => (isDark.value = dark))), []);
  useLayoutEffect(() => void (document.title = id ? `${title} · Tenfold` : "Tenfold"), [id, title]);
  useLayoutEffect(() => scrollTo(0, 0), [id, tab.value]);
  return (
    <>
      <header>
        <h1><span class="mark">Tenfold</span>{id && <span class="title">{title}</span>}</h1>
        <nav class="switch" aria-label="Tabs" hidden={!id}>
          {["Start", ...TABS[kind]].map((name) => <button aria-pressed={tab.value === name} onClick={() => ([tab.value, notice.value] = [name, null])}>{name}</button>)}
        </nav>
        <button ref={theme} id="theme">Dark</button>
      </header>
      {notice.value && (
        <div class="notice">
          <FaultNote fault={notice.value} isMild />
          <button aria-label="Dismiss" onClick={() => (notice.value = null)}>×</button>
        </div>
      )}
      <Busy />
      <Problems />
      <View key={`${id} ${tab.value}`} />
    </>
  );
}
