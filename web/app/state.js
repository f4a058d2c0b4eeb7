// The open work, what the library says of it, and the keeping of it.

import { batch, computed, effect, signal } from "@preact/signals";
import { remember } from "../../src/view/page/js/dom.js";
import { loadWork, storeWork } from "./keep/store.js";
import { newWork, titleOf } from "./keep/work.js";
import { faultOf, Library, STOPPED } from "./library/library.js";

/** @import { Description, Fault, Source } from "./library/replies.js" */
/** @import { Work } from "./keep/work.js" */

/** Milliseconds for which reading may hold up a newer text. */
const PATIENCE = 1000;
const NOT_STORED = { message: "the browser refuses to store your work", remedy: "download it under Keep before you leave" };

export const TABS = { puzzle: ["Draw", "Solve", "Play", "Keep"], map: ["Fold", "Keep"], life: ["Life", "Keep"], paint: ["Paint"] };

export const work = signal(newWork({ id: "" }));
export const tab = signal("Start");
export const notice = signal(/** @type {Fault | null} */ (null));
/** It may lag behind the text. */
export const described = signal(/** @type {(Description & { source: Source }) | null} */ (null));
/** For the short requests of the editor. */
export const reader = new Library();

export const workId = computed(() => work.value.id);
const [name, text, problem] = [computed(() => work.value.name), computed(() => work.value.text), computed(() => work.value.problem)];
const isPuzzle = computed(() => Boolean(workId.value) && work.value.kind === "puzzle");
export const source = computed(() => ({ name: name.value, text: text.value, problem: problem.value, id: workId.value }));
/** Of the text as it is now. */
export const description = computed(() => (described.value?.source === source.value ? described.value : null));

const tasks = signal(0);
/** Whether the page has yet to catch up with what the user did. A search shows its own progress. */
export const isBusy = computed(() => tasks.value > 0 || (isPuzzle.value && !description.value));

const stored = signal(work.value);
const storedId = signal("");
let storing = Promise.resolve();

/** @param {unknown} error */
export function report(error) {
  if (error !== STOPPED) notice.value = faultOf(error);
}

/** @template T @param {Promise<T>} task */
export function whileBusy(task) {
  tasks.value = tasks.peek() + 1;
  return task.finally(() => tasks.value--);
}

/** @param {Partial<Work>} changes */
export function change(changes) {
  work.value = { ...work.value, isOwn: true, ...changes };
}

export const isAtRisk = () => work.value.isOwn && work.value !== stored.value;

/** What was open stays in the store. If it could not be stored, the user is asked. @param {Work} next */
export async function open(next, firstTab = TABS[next.kind][0]) {
  await storing;
  const last = work.value;
  if (isAtRisk() && !confirm(`“${titleOf(last)}” could not be stored. Discard it?`)) return false;
  const isPutAway = last.isOwn && !isAtRisk() && next.id !== storedId.value;
  batch(() => {
    notice.value = isPutAway ? { message: `“${titleOf(last)}” is kept`, remedy: "it is under Your work, on the start page" } : null;
    if (next.saved) [stored.value, storedId.value] = [next, next.id];
    [work.value, tab.value, described.value] = [next, firstTab, null];
  });
  return true;
}

/** Goes on where this tab was before a reload. */
export async function resume() {
  const session = remember(() => JSON.parse(sessionStorage.getItem("tenfold") ?? ""));
  const last = session?.example ?? (session?.id && (await loadWork(session.id).catch(report)));
  if (last) await open(last, session.tab);
  effect(() => {
    const now = work.value.isOwn ? { id: storedId.value } : { example: work.value.id ? work.value : null };
    const record = JSON.stringify({ ...now, tab: tab.value });
    remember(() => sessionStorage.setItem("tenfold", record));
  });
}

async function store() {
  const now = work.value;
  if (!isAtRisk()) return;
  try {
    [storedId.value, stored.value] = [await storeWork(now), now];
  } catch {
    notice.value = NOT_STORED;
  }
}

effect(() => {
  if (work.value.isOwn) storing = whileBusy(storing.then(store));
});

effect(() => {
  const asked = source.value;
  if (!isPuzzle.value) return;
  if (reader.delay() > PATIENCE) reader.stop();
  /** @param {Description} reply */
  const show = (reply) => asked === source.value && (described.value = { ...reply, source: asked });
  const fail = (/** @type {unknown} */ error) => show({ board: null, converted: null, labels: [], puzzle: null, error: faultOf(error) });
  reader.ask("describe", { source: asked }).then(show, fail);
});

export function close() {
  batch(() => ([work.value, tab.value] = [newWork({ id: "" }), "Start"]));
}

/** Once the description has caught up with the text. @returns {Promise<void>} */
export const whenDescribed = () => new Promise((settle) => {
  const stop = effect(() => {
    if (description.value || !isPuzzle.value) queueMicrotask(() => settle(stop()));
  });
});
