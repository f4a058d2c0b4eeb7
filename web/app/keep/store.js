// The user's own works, in the browser's database. Several tabs may share it.

import { createStore, del, get, promisifyRequest, values } from "idb-keyval";
import { newId, VERSION } from "./work.js";

/** @import { Work } from "./work.js" */

const store = createStore("tenfold", "works");
/** For each work that is open here, the key and the time under which this tab last knew it. @type {Map<string, { id: string, saved: number }>} */
const known = new Map();

/** A later version is left alone. @param {Work | undefined} work */
const isReadable = (work) => work?.version === VERSION;

/** @returns {Promise<Work[]>} */
export const storedWorks = async () => (await values(store)).filter(isReadable).sort((a, b) => b.saved - a.saved);

/** @param {string} id @returns {Promise<Work | undefined>} */
export async function loadWork(id) {
  known.delete(id);
  return [await get(id, store)].find(isReadable);
}

/** @param {string} id */
export const removeWork = (id) => del(id, store);

/** If another tab has changed the work meanwhile, both are kept. Gives its key. @param {Work} work */
export const storeWork = (work) => store("readwrite", async (works) => {
  const stored = await promisifyRequest(works.get(known.get(work.id)?.id ?? work.id));
  const { id, saved } = known.get(work.id) ?? work;
  const stamp = { id: stored && stored.saved !== saved ? newId() : id, saved: Math.max(Date.now(), saved + 1) };
  works.put({ ...work, ...stamp }, stamp.id);
  await promisifyRequest(works.transaction);
  known.set(work.id, stamp);
  return stamp.id;
});
