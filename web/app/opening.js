// Opens files, pasted text and links.

import { addPhotos } from "./photos.js";
import { fromLink, newWork } from "./keep/work.js";
import { Failure, Library } from "./library/library.js";
import { notice, open, report, whileBusy, work } from "./state.js";

/** Of a file, and of its text. The editor and the store hold it whole. */
const LARGEST = 16 << 20;
const opener = new Library();

export const newPainting = () => newWork({ kind: "paint", name: "Painted Soma cube" });

/** @param {number} size */
function requireSmall(size) {
  if (size > LARGEST) throw new Failure({ message: "this file has more than the 16 MB that the page takes", remedy: "use the command line" });
}

/** @param {File} file */
async function openFile(file) {
  requireSmall(file.size);
  opener.stop();
  const decoded = await opener.ask("decode", {}, [new Uint8Array(await file.arrayBuffer())]);
  requireSmall(decoded.text.length);
  const { kind, name, text, warnings } = await opener.ask("open", { name: file.name, text: decoded.text });
  requireSmall(text.length);
  const [warning] = warnings ?? decoded.warnings;
  if ((await open(newWork({ kind, name, text, isOwn: true }))) && warning) notice.value = warning;
}

/** Pictures go on the Soma cube. Of other files, the last stays open and the rest are kept. @param {File[]} files */
export async function openFiles(files) {
  const isPicture = (/** @type {File} */ file) => file.type.startsWith("image/");
  for (const file of files.filter((each) => !isPicture(each))) await whileBusy(openFile(file)).catch(report);
  if (!files.some(isPicture)) return;
  if (await open(work.value.kind === "paint" ? work.value : newPainting())) await addPhotos(files.filter(isPicture));
}

/** @param {string} text */
export const openText = (text) => openFiles([new File([text], "pasted")]);

export async function openLink() {
  const { hash } = location;
  if (!/^#v\d/.test(hash)) return;
  // A reload is to bring back the work, and not the link once more.
  history.replaceState(null, "", location.href.slice(0, -hash.length));
  try {
    await open(fromLink(hash));
  } catch (error) {
    report(error);
  }
}
