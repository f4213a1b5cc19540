// Prints every table whose rows match: `main.mjs NAME_REGEX`, once the baseline has written its cases.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { openBrowser } from "./browser.mjs";
import { openRuntimes, printModels, printReading, printSummary } from "./engine.mjs";
import { printFeatures } from "./page/features.mjs";
import { printExporting, printImporting, printStarting } from "./page/files.mjs";
import { printSizes, printWidgets } from "./page/footprint.mjs";
import { printRedraws } from "./page/redraws.mjs";
import { printScrubbing } from "./page/scrubbing.mjs";
import { printWorkers } from "./page/workers.mjs";

const cases = JSON.parse(readFileSync("target/bench/cases.json"));
const ofKind = (wanted) => cases.filter(({ kind }) => kind === wanted);
const site = await openBrowser();
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}, Chromium ${site.browser.version()}`,
);

const runtimes = await openRuntimes(site);
printSummary([
  ...(await printModels(runtimes, "Fitting", ofKind("fit"))),
  ...(await printModels(runtimes, "Predicting", ofKind("predict"))),
]);
await printModels(runtimes, "A 1024 × 1024 surface", ofKind("surface"));
await printReading(runtimes, ofKind("read"));
await printFeatures(site, runtimes, ofKind("feature"));
await runtimes.close();

await printRedraws(site, ofKind("redraw"));
const others = {
  scrubbing: printScrubbing,
  import: printImporting,
  export: printExporting,
  workers: printWorkers,
  start: printStarting,
  widgets: printWidgets,
  size: printSizes,
};
for (const [name, print] of Object.entries(others)) if (name.match(process.argv[2])) await print(site);
await site.browser.close();
