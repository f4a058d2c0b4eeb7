// Joins the module, the scripts, the style and the gallery into one HTML file: `node page.js MODULE PAGE [MOST_BYTES]`.

import { buildSync } from "esbuild";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Module } from "../app/library/module.js";
import { gallery, readModel } from "./gallery.js";

// A frame inherits this policy, and the exported pages that it shows have their scripts inline.
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; base-uri 'none'; form-action 'none'";

/** @param {string} entry @param {"esm" | "iife"} [format] */
function bundle(entry, format) {
  const entryPoints = [fileURLToPath(new URL(entry, import.meta.url))];
  return buildSync({ entryPoints, format, bundle: true, minify: true, write: false, target: "es2022", jsx: "automatic", jsxImportSource: "preact" }).outputFiles[0].text;
}

const [modulePath, pagePath, mostBytes] = process.argv.slice(2);
const module = readFileSync(modulePath);
const built = {
  module: gzipSync(module, { level: 9 }).toString("base64"),
  worker: bundle("../app/library/worker.js", "iife"),
  gallery: gallery(new Module(new WebAssembly.Module(module))),
  map: readModel("nets/monkey-map.txt"),
  life: readModel("life/glider.txt"),
};
const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Tenfold</title>
<link rel="icon" href="data:,">
<style>${bundle("../../src/view/page/page.css")}${bundle("../app/app.css")}</style>
</head>
<body>
<div id="app"></div>
<noscript><p class="note">This page needs JavaScript.</p></noscript>
<script id="data" type="application/json">${JSON.stringify(built).replaceAll("<", "\\u003c")}</script>
<script type="module">${bundle("../app/main.jsx", "esm")}</script>
</body>
</html>
`;
const bytes = Buffer.byteLength(page);
if (bytes > Number(mostBytes)) throw new Error(`the page has ${bytes} bytes, and may have ${mostBytes}`);
writeFileSync(`${pagePath}.draft`, page);
renameSync(`${pagePath}.draft`, pagePath);
console.log(`${pagePath}: ${(bytes / 1e6).toFixed(1)} MB`);
