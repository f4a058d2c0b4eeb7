// The photographs of a painted cube, and their crops.

import { make, penFor } from "../../src/view/page/js/dom.js";
import { fromBase64 } from "./keep/bytes.js";
import { change, notice, whileBusy, work } from "./state.js";

/** @import { Photo } from "./keep/work.js" */

export const FACES = 10;
/** In pixels: the longer side of a photograph as it is kept, and the side of a crop. */
const [KEPT_SIDE, CROP_SIDE] = [2000, 900];

/** @param {CanvasImageSource} image @param {number[]} part Its left, top, width and height. @param {number} scale */
function jpegOf(image, [left, top, width, height], scale) {
  const pen = penFor(make("canvas"), width * scale, height * scale);
  Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.drawImage(image, left, top, width, height, 0, 0, pen.canvas.width, pen.canvas.height);
  return { picture: pen.canvas.toDataURL("image/jpeg", 0.92), width: pen.canvas.width, height: pen.canvas.height };
}

/** @param {File} file @returns {Promise<Photo>} */
async function photoOf(file) {
  const image = await createImageBitmap(file);
  const kept = jpegOf(image, [0, 0, image.width, image.height], Math.min(1, KEPT_SIDE / Math.max(image.width, image.height)));
  image.close();
  // Faces are near the top of a tall picture.
  return { ...kept, x: 0.5, y: kept.height > kept.width ? 0.2 : 0.5, zoom: 1 };
}

/** @param {number} face @param {Photo | null} photo */
export const setPhoto = (face, photo) => change({ photos: Array.from({ length: FACES }, (_, index) => (index === face ? photo : work.value.photos[index] ?? null)) });

/** Fills the free faces, from `first` on and round again. @param {File[]} files */
export async function addPhotos(files, first = 0) {
  const { id } = work.value;
  for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }))) {
    const photo = await whileBusy(photoOf(file)).catch(() => null);
    const face = Array.from({ length: FACES }, (_, step) => (first + step) % FACES).find((index) => !work.value.photos[index]);
    if (work.value.id !== id) return;
    if (!photo) notice.value = { message: `\`${file.name}\` cannot be read as a picture`, remedy: "save it as JPEG or PNG" };
    else if (face === undefined) notice.value = { message: `\`${file.name}\` was left out, since all ten faces are taken`, remedy: "remove a picture first" };
    else setPhoto(face, photo);
  }
}

/** The left, the top and the side of the square that is used. @param {Photo} photo */
export function cropOf({ width, height, x, y, zoom }) {
  const side = Math.min(width, height) / zoom;
  return [x * (width - side), y * (height - side), side];
}

/** @param {Photo} photo */
export async function cropped(photo) {
  const [image, [left, top, side]] = [Object.assign(new Image(), { src: photo.picture }), cropOf(photo)];
  await image.decode();
  // Just under a whole number, which the canvas rounds up.
  return fromBase64(jpegOf(image, [left, top, side, side], (CROP_SIDE - 0.01) / side).picture.split(",")[1]);
}
