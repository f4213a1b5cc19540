// What comes in and goes out: starting up, opening a table, and saving.
import { execFileSync } from "node:child_process";
import { percentile } from "../measure.mjs";
import { printRow, printTable } from "../table.mjs";
import { describeTask, IRIS, openPlayground, usage } from "./hosts.mjs";

export async function printImporting(site) {
  printTable(["From dropping a file to its picture", "ms", "Longest task on the page, ms", "Memory, MB"]);
  for (const rows of [10_000, 100_000]) {
    const cells = (i) =>
      Array.from({ length: 20 }, (_, j) => (Math.sin(i * (j + 1.3)) + (j < 4 ? i % 3 : 0)).toFixed(4));
    const text = Array.from({ length: rows }, (_, i) => `${cells(i)},${["cat", "dog", "owl"][i % 3]}`).join("\n");
    const page = await openPlayground(site);
    const file = await page.evaluateHandle((text) => new File([text], "table.csv"), text);
    const [elapsed, longest] = await file.evaluate(async (file) => {
      await probe.pause(300);
      probe.longestTask();
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(file);
      const [elapsed] = await probe.untilDrawn(() => dispatchEvent(new DragEvent("drop", { dataTransfer })));
      await probe.pause(1000);
      return [elapsed, probe.longestTask()];
    });
    printRow([`${rows.toLocaleString("en")} × 21`, elapsed, describeTask(longest), (await usage(site)).megabytes]);
    await page.close();
  }
}

export async function printExporting(site) {
  printTable(["Saving a forest's plot", "SVG, ms", "PNG, ms", "Python script, ms", "Longest task on the page, ms"]);
  const page = await openPlayground(site);
  for (const rows of [500, 5000]) {
    const experiment = {
      version: 1,
      data: { name: "moons", n_samples: rows, noise: 0.3 },
      model: { type: "RandomForestClassifier" },
    };
    await page.evaluate(
      (experiment) =>
        probe
          .show(experiment)
          .then(() => probe.pause(300))
          .then(probe.longestTask),
      experiment,
    );
    const times = [];
    for (const format of ["svg", "png"]) {
      const start = performance.now();
      await Promise.all([
        page.waitForEvent("download"),
        page.evaluate((format) => probe.find("separatrix-surface").save(format), format),
      ]);
      times.push(performance.now() - start);
    }
    const longest = await page.evaluate(() => probe.longestTask());
    const script = await page.evaluate(async (experiment) => {
      const [{ toPython }, { timed }] = await Promise.all([
        import("/dist/separatrix.js"),
        import("/bench/measure.mjs"),
      ]);
      return (await timed(() => toPython(experiment)))[0];
    }, experiment);
    printRow([`${rows.toLocaleString("en")} rows`, ...times, script, describeTask(longest)]);
  }
  await page.close();
}

/** In a fresh profile: the milliseconds from navigation to the first picture, and the longest task. */
async function firstPicture({ browser, origin }, path) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
    const drawn = new Promise((resolve) => addEventListener("drawn", () => resolve(performance.now())));
    const longest = () => Math.max(0, ...tasks.map(({ duration }) => duration));
    window.started = drawn.then((ms) => new Promise((resolve) => setTimeout(() => resolve([ms, longest()]), 50)));
  });
  await page.goto(origin + path);
  const result = await page.evaluate(() => window.started);
  await page.close();
  return result;
}

function processTime(program, ...given) {
  const start = performance.now();
  execFileSync(program, given);
  return [performance.now() - start];
}

export async function printStarting(site) {
  const inNode = `await (await import("./dist/separatrix.js")).run(${JSON.stringify(IRIS)})`;
  const inPython = "from sklearn import datasets, svm; svm.SVC().fit(*datasets.load_iris(return_X_y=True))";
  printTable(["From nothing to an SVM on Iris", "ms", "Longest task on the page, ms"]);
  for (const [title, start] of [
    ["The page's picture", () => firstPicture(site, "/dist/")],
    ["The element's picture", () => firstPicture(site, `/dist/embed.html#${encodeURIComponent(JSON.stringify(IRIS))}`)],
    ["A Node process with the module", () => processTime(process.execPath, "--input-type=module", "--eval", inNode)],
    ["A Python process with scikit-learn", () => processTime(process.env.PYTHON, "-c", inPython)],
  ]) {
    const runs = [await start(), await start(), await start()];
    const [ms, longest] = [0, 1].map((i) =>
      percentile(
        runs.map((run) => run[i]),
        0.5,
      ),
    );
    printRow([title, ms, longest === undefined ? "" : describeTask(longest)]);
  }
}
