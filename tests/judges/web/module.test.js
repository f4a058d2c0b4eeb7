// The module's kernels, with and without vectors, against brute force.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Module } from "../../../web/app/library/module.js";

const module = new Module(new WebAssembly.Module(readFileSync(process.env.MODULE)));

/** Options as bit masks, dense enough that the search is left to the kernels. */
function randomCover(seed) {
  const below = (limit) => Math.floor(((seed = (seed * 48271 + 11) % 2147483647) / 2147483647) * limit);
  const [items, longest] = [[12, 4], [24, 5], [70, 16], [140, 36]][seed % 4];
  const options = [];
  // Each round cuts a shuffled order into options, so that there are solutions.
  for (let round = 0; round < 12 + below(30); round++) {
    const order = Array.from({ length: items }, (_, item) => [item + below(4), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
    while (order.length) options.push(order.splice(0, longest - below(3)));
  }
  return { items, options };
}

function bruteForce({ items, options }) {
  const masks = options.map((option) => option.reduce((mask, item) => mask | (1n << BigInt(item)), 0n));
  const known = new Map([[0n, 1n]]);
  const ways = (free) => {
    if (!known.has(free)) known.set(free, masks.filter((mask) => mask & free & -free && !(mask & ~free)).reduce((sum, mask) => sum + ways(free ^ mask), 0n));
    return known.get(free);
  };
  return ways((1n << BigInt(items)) - 1n);
}

test("random covers have the counts of brute force", () => {
  for (let seed = 1; seed <= 120; seed++) {
    const cover = randomCover(seed);
    const text = [[...Array(cover.items).keys()], ...cover.options].map((line) => line.map((item) => `i${item}`).join(" ")).join("\n");
    for (const isScalar of [false, true]) {
      const { figures } = module.call("solve", { source: { name: "random.dlx", text, problem: 1 }, task: "count", isScalar });
      assert.equal(figures[0][1], `${bruteForce(cover)}`, `seed ${seed}`);
    }
  }
});

test("every format that is offered can be written", () => {
  for (const name of ["soma.toml", "scott.toml", "queens-8.dlx", "instant-insanity.toml"]) {
    const source = { name, text: readFileSync(new URL(`../../../models/${name}`, import.meta.url), "utf8"), problem: 1 };
    const { exports } = module.call("describe", { source }).puzzle;
    assert.ok(exports.length > 5);
    for (const format of exports) assert.equal(module.call("export", { source, format, isUnsolved: false }).failure, undefined, `${name} as ${format}`);
  }
});

test("an instance whose memory is full says so, and the next request is served", () => {
  const source = { name: "soma.toml", text: "box = [3, 3, 3]\npieces = 'soma'", problem: 1 };
  assert.match(module.call("decode", {}, [{ length: 2 ** 31 - 1 }]).failure.message, /more memory/);
  assert.equal(module.call("solve", { source, task: "count" }).figures[1][1], "480");
});
