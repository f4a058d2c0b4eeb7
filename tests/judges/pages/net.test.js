import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertRedraws, browser, press, screenshot, tenfold, visit, write } from "./browser.js";

after(() => browser.close());
tenfold("export", "monkey-map", "net.html");

const pageData = async (page) => JSON.parse(await page.textContent("#data"));

test("the net folds and the walker walks", () => visit("net.html", async (page) => {
  await screenshot(page, "net");
  assert.equal(await page.textContent("#verdict"), "Folds into a cube.");
  assert.equal(await page.locator("#transitions tbody tr").count(), 14);
  assert.equal(await page.locator("#placements tbody tr").count(), 6);
  const colours = await page.locator("#transitions .swatch").evaluateAll((all) => all.map((each) => each.style.background));
  assert.equal(new Set(colours).size, 7);
  assert.equal(await page.textContent("#status"), "Row 5, column 7, facing up");
  assert.match(await page.textContent("#walk-note"), /5031 when folded, and 6032/);
  await assertRedraws(page, () => page.fill("#fold", "0.5"));
  await screenshot(page, "net-half");
  await page.fill("#magnify", "3");
  assert.ok((await page.locator("#flat").boundingBox()).width > 1200);
  await assertRedraws(page, () => page.press("#position", "Home"), "flat");
  assert.equal(await page.textContent("#status"), "Row 1, column 9, facing right");
  await press(page, "Play");
  await page.locator("#status", { hasNotText: "Row 1, column 9," }).waitFor();
  await press(page, "Pause");
}));

test("the picker and the grid give the verdicts", () => visit("net.html", async (page) => {
  const { hexominoes } = await pageData(page);
  assert.deepEqual([hexominoes.length, hexominoes.filter((sheet) => sheet.verdict.folds).length], [216, 64]);
  const nets = await page.getByRole("button", { name: /^Net / }).all();
  assert.equal(nets.length, 11);
  for (const net of nets) {
    await assertRedraws(page, () => net.click(), "flat");
    assert.equal(await page.textContent("#verdict"), "Folds into a cube.");
  }
  const shapes = [
    ["23 32 33 34 35 43", "They fold."],
    ["11 12 13 14 15 26", "They are not all joined."],
    ["21 22 23 24 25 33", "They do not fold."],
  ];
  for (const [cells, verdict] of shapes) {
    await press(page, "Clear");
    for (const [row, column] of cells.split(" ")) await page.click(`[aria-label="Row ${row}, column ${column}"]`);
    assert.equal(await page.textContent("#painted"), verdict);
    assert.equal((await page.textContent("#verdict")).startsWith("Paint six"), verdict.includes("joined"));
  }
  assert.match(await page.textContent("#verdict"), /at A and E.*collide/);
  await screenshot(page, "net-misfold");
}, { colorScheme: "dark" }));

test("of many laps, one is shown with the remainder", () => {
  tenfold("export", write("laps.txt", " .\n....\n .\n\n1000000000000000002L\n"), "laps.html");
  const { cube } = JSON.parse(tenfold("walk", "laps.txt", "--json"));
  return visit("laps.html", async (page) => {
    const { steps } = (await pageData(page)).walk;
    assert.equal(steps.length, 1 + 4 + 2 + 1);
    assert.deepEqual(steps[6], [...steps[2]]);
    assert.deepEqual(steps[6].slice(0, 2), [cube.row, cube.column]);
    assert.equal(await page.textContent("#status"), `Row ${cube.row}, column ${cube.column}, facing ${cube.facing}`);
  });
});
