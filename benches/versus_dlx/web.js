// Counts a matrix on a fresh page. Prints the count, the seconds from Count to the result, and those until the page was ready.

import { setTimeout } from "node:timers/promises";
import { browser, visit } from "../../tests/judges/web/driver.js";

// The browser has its own start to finish.
await setTimeout(2000);
await visit(async (person) => {
  await person.choose(process.argv[2]);
  // As long as a person takes to look at the puzzle. The page warms up meanwhile.
  await setTimeout(2000);
  await person.solve("Count");
  const ready = await person.page.evaluate(() => performance.getEntriesByName("ready")[0].startTime / 1000);
  console.log((await person.figures())[0], /[\d.]+/.exec(await person.text("#found small"))[0], ready.toFixed(2));
});
await browser.close();
