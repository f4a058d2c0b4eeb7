// The README's picture of the solving page.

import { setTimeout } from "node:timers/promises";
import { browser, visit } from "./driver.js";

await visit(async (person) => {
  await person.press("Ball pyramid");
  await person.page.waitForSelector("#view");
  await person.page.mouse.move(0, 0);
  await setTimeout(1500);
  await person.page.screenshot({ path: process.argv[2] });
}, { viewport: { width: 1360, height: 730 } });
await browser.close();
