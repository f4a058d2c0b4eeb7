import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateRawSync, gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { address, browser, expect, isFirefox, Person, tenfold, visit, write } from "./driver.js";

after(() => browser.close());

const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8").trim();
const linkTo = (value) => `#v1=${deflateRawSync(value).toString("base64url")}`;
const frameText = (frame, selector) => frame.$eval(selector, (found) => found.textContent);

function counted(model) {
  const { raw, up_to_rotation: rotation, up_to_symmetry: symmetry } = JSON.parse(tenfold("count", model, "--json"));
  return [raw, rotation, symmetry].filter(Boolean);
}

test("the gallery's counts are the command line's", () => visit(async (person) => {
  await person.screenshot("start");
  const models = { "Soma": "soma", "Pentominoes 6×10": "pentominoes-6x10", "Hexiamonds": "hexiamonds", "Ball pyramid": "ball-pyramid", "Jigsaw": "jigsaw", "Queens 8": "queens-8", "Instant insanity": "instant-insanity" };
  for (const [title, model] of Object.entries(models)) {
    await person.press(title);
    await person.screenshot(model);
    await person.solve("Count");
    assert.deepEqual(await person.figures(), counted(model), model);
    await person.press("Start");
  }
}));

test("a puzzle is drawn, undone and solved, and its text follows both ways", () => visit(async (person) => {
  await person.press("Squares");
  await person.screenshot("empty");
  await person.stroke(0, 3, 12, 9);
  await expect(person.source, /box = \[4, 2\]/);
  await person.press("New piece");
  await person.stroke(0, 1);
  await expect(person.source, /\[\[piece\]\]/);
  await person.retype("any\n", "input[title^='A number']");
  await expect(person.source, /copies = "any"/);
  await person.solve("Count");
  assert.equal((await person.figures())[0], "5");

  await person.press("Draw");
  await person.press("Optional");
  await person.stroke(4, 13);
  await expect(person.source, /####\?/);
  const drawn = await person.source();
  await person.screenshot("drawn");
  await person.press("Undo");
  await expect(person.source, /box = \[4, 2\]/);
  await person.press("Redo");
  await expect(person.source, drawn);
  await person.solve("Count");
  assert.deepEqual(await person.figures(), counted(write("drawn.toml", drawn)));

  await person.press("Draw");
  await person.retype("box = [3, 3]\npieces = 'dominos!'");
  await person.sees(".text .fault", /^Line 2, column 10/);
  await person.screenshot("error");
  await person.retype("box = [5, 3]\npieces = 'trominoes'");
  await expect(() => person.count(".board .cell:not(.empty)"), 15);
}));

test("cubes are drawn by keyboard, and a set is added", () => visit(async (person) => {
  await person.press("Cubes");
  await (await person.field("Drawing")).focus();
  for (const [key, cells] of [["ArrowRight", 1], ["PageDown", 2]]) {
    for (const pressed of [key, "Enter"]) await person.page.keyboard.press(pressed);
    await person.sees(".shapes .note", new RegExp(`^Cells: ${cells} `));
  }
  for (const side of ["Width", "Height", "Layers"]) await (await person.field(side)).type("3");
  await person.press("Make a box");
  await person.press("Add the set");
  await expect(person.source, /soma/);
  await person.solve("Count");
  assert.deepEqual(await person.figures(), counted("soma"));
}));

test("solutions are browsed, optimised and taken apart", () => visit(async (person) => {
  await person.press("Soma");
  await person.solve("Browse all");
  await expect(async () => frameText(await person.viewer(), "#status"), "Solution 1 of 480");
  await person.screenshot("browse");
  await person.press("Start");
  await person.press("Open box");
  await person.solve("Take apart");
  const { assemblies, solutions } = JSON.parse(tenfold("apart", "open-box", "--json"));
  assert.deepEqual((await person.figures()).slice(0, 2), [assemblies, solutions]);
  const viewer = await person.viewer();
  await viewer.focus("#move-next");
  // The frame has a process of its own, and keys reach it only once the page has heard of the focus.
  await expect(() => person.page.evaluate(() => document.activeElement.tagName), "IFRAME");
  await person.page.keyboard.press("Enter");
  await expect(() => frameText(viewer, "#move-status"), /^Move 1 of/);
  await person.screenshot("apart");
  await person.open("knapsack.lp", "Maximize\n v: 3 x + 2 y\nSubject To\n c: 2 x + y <= 7\nBounds\n y <= 2\nGeneral\n x y\nEnd\n");
  await person.solve("Optimise");
  await person.sees("#found .headline", /^Optimal: value 11/);
}));

test("the reason for no solution is drawn on the board", () => visit(async (person) => {
  await person.open("mutilated.toml", "pieces = { set = 'dominoes', copies = 'any' }\ntarget = '''\n.#####\n######\n######\n######\n######\n#####.'''\n");
  await person.solve("Find one");
  await person.sees("#found .headline", /^There is no solution/);
  assert.equal(await person.count(".reason text"), 34);
  await person.screenshot("reason");
}));

test("a long search shows its progress, and stops at once", () => visit(async (person) => {
  await person.open("long.toml", "pieces = 'one-sided pentominoes'\nbox = [10, 9]\n");
  await person.press("Solve");
  await person.press("Count");
  await person.sees(".running", /nodes/);
  await person.press("Stop");
  await person.sees(".fault", /^Stopped after/);
  await person.solve("Find one");
  await person.sees("#found .headline", /^A solution/);
}));

test("a game is played by hand and by hints", () => visit(async (person) => {
  await person.open("game.toml", "box = [3, 2]\npieces = 'AAA.BB.C'\n");
  await person.press("Play");
  await person.press("Piece C");
  await person.stroke(1);
  await person.press("Hint");
  await person.sees("#advice", /Take back C/);
  await person.stroke(1);
  for (const [piece, cell] of [["A", 1], ["C", 5], ["B", 3]]) {
    await person.press(`Piece ${piece}`);
    await person.stroke(cell);
  }
  await person.sees("#advice", /^Solved, and checked/);

  await person.press("Start");
  await person.press("Pentominoes 6×10");
  await person.press("Play");
  const emptyAtFirst = person.page.evaluate(() => new Promise((settle) => {
    const look = () => /challenge, with one solution/.test(document.querySelector(".headline").textContent) && settle(document.querySelectorAll(".board .empty").length);
    new MutationObserver(() => setTimeout(look)).observe(document.body, { subtree: true, childList: true, characterData: true });
  }));
  await person.press("New challenge");
  assert.ok(await emptyAtFirst < 60, "the whole puzzle stands under the challenge's heading");
  await person.press("Hint");
  await person.sees("#advice", /goes there/);
  await person.page.mouse.move(...await person.middle(25));
  await person.screenshot("play");
  const letters = await person.text(".board text");
  await person.reload();
  await person.sees(".board text", letters);
}));

test("a map folds, and Conway cubes grow from a drawn start", () => visit(async (person) => {
  await person.press("Fold a map");
  await expect(person.figures, ["6032", "5031"]);
  assert.equal((await (await person.viewer()).$$("#transitions tbody tr")).length, 14);
  await person.screenshot("fold");
  const map = " .\n....\n .\n\n3R2L7\n";
  await person.open("own.txt", map);
  const { flat, cube } = JSON.parse(tenfold("walk", "own.txt", "--json"));
  await expect(person.figures, [flat, cube].map(({ password }) => `${password}`));

  await person.press("Start");
  await person.press("Conway cubes");
  await expect(person.figures, ["112"]);
  await person.stroke(4);
  await expect(person.source, /^\.#\.\.#/);
  await expect(person.figures, [JSON.parse(tenfold("life", write("start.txt", await person.source()), "--dimensions", "3", "--json")).active]);
  await person.screenshot("life");
}));

test("photographs are cropped, and their stickers downloaded", () => visit(async (person) => {
  await person.press("Paint the Soma cube");
  const photo = readFileSync(new URL("../../../docs/images/tenfold.png", import.meta.url));
  await person.choose(write("a.png", photo), write("b.png", photo), write("c.png", "no picture"));
  await person.sees(".notice", /c.png cannot be read/i);
  await (await person.field("Crop of picture 2")).focus();
  await person.page.keyboard.press("ArrowLeft");
  await person.press("Paint the cube");
  await person.viewer();
  await person.screenshot("paint");
  const files = unzipSync(await person.download("Download everything", "painted-cube.zip"));
  assert.match(tenfold("check", "soma", write("facelets.json", files["facelets.json"])), /^valid/);
  const [first, second] = Object.keys(files).filter((name) => /\.jpe?g$/.test(name));
  assert.notDeepEqual(files[first], files[second]);
}));

test("work survives a reload, another puzzle and a link, and its exports download", () => visit(async (person) => {
  await person.press("Squares");
  await person.retype("box = [20, 3]\npieces = 'pentominoes' # mine");
  await person.sees(".shapes .note", /60 in the target, and 60/);
  await person.reload();
  await expect(person.source, /# mine/);
  await person.press("Start");
  await person.press("Soma");
  await person.sees(".notice", /is kept/);
  await person.press("Start");
  await person.click(".shelf .entry");
  await expect(person.source, /# mine/);
  await person.press("Keep");
  await person.screenshot("keep");
  await person.download("Export .xmpuzzle", "my-puzzle.xmpuzzle");
  assert.equal(counted("my-puzzle.xmpuzzle")[0], counted("pentominoes-3x20")[0]);
  assert.match(`${await person.download("Export .pdf", "my-puzzle.pdf")}`, /^%PDF/);
  const link = await (await person.field("Link")).evaluate((field) => field.value);
  await visit((other) => expect(other.source, /# mine/), { fragment: link.slice(address.length) });
}));

test("two tabs that change one work keep both versions", () => visit(async (person) => {
  await person.open("shared.toml", "box = [2, 2]\npieces = 'dominoes'");
  await person.wait();
  const other = new Person(await person.page.browserContext().newPage());
  await other.page.goto(address);
  await other.click(".shelf .entry");
  await other.retype("box = [3, 3]");
  await other.wait();
  await person.page.bringToFront();
  await person.retype("box = [4, 4]");
  await person.sees(".shapes .note", /16 in the target/);
  await person.press("Start");
  await expect(() => person.count(".shelf .entry"), 2);
}));

test("work that cannot be stored is not discarded without asking", () => visit(async (person) => {
  await person.press("Squares");
  await person.stroke(0);
  await person.sees(".notice", /refuses to store/);
  await person.press("Start");
  const asked = new Promise((settle) => person.page.once("dialog", (dialog) => dialog.dismiss().then(settle)));
  await Promise.all([person.press("Soma"), asked]);
  await person.press("Draw");
  await expect(person.source, /box = \[1, 1\]/);
  person.page.on("dialog", (dialog) => dialog.accept());
}, { prepare: () => { IDBObjectStore.prototype.put = () => { throw new Error("full"); }; } }));

test("a link and a stored work of version 1 open", () => visit(async (person) => {
  await expect(person.source, /# Version 1/);
  await person.page.evaluate((work) => new Promise((settle) => {
    indexedDB.open("tenfold").onsuccess = ({ target }) => (target.result.transaction("works", "readwrite").objectStore("works").put(work, work.id).onsuccess = settle);
  }).then(() => {}), JSON.parse(sample("work-1.json")));
  await person.press("Start");
  await person.click(".shelf li:last-child:not(:first-child) .entry");
  await person.press("Play");
  await person.sees(".board text", "A\nA\nA");
}, { fragment: sample("link-1.txt") }));

test("bad files and links get a message, and names stay text", () => visit(async (person) => {
  const linked = { kind: "puzzle", name: "x.toml", text: "", problem: 1, size: "", dimensions: 3, cycles: 6 };
  for (const [fragment, words] of [
    ["#v1=cut", /damaged/], ["#v9=x", /later Tenfold/], [linkTo(Buffer.alloc(40 << 20, 32)), /too large/],
    [linkTo("null"), /damaged/], [linkTo(JSON.stringify({ ...linked, kind: "constructor" })), /damaged/],
  ]) {
    await person.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await person.sees(".notice", words);
    await person.press("Dismiss");
  }
  for (const [content, words] of [[Buffer.alloc(17 << 20), /16 MB/], [gzipSync(Buffer.alloc(40 << 20, 65)), /16 MB/], ["%PDF-1.4\n\0\0", /PDF/]]) {
    await person.choose(write("bad.bin", content));
    await person.sees(".notice", words);
    await person.press("Dismiss");
  }
  await person.open("huge.toml", "box = [100000, 100000]\npieces = 'dominoes'");
  await person.sees(".text .fault", /^Line 1/);

  const name = "</script><img src=x><b>";
  await person.open("<b>.toml", `description = '${name}'\nbox = [1, 1]\n[[piece]]\nname = '${name}'\nshape = '#'\n`);
  await person.field(`Piece ${name}`);
  await person.solve("Find one");
  const viewer = await person.viewer();
  assert.ok((await frameText(viewer, "#pieces")).endsWith(name));
  assert.deepEqual([await person.count("b, img"), (await viewer.$$("b, img")).length], [0, 0]);
}));

test("the page shows that it is at work until a file has been read", () => visit(async (person) => {
  await person.choose(write("slow.toml", "box = [2, 2]\npieces = 'dominoes'"));
  await expect(() => person.count(".busy"), 1);
  await person.page.evaluate(() => window.goOn());
  await person.wait();
  assert.match(await person.text(".shapes .note"), /4 in the target/);
}, { prepare: () => {
  const [own, held] = [Blob.prototype.arrayBuffer, new Promise((settle) => (window.goOn = settle))];
  File.prototype.arrayBuffer = function () { return held.then(() => own.call(this)); };
} }));

test("running out of memory ends the search and keeps the drawing", () => visit(async (person) => {
  await person.open("large.toml", "box = [60, 60, 12]\npieces = { set = 'pentacubes', copies = 'any' }\n");
  await person.solve("Count");
  await person.sees(".fault", /memory/);
  await person.press("Draw");
  await expect(person.source, /pentacubes/);
}));

test("without WebGL solutions are shown in layers", { skip: isFirefox && "it prepares no sandboxed frame" }, () => visit(async (person) => {
  await person.press("Soma");
  await person.solve("Find one");
  await expect(async () => (await (await person.viewer()).$$("#layers:not([hidden]) text")).length, 27);
  await person.screenshot("layers");
}, { prepare: () => {
  const own = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? own.call(this, kind) : null; };
} }));

test("a phone draws and plays by touch, and nothing is wider than it", { skip: isFirefox && "it imitates no phone" }, () => visit(async (person) => {
  const fits = async (name) => {
    await person.screenshot(`phone-${name}`);
    await person.wait();
    assert.equal(await person.page.evaluate(() => document.documentElement.scrollWidth), 390, name);
  };
  await person.press("Dark");
  await fits("start");
  await person.press("Hexagons");
  await person.page.touchscreen.touchStart(...await person.middle(0));
  await person.page.touchscreen.touchMove(...await person.middle(2));
  await person.page.touchscreen.touchEnd();
  await person.sees(".shapes .note", /^Cells: 3 /);
  await fits("draw");
  await person.press("Start");
  await person.press("Soma");
  await person.solve("Browse all");
  await person.viewer();
  await fits("solve");
  await person.press("Play");
  for (let taps = 0; taps < 2; taps++) await person.page.touchscreen.tap(...await person.middle(0));
  await expect(() => person.count(".board text"), 4);
  await fits("play");
  await person.reload();
  await person.page.waitForSelector("html.dark");
}, { viewport: { width: 390, height: 800, hasTouch: true, isMobile: true } }));
