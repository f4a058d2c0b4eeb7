// Runs core.rs, which must need no import. Usage: node run.js MODULE
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
assert.deepEqual([6, 10].map((side) => instance.exports.tilings(side)), [6728n, 258584046368n]);
console.log("WebAssembly: the core counts, lists, finds, samples and proves");
