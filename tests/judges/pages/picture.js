// The README's picture: the ten painted assemblies, as the page draws them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { browser, drawn, paint, pngBytes, press, visit } from "./browser.js";

const MOST_BYTES = 300_000;

/** Sky, sun, far hills and near hills. Flat colours keep the file small. */
const SCHEMES = [
  ["#e8553e", "#ffd66b", "#b5333a", "#6e2140"], ["#f29a2e", "#fff0b8", "#d2622a", "#8a3524"],
  ["#e3b505", "#fff6d0", "#8f9a27", "#48661f"], ["#52b56a", "#f5f7a8", "#22865c", "#12544a"],
  ["#1fb0a8", "#ffe9a8", "#127f8c", "#0d4c66"], ["#3fa3e8", "#fff3c2", "#1f6fbf", "#16407f"],
  ["#3a55c4", "#ffd66b", "#27348b", "#171c52"], ["#8257d6", "#ffc9a3", "#5a35a3", "#321d66"],
  ["#c94fb5", "#ffe0a3", "#8f2d8f", "#521a5e"], ["#f0668c", "#fff0c9", "#bd3a6e", "#73204f"],
];

function drawLandscape([index, schemes]) {
  const [sky, sun, ...hills] = schemes[index];
  const pen = Object.assign(document.createElement("canvas"), { width: 600, height: 600 }).getContext("2d");
  pen.fillStyle = sky;
  pen.fillRect(0, 0, 600, 600);
  pen.fillStyle = sun;
  pen.arc(105, 110, 62, 0, 2 * Math.PI);
  pen.fill();
  hills.forEach((colour, near) => {
    pen.beginPath();
    pen.moveTo(0, 600);
    for (let x = 0; x <= 600; x += 5) pen.lineTo(x, 360 + 125 * near + 45 * Math.sin(x / 105 + index + 2.4 * near));
    pen.lineTo(600, 600);
    pen.fillStyle = colour;
    pen.fill();
  });
  Object.assign(pen, { fillStyle: "#fff", font: "bold 500px 'DejaVu Sans', sans-serif", textAlign: "center" });
  pen.fillText(`${index}`, 320, 490);
  return pen.canvas.toDataURL();
}

async function arrange(shots) {
  const [side, crop] = [256, 0.9];
  const pen = Object.assign(document.createElement("canvas"), { width: 5 * side, height: 2 * side }).getContext("2d");
  pen.imageSmoothingQuality = "high";
  for (const [index, src] of shots.entries()) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const span = crop * image.height;
    const from = [(image.width - span) / 2, (image.height - span) / 2, span, span];
    pen.drawImage(image, ...from, (index % 5) * side, Math.floor(index / 5) * side, side, side);
  }
  // Fewer levels compress better.
  const pixels = pen.getImageData(0, 0, 5 * side, 2 * side);
  pixels.data.forEach((level, index) => { pixels.data[index] = Math.round(level / 5) * 5; });
  pen.putImageData(pixels, 0, 0);
  return pen.canvas.toDataURL();
}

const picture = await visit(await paint(drawLandscape, SCHEMES), async (page) => {
  // Just enough to show the pieces.
  await page.fill("#explode", "0.01");
  const shots = [];
  for (const index of SCHEMES.keys()) {
    await page.locator("#stops button").nth(index).click();
    await press(page, "Reset");
    shots.push(await drawn(page));
  }
  return pngBytes(await page.evaluate(arrange, shots));
});
await browser.close();
assert.ok(picture.length < MOST_BYTES, `the picture has ${picture.length} bytes`);
writeFileSync(process.argv[2], picture);
