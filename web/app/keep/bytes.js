// Bytes on their way into and out of the page.

import { strFromU8, strToU8 } from "fflate";
import { make } from "../../../src/view/page/js/dom.js";

/** @param {string} text */
export const fromBase64 = (text) => /** @type {import("../library/replies.js").Bytes} */ (strToU8(atob(text), true));

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(strFromU8(bytes, true));

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
