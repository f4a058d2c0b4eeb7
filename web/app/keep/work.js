// What the user works on, as it is stored and as a link carries it. Both forms are of version 1.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { Failure } from "../library/library.js";
import { fromBase64, toBase64 } from "./bytes.js";

/** @import { Challenge, Kind, Placed } from "../library/replies.js" */
/** @typedef {{ picture: string, width: number, height: number, x: number, y: number, zoom: number }} Photo */
/**
 * @typedef {object} Work
 * @property {number} version
 * @property {string} id
 * @property {number} saved When it was last stored.
 * @property {boolean} isOwn It is more than an example as it came.
 * @property {Kind} kind
 * @property {string} name
 * @property {string} text
 * @property {number} problem Which puzzle of the text, from 1.
 * @property {Challenge | null} challenge What is played in place of the text.
 * @property {Placed[]} placed
 * @property {string} size Of the box that a map folds into.
 * @property {number} dimensions
 * @property {number} cycles
 * @property {(Photo | null)[]} photos
 */

export const VERSION = 1;
const LINKED = /** @type {const} */ (["kind", "name", "text", "problem", "size", "dimensions", "cycles"]);
/** In characters, which every browser takes in an address, and in bytes once unpacked. */
const [LONGEST_LINK, LARGEST_LINKED] = [60_000, 2 << 20];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {Partial<Work>} given @returns {Work} */
export const newWork = (given) => ({
  version: VERSION, id: newId(), saved: 0, isOwn: false, kind: "puzzle", name: "puzzle.toml", text: "", problem: 1,
  challenge: null, placed: [], size: "", dimensions: 3, cycles: 6, photos: [], ...given,
});

/** @param {Work} work */
export const titleOf = ({ name }) => name.replace(/(.)\.\w+$/, "$1");

/** The fragment of an address, if the work fits in one. @param {Work} work */
export function toLink(work) {
  const bytes = strToU8(JSON.stringify(work, [...LINKED]));
  if (bytes.length > LARGEST_LINKED) return null;
  const packed = toBase64(deflateSync(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return packed.length > LONGEST_LINK ? null : `#v${VERSION}=${packed}`;
}

/** @param {string} fragment */
export function fromLink(fragment) {
  const [, version, packed] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw new Failure({ message: "this link is from a later Tenfold", remedy: "open it with a newer page" });
  const damaged = new Failure({ message: "this link is damaged, cut short or too large", remedy: "ask for it again, or for the file" });
  const [work, out] = [newWork({ isOwn: true }), new Uint8Array(LARGEST_LINKED)];
  let linked;
  try {
    linked = JSON.parse(strFromU8(inflateSync(fromBase64(packed.slice(0, LONGEST_LINK).replaceAll("-", "+").replaceAll("_", "/")), { out })));
  } catch {
    throw damaged;
  }
  const isCount = (/** @type {string} */ key) => Number.isInteger(linked[key]) && linked[key] >= 0 && linked[key] < 1e6;
  const isSound = LINKED.every((key) => (typeof work[key] === "number" ? linked && isCount(key) : typeof linked?.[key] === "string"));
  if (!isSound || !["puzzle", "map", "life"].includes(linked.kind)) throw damaged;
  return { ...work, ...Object.fromEntries(LINKED.map((key) => [key, linked[key]])), name: linked.name.slice(0, 200) };
}
