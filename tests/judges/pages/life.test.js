import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertRedraws, browser, press, screenshot, tenfold, visit } from "./browser.js";

after(() => browser.close());

test("the glider steps and plays in three dimensions", () => {
  tenfold("export", "glider", "life.html", "--dimensions", "3");
  return visit("life.html", async (page) => {
    assert.equal(await page.textContent("#status"), "Cycle 0: 5 active");
    await assertRedraws(page, () => press(page, "Next"));
    assert.equal(await page.textContent("#status"), "Cycle 1: 11 active");
    assert.deepEqual(await page.locator("figcaption").allTextContents(), ["z = -1", "z = 0", "z = 1"]);
    assert.deepEqual(await page.locator("#key .swatch").allTextContents(), ["z = 0", "z = ±1"]);
    await assertRedraws(page, () => press(page, "Front"), "axes");
    await press(page, "Play");
    await page.getByText("Cycle 6: 112 active").waitFor();
    await screenshot(page, "life");
  });
});

test("slices in four dimensions are labelled", () => {
  tenfold("export", "glider", "life-4.html", "--dimensions", "4");
  return visit("life-4.html", async (page) => {
    await press(page, "Next");
    assert.equal(await page.locator("figcaption").first().textContent(), "z = -1, w = -1");
    await page.press("#position", "End");
    assert.equal(await page.textContent("#status"), "Cycle 6: 848 active");
    await screenshot(page, "life-4");
  }, { colorScheme: "dark" });
});
