import assert from "node:assert/strict";
import { after, test } from "node:test";
import { explosion } from "../../../src/view/page/js/explode.js";
import { cellsOf, still } from "../../../src/view/page/js/timeline.js";
import { assertRedraws, browser, drawn, press, screenshot, tenfold, visit, write } from "./browser.js";

after(() => browser.close());
tenfold("export", "soma", "soma.html");

test("mouse and keyboard work every control of a packing", () => visit("soma.html", async (page) => {
  await screenshot(page, "soma");
  const home = await drawn(page);
  await page.mouse.move(400, 400);
  await assertRedraws(page, async () => {
    await page.mouse.down();
    await page.mouse.move(460, 430);
    await page.mouse.up();
  });
  await assertRedraws(page, () => page.mouse.wheel(0, 200));
  for (const key of ["ArrowLeft", "ArrowUp", "+", "f", "PageDown", "PageUp"]) await assertRedraws(page, () => page.press("#view", key));
  for (const name of ["Zoom in", "Zoom out", "Next", "Back", "Reset"]) await assertRedraws(page, () => press(page, name));
  assert.ok(await drawn(page) === home, "the view is back where it began");
  await assertRedraws(page, () => page.fill("#explode", "0.5"));
  await press(page, "Dark");
  assert.equal(await page.getAttribute("html", "class"), "dark");
  await screenshot(page, "soma-exploded");
  await assertRedraws(page, () => page.uncheck("#letters"));
  assert.equal(await page.locator("#pieces input").count(), 7);
  await assertRedraws(page, () => page.locator("#pieces input").first().uncheck());
}));

test("one finger turns and two pinch, on a dark phone", () => visit("soma.html", async (page) => {
  const session = await page.context().newCDPSession(page);
  const touch = (type, xs) => session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
  for (const [from, to] of [[[150], [220]], [[120, 280], [140, 260]]]) {
    await assertRedraws(page, async () => {
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd", []);
    });
  }
  assert.equal(await page.getAttribute("html", "class"), "dark");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await screenshot(page, "phone");
  await page.locator("#pieces").scrollIntoViewIfNeeded();
  assert.ok((await page.locator("#view").boundingBox()).y >= 0, "the view stays in sight");
}, { viewport: { width: 390, height: 800 }, hasTouch: true, colorScheme: "dark" }));

test("a thousand solutions open", () => {
  tenfold("export", "pentominoes-6x10", "thousand.html", "--limit", "1000");
  return visit("thousand.html", async (page) => {
    assert.equal(await page.getAttribute("#position", "max"), "999");
    await assertRedraws(page, () => page.press("#position", "End"));
    assert.match(await page.textContent("#status"), /1,?000/);
    await screenshot(page, "pentominoes");
  });
});

for (const model of ["instant-insanity", "snake", "hex-tower", "hexiamonds", "ball-pyramid"]) {
  test(`${model} is drawn`, () => {
    tenfold("export", model, `${model}.html`);
    return visit(`${model}.html`, async (page) => {
      await screenshot(page, model);
      await assertRedraws(page, () => press(page, "Front"));
    });
  });
}

test("the moves of a solution can be stepped through and undone", () => {
  tenfold("export", "open-box", "moves.html", "--apart");
  return visit("moves.html", async (page) => {
    const home = await drawn(page);
    await assertRedraws(page, () => press(page, "Step"));
    assert.match(await page.textContent("#move-status"), /^Move 1 of \d+: (slide|take) /);
    await screenshot(page, "moves");
    await press(page, "Undo");
    assert.ok(await drawn(page) === home, "the pieces are back where they began");
    await press(page, "Step");
    await press(page, "Next");
    assert.match(await page.textContent("#move-status"), /^\d+ moves/);
  });
});

test("names stay text", () => {
  const names = ["</script>", "<!--<script>", "<b>&amp;"];
  const pieces = names.map((name, index) => `[[piece]]\nname = '${name}'\nshape = '${"#".repeat(index + 1)}'\n`);
  tenfold("export", write("names.toml", `box = [3, 2]\n${pieces.join("")}`), "names.html");
  return visit("names.html", async (page) => {
    const shown = await page.locator("#pieces label").allTextContents();
    assert.deepEqual(shown.map((text, index) => text.endsWith(names[index])), [true, true, true]);
    assert.equal(await page.locator("script, b").count(), 2);
  });
});

test("a solution's number and the theme survive a reload, and the view pans", () => visit("soma.html", async (page) => {
  await page.fill("#number", "123");
  await page.press("#number", "Enter");
  await press(page, "Dark");
  await page.reload();
  await page.getByText("Solution 123 of 480").waitFor();
  assert.equal(await page.getAttribute("html", "class"), "dark");
  await assertRedraws(page, () => page.press("#view", "Shift+ArrowLeft"));
}));

test("each copy has a shade and a box, and a marked piece keeps its own colour", async () => {
  const colours = (page) => page.locator("#pieces .swatch").evaluateAll((all) => new Set(all.map((each) => each.style.background)).size);
  for (const [model, boxes, shades] of [["slothouber-graatsma", 6, 6], ["macmahon", 24, 1]]) {
    tenfold("export", model, `${model}.html`, "--limit", "1");
    assert.deepEqual(await visit(`${model}.html`, async (page) => [await page.locator("#pieces input").count(), await colours(page)]), [boxes, shades]);
  }
});

test("no two pieces of Soma overlap on their way out", () => visit("soma.html", async (page) => {
  const { bodies, frames, layers } = JSON.parse(await page.textContent("#data"));
  for (const [number, { placed, slides }] of frames.entries()) {
    const at = explosion(bodies, still(bodies, placed), slides, layers);
    for (let amount = 0.01; amount < 1; amount *= 1.3) {
      const cells = at(amount).placed.flatMap((each) => cellsOf(bodies, each));
      const overlaps = (a, index) => cells.slice(0, index).some((b) => a.every((along, axis) => Math.abs(along - b[axis]) < 0.95));
      assert.ok(!cells.some(overlaps), `solution ${number + 1} at ${amount}`);
    }
  }
}));

test("a stack has the steps that the terminal gives", () => visit("instant-insanity.html", async (page) => {
  const steps = (await page.textContent("#steps")).trim();
  assert.ok(steps && tenfold("solve", "instant-insanity", "--all").includes(steps));
}));

test("without WebGL solutions are shown in layers", () => visit("soma.html", async (page) => {
  const letters = () => page.locator("#layers text").allTextContents();
  const first = await letters();
  await press(page, "Next");
  assert.equal(first.length, 27);
  assert.notDeepEqual(await letters(), first);
}, { prepare: () => { HTMLCanvasElement.prototype.getContext = () => null; } }));
