// What `web/build/page.js` has put into the page.

import { part } from "../../src/view/page/js/dom.js";

/** @typedef {{ name: string, text: string, title: string, description: string, picture: string }} Entry */
/** @typedef {{ module: string, worker: string, gallery: [heading: string, entries: Entry[]][], map: string, life: string }} Built */

export const built = /** @type {Built} */ (JSON.parse(part("data").textContent ?? ""));
