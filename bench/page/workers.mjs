// A grid search in the page, on one worker and on two.
import { printRow, printTable, ratio } from "../table.mjs";

const EXPERIMENT = {
  version: 1,
  data: { name: "moons", n_samples: 2500, noise: 0.3 },
  model: { type: "SVC" },
  grid_search: { param_grid: { C: [0.1, 0.3, 1, 3, 10, 30, 100], gamma: [0.1, 0.3, 1, 3, 10, 30] } },
  display: { view: "folds" },
};

async function search({ browser, origin }, workers) {
  const context = await browser.newContext({ serviceWorkers: "block" });
  const page = await context.newPage();
  await page.addInitScript((value) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value });
    window.nextReport = () =>
      new Promise((resolve) => addEventListener("drawn", ({ detail }) => resolve(detail.report)));
    window.firstReport = window.nextReport();
  }, workers);
  await page.goto(`${origin}/dist/index.html#${encodeURIComponent(JSON.stringify(EXPERIMENT))}`);
  const timed = await page.evaluate(async () => {
    await window.firstReport;
    const [lab, start] = [document.querySelector("separatrix-playground"), performance.now()];
    lab.experiment = { ...lab.experiment, display: { view: "grid" } };
    let report;
    while (!report?.grid_search) report = await window.nextReport();
    return { ms: performance.now() - start, found: JSON.stringify(report.grid_search) };
  });
  await context.close();
  return timed;
}

export async function printWorkers(site) {
  const runs = [];
  for (const workers of [1, 2, 1, 2, 1, 2]) runs.push({ workers, ...(await search(site, workers)) });
  if (runs.some(({ found }) => found !== runs[0].found)) throw new Error("The workers found different grids.");
  const [one, two] = [1, 2].map((count) =>
    Math.min(...runs.filter(({ workers }) => workers === count).map(({ ms }) => ms)),
  );
  printTable(["Grid search", "One worker, ms", "Two, ms", "Ratio"]);
  printRow(["SVM, 42 cells × 5 folds, 2,500 rows", one, two, ratio(one / two)]);
}
