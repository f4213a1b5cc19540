// Times the shipped module and its peers, in Node and in Chromium.
import { copyFile } from "node:fs/promises";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";
import { contest, dismiss } from "./referee.mjs";
import { checked, figure, printRow, printTable, ratio, titleOf } from "./table.mjs";

const PEERS = ["libsvm-js", "smartcore", "linfa", "ml.js"];
const LONGEST_MS = 3000;

/** Returns a function that holds a contest in each runtime. The module is not bundled, so it runs as shipped. */
export async function openRuntimes({ browser, origin }) {
  const shipped = {
    name: "shipped",
    setup: (bundler) =>
      bundler.onResolve({ filter: /dist\/separatrix/ }, () => ({ path: "/dist/separatrix.js", external: true })),
  };
  await build({
    entryPoints: ["bench/runner.mjs"],
    outfile: "target/bench/runner.js",
    bundle: true,
    format: "esm",
    external: ["crypto", "fs", "path"],
    plugins: [shipped],
    logLevel: "error",
  });
  await copyFile("bench/node_modules/libsvm-js/out/wasm/libsvm.wasm", "target/bench/libsvm.wasm");
  // A peer is judged by its first run in Node, which must therefore not be left to the unoptimising compiler.
  setFlagsFromString("--no-liftoff");
  const page = await browser.newPage();
  await page.goto(`${origin}/bench/`);
  return {
    node: contest,
    chromium: (...given) =>
      page.evaluate(async (given) => (await import("/bench/referee.mjs")).contest(...given), given),
    close: () => Promise.all([dismiss(), page.close()]),
  };
}

/** The module's milliseconds in Node and in Chromium. */
export async function timeModule({ node, chromium }, benchmark) {
  return [
    checked(benchmark, await node("separatrix", benchmark)),
    checked(benchmark, await chromium("separatrix", benchmark)),
  ];
}

const fastest = (results) => Math.min(...results.map((result) => (result?.isRight ? result.ms : Infinity)));

/** Every peer runs in Node, and is stopped once it is far behind another. Those near the lead run in Chromium too. */
async function timePeers({ node, chromium }, benchmark) {
  const [inNode, inChromium] = [[], []];
  const share = benchmark.kind === "surface" ? 1 / 64 : 1;
  for (const peer of PEERS) {
    const result = await node(peer, benchmark, Math.min(LONGEST_MS, 250 + 3 * share * fastest(inNode)));
    inNode.push(result?.over ? { over: result.over / share } : result);
  }
  for (const [i, peer] of PEERS.entries()) {
    if (inNode[i]?.isRight && inNode[i].ms < 1.5 * fastest(inNode))
      inChromium[i] = await chromium(peer, benchmark, 2 * LONGEST_MS);
    else inChromium[i] = undefined;
  }
  return [inNode, inChromium];
}

function describe(results) {
  const [first] = results;
  if (!first) return "";
  if (first.error) return "fails";
  if (first.isUnfitted) return "slow to fit";
  if (first.over) return `over ${figure(first.over)}`;
  return first.isRight ? fastest(results) : "inaccurate";
}

export async function printModels(runtimes, heading, cases) {
  if (cases.length === 0) return [];
  const isSurface = cases[0].kind === "surface";
  printTable([
    `${heading}, ms`,
    "scikit-learn",
    ...PEERS,
    "Ours, Node",
    "Ours, Chromium",
    "× scikit-learn",
    "× fastest peer",
    ...(isSurface ? ["Into one array", "× scikit-learn"] : []),
  ]);
  const gains = [];
  for (const benchmark of cases) {
    const [ours, peers] = [await timeModule(runtimes, benchmark), await timePeers(runtimes, benchmark)];
    const gain = {
      baseline: benchmark.baseline / Math.max(...ours),
      peer: Math.min(...ours.map((ms, runtime) => fastest(peers[runtime]) / ms)),
    };
    gains.push(gain);
    const reusing = isSurface && Math.max(...(await timeModule(runtimes, { ...benchmark, reusesArray: true })));
    printRow([
      titleOf(benchmark),
      benchmark.baseline,
      ...PEERS.map((_, i) => describe(peers.map((results) => results[i]))),
      ...ours,
      ratio(gain.baseline),
      gain.peer < Infinity ? ratio(gain.peer) : "",
      ...(isSurface ? [reusing, ratio(benchmark.baseline / reusing)] : []),
    ]);
  }
  return gains;
}

export function printSummary(gains) {
  if (gains.length === 0) return;
  const mean = Math.exp(gains.reduce((sum, { baseline }) => sum + Math.log(baseline), 0) / gains.length);
  const worst = (key) => ratio(Math.min(...gains.map((gain) => gain[key])));
  console.log(
    `\nFit and predict: ${ratio(mean)} scikit-learn in geometric mean and ${worst("baseline")} at worst; ${worst("peer")} the fastest peer at worst.`,
  );
}

export async function printReading(runtimes, cases) {
  if (cases.length > 0) printTable(["Reading CSV, ms", "pandas", "`readTable`", "×", "`readCodedTable`", "×"]);
  for (const benchmark of cases) {
    const cells = [titleOf(benchmark), benchmark.baseline];
    for (const reader of ["readTable", "readCodedTable"]) {
      const ms = Math.max(...(await timeModule(runtimes, { ...benchmark, reader })));
      cells.push(ms, ratio(benchmark.baseline / ms));
    }
    printRow(cells);
  }
}
