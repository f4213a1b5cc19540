// Times the shipped module, in Node and in Chromium, on the cases that baseline.py wrote.
import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import * as separatrix from "../dist/separatrix.js";
import { openBrowser } from "./browser.mjs";
import { measure } from "./measure.mjs";
import { printRow, printTable, ratio } from "./table.mjs";

/** scikit-learn's default tolerances stop a little short of the optimum, which moves a few labels. */
const LEAST_AGREEMENT = 0.995;

const folder = process.argv[2];
const cases = JSON.parse(await readFile(`${folder}/cases.json`));
const load = async (file) => new Uint8Array(await readFile(`${folder}/${file}`));
await separatrix.init();
const { browser, origin } = await openBrowser();
const page = await browser.newPage();
await page.goto(`${origin}/bench/`);

async function inChromium([benchmark, folder]) {
  const [separatrix, { measure }] = await Promise.all([import("/dist/separatrix.js"), import("/bench/measure.mjs")]);
  await separatrix.init();
  return measure(separatrix, benchmark, async (file) => (await fetch(`/${folder}/${file}`)).bytes());
}

console.log(`${cpus()[0].model}, Node ${process.version}, Chromium ${browser.version()}`);
printTable(["Work", "scikit-learn or pandas, ms", "Node, ms", "Chromium, ms", "× baseline"]);
const gains = [];
for (const benchmark of cases) {
  const ours = [await measure(separatrix, benchmark, load), await page.evaluate(inChromium, [benchmark, folder])];
  const slower = Math.max(...ours.map(({ ms }) => ms));
  const isRight = ours.every(({ agreement }) => agreement >= LEAST_AGREEMENT);
  if (!isRight) process.exitCode = 1;
  if (["fit", "predict"].includes(benchmark.kind)) gains.push(benchmark.baseline / slower);
  printRow([
    benchmark.name,
    benchmark.baseline,
    ...ours.map(({ ms }) => ms),
    isRight ? ratio(benchmark.baseline, slower) : "WRONG",
  ]);
}
const mean = Math.exp(gains.reduce((sum, gain) => sum + Math.log(gain), 0) / gains.length);
if (gains.length)
  console.log(
    `\nFit and predict: ${ratio(mean, 1)} scikit-learn in geometric mean, ${ratio(Math.min(...gains), 1)} at worst.`,
  );
await browser.close();
