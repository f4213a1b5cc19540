// Times what a user feels, through the element and the page: redrawing, scrubbing, importing, and many widgets.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { openBrowser } from "./browser.mjs";
import { printRow, printTable, ratio } from "./table.mjs";

const { browser, origin } = await openBrowser();
const SCALED = { version: 1, split: { test_size: 0.3 }, steps: [{ type: "StandardScaler" }] };
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];

/** A page with widgets whose plots are about 1024 device pixels square. */
async function widgets(count, experiment) {
  const page = await browser.newPage({ viewport: { width: 610, height: 800 }, deviceScaleFactor: 2 });
  await page.goto(`${origin}/bench/`);
  await page.addScriptTag({ url: "/dist/widget.js" });
  await page.evaluate(
    ([count, experiment]) => {
      const make = () =>
        Object.assign(document.createElement("separatrix-lab"), { experiment, style: "--separatrix-height: 580px" });
      document.body.append(...Array.from({ length: count }, make));
      const drawn = () => new Promise((resolve) => addEventListener("drawn", resolve, { once: true }));
      // Reading a pixel makes the canvas finish its drawing.
      window.redraw = async (changes) => {
        await new Promise((resolve) => setTimeout(resolve, 17));
        const [lab, start] = [document.querySelector("separatrix-lab"), performance.now()];
        lab.experiment = { ...lab.experiment, ...changes };
        await drawn();
        await createImageBitmap(lab.shadowRoot.querySelector("canvas"), 0, 0, 1, 1);
        return performance.now() - start;
      };
      return drawn().then(() => null);
    },
    [count, experiment],
  );
  return page;
}

async function timesOf(page, changes) {
  const times = [];
  for (const change of changes) times.push(await page.evaluate((change) => window.redraw(change), change));
  return times;
}

async function redrawing() {
  const sliders = {
    RosenblattPerceptron: (i) => ({ n_iter: 40 + i }),
    AdalineGD: (i) => ({ eta: 1e-4, n_iter: 40 + i }),
    AdalineSGD: (i) => ({ n_iter: 40 + i }),
    Perceptron: (i) => ({ max_iter: 40 + i }),
    SGDClassifier: (i) => ({ max_iter: 40 + i }),
    LogisticRegression: (i) => ({ C: 1.1 ** (i - 30) }),
    SVC: (i) => ({ gamma: 1.08 ** (i - 30) }),
    DecisionTreeClassifier: (i) => ({ max_depth: 1 + (i % 12) }),
    RandomForestClassifier: (i) => ({ n_estimators: 40 + i }),
    KNeighborsClassifier: (i) => ({ n_neighbors: 1 + (i % 30) }),
  };
  const sets = [{ data: { name: "iris" }, features: [2, 3] }, { data: { name: "moons", n_samples: 1000, noise: 0.3 } }];
  const pages = [];
  for (const set of sets) pages.push(await widgets(1, { ...SCALED, ...set, model: { type: "SVC" } }));
  printTable(["From a change to the picture, 95th percentile", "Iris, ms", "1,000 points, ms"]);
  for (const [type, at] of Object.entries(sliders)) {
    const row = [];
    for (const page of pages) {
      const times = await timesOf(
        page,
        Array.from({ length: 60 }, (_, i) => ({ model: { type, ...at(i) } })),
      );
      row.push(percentile(times.slice(10), 0.95));
    }
    printRow([type, ...row]);
  }
  for (const page of pages) await page.close();
}

/** Megabytes in the page's renderer process, which holds its workers too. */
async function memory() {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const resident = ({ id }) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024;
  return {
    megabytes: Math.max(...renderers.map(resident)),
    seconds: renderers.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
  };
}

async function scrubbing() {
  printTable(["Scrubbing", "Refit, ms", "Slowest jump, ms", "Median jump, ms", "Median ÷ refit", "Memory added, MB"]);
  const moons = { name: "moons", n_samples: 1000, noise: 0.3 };
  for (const [title, data, model, steps] of [
    ["1 million updates", moons, { type: "AdalineSGD", n_iter: 1000 }, 1e6],
    ["10 million updates", moons, { type: "AdalineSGD", n_iter: 10_000 }, 1e7],
    ["500 trees", moons, { type: "RandomForestClassifier", n_estimators: 500 }, 500],
    ["SVM on 4,000 rows", { ...moons, n_samples: 4000 }, { type: "SVC" }, 700],
  ]) {
    const page = await widgets(1, { version: 1, data, model });
    const refits = await timesOf(
      page,
      [1, 2, 3, 4, 5].map((seed) => ({ data: { ...data, random_state: seed } })),
    );
    const before = await memory();
    const jumps = await timesOf(
      page,
      Array.from({ length: 100 }, (_, i) => ({ display: { position: Math.floor(steps * (1 - ((i * 0.618) % 1))) } })),
    );
    const [refit, median] = [percentile(refits, 0.5), percentile(jumps, 0.5)];
    printRow([
      title,
      refit,
      Math.max(...jumps),
      median,
      ratio(median, refit),
      Math.max(0, (await memory()).megabytes - before.megabytes),
    ]);
    await page.close();
  }
}

async function importing() {
  printTable(["From choosing a file to its picture", "ms", "Longest task on the page, ms", "Memory, MB"]);
  for (const rows of [10_000, 100_000]) {
    const cells = (i) =>
      Array.from({ length: 20 }, (_, j) => (Math.sin(i * (j + 1.3)) + (j < 4 ? i % 3 : 0)).toFixed(4));
    const text = Array.from({ length: rows }, (_, i) => `${cells(i)},${["cat", "dog", "owl"][i % 3]}`).join("\n");
    const page = await browser.newPage();
    await page.goto(`${origin}/dist/`);
    await page.locator(".plane").waitFor();
    const file = await page.evaluateHandle((text) => new File([text], "table.csv"), text);
    await page.waitForTimeout(500);
    const [elapsed, longest] = await file.evaluate(async (file) => {
      const [tasks, dataTransfer, start] = [[], new DataTransfer(), performance.now()];
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map((entry) => entry.duration))).observe({
        type: "longtask",
      });
      dataTransfer.items.add(file);
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      await new Promise((resolve) => addEventListener("drawn", resolve));
      const elapsed = performance.now() - start;
      await new Promise((resolve) => setTimeout(resolve, 1500));
      return [elapsed, Math.max(0, ...tasks)];
    });
    printRow([`${rows.toLocaleString("en")} × 21`, elapsed, longest || "under 50", (await memory()).megabytes]);
    await page.close();
  }
}

async function manyWidgets() {
  printTable(["Widgets on a page", "Memory beyond a blank page's, MB", "Processor time in 3 idle seconds, ms"]);
  const blank = await browser.newPage();
  await blank.goto(`${origin}/bench/`);
  const base = (await memory()).megabytes;
  await blank.close();
  for (const count of [1, 20]) {
    const page = await widgets(count, { ...SCALED, data: { name: "iris" }, model: { type: "SVC" } });
    await page.waitForTimeout(2000);
    const before = await memory();
    await page.waitForTimeout(3000);
    printRow([String(count), before.megabytes - base, Math.max(0, (await memory()).seconds - before.seconds) * 1000]);
    await page.close();
  }
}

const gzipped = (...files) =>
  files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0).toLocaleString("en");
printTable(["Download", "Bytes, gzipped"]);
printRow(["The page's first picture", gzipped("index.html", "page.js")]);
for (const file of ["widget.js", "separatrix.js"]) printRow([file, gzipped(file)]);

await redrawing();
// These read the processes' memory from /proc.
if (process.platform === "linux") for (const part of [scrubbing, importing, manyWidgets]) await part();
await browser.close();
