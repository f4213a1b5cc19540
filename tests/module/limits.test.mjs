// Every size that a user controls, just past its limit and right on it, in a process whose memory and time are capped.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const SCRIPT = `
  import { readFileSync } from "node:fs";
  import { fit, init, run } from "./dist/separatrix.js";
  await init();
  const results = [];
  const paint = (regions) => fit({ type: "SVC" }, [[0, 0], [1, 1]], [0, 1]).regions({ x: [0, 1], y: [0, 1], ...regions });
  for (const { regions, ...changes } of JSON.parse(readFileSync(0))) {
    const given = { version: 1, data: { name: "iris" }, model: { type: "GaussianNB" }, ...changes };
    results.push(await (async () => (regions ? paint(regions) : run(given)))().then(() => "", (error) => error.message));
  }
  console.log(JSON.stringify(results));`;

function attempt(cases, megabytes) {
  const options = [`--wasm-max-mem-pages=${megabytes * 16}`, "--input-type=module", "--eval", SCRIPT];
  return JSON.parse(execFileSync(process.execPath, options, { input: JSON.stringify(cases), timeout: 120_000 }));
}

const blobs = (n_samples, n_features, centers = 2) => ({ data: { name: "blobs", n_samples, n_features, centers } });
const model = (type, params) => ({ model: { type, ...params } });
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const TINY = { data: { x: [[0], [1], [2], [3]], y: [0, 0, 1, 1] } };
const grid = (C, gamma) => ({
  ...TINY,
  ...model("SVC"),
  grid_search: { param_grid: { C: upTo(C), gamma: upTo(gamma) } },
});
const folds = (n_splits) => ({ cross_validation: { n_splits } });

/** Each gives the case on the limit for 0, and the one past it for 1. */
const SIZES = {
  "data.n_samples": (past) => blobs(500_000 + past, 2),
  "data.n_features": (past) => blobs(20, 2000 + past),
  "data.y": (past) => ({ data: { x: upTo(50 + past).map((x) => [x]), y: upTo(50 + past) } }),
  "model.n_estimators": (past) => ({ ...TINY, ...model("RandomForestClassifier", { n_estimators: 100_000 + past }) }),
  "model.n_iter": (past) => ({ ...TINY, ...model("AdalineGD", { n_iter: 1_000_000 + past }) }),
  "model.n_clusters": (past) => model("KMeans", { n_clusters: 50 + past }),
  "model.n_init": (past) => model("KMeans", { n_init: 1000 + past }),
  "steps[0].degree": (past) => ({ ...blobs(20, 61 + past), steps: [{ type: "PolynomialFeatures" }] }),
  steps: (past) => ({ steps: upTo(50 + past).map(() => ({ type: "MinMaxScaler" })) }),
  "regions.width": (past) => ({ regions: { width: 8192 + past, height: 8192 } }),
  "cross_validation.n_splits": (past) => ({ ...blobs(2100, 2), ...folds(1000 + past) }),
  "grid_search.param_grid": (past) => ({ ...grid(20 + past, 20), ...folds(2) }),
  "grid_search.param_grid.C": (past) => ({ ...grid(50 + past, 1), ...folds(2) }),
  "compare.models": (past) => ({ compare: { models: upTo(24 + past).map((C) => ({ type: "SVC", C })) } }),
};

/** These are too large or too slow to try on their limits beside the others. */
const PAST = [
  ["data.n_samples", blobs(500_000, 61)],
  ["steps[0].degree", { ...blobs(20_000, 3), steps: [{ type: "PolynomialFeatures", degree: 30 }] }],
  ["steps[0]", { ...blobs(20, 1001), steps: [{ type: "PCA" }] }],
  ["steps[0]", { ...blobs(20, 201), steps: [{ type: "SBS" }] }],
  ["model", { ...blobs(20, 1001), ...model("LinearRegression") }],
  ["model.n_estimators", { ...blobs(20_000, 2), ...model("RandomForestClassifier", { n_estimators: 100_000 }) }],
  ["cross_validation.n_splits", { ...grid(20, 20), ...blobs(100, 2), ...folds(26) }],
];

test("a size past its limit is refused by name, within 64 MB", () => {
  const cases = [...Object.entries(SIZES).map(([field, sized]) => [field, sized(1)]), ...PAST];
  const messages = attempt(
    cases.map(([, given]) => given),
    64,
  );
  assert.deepEqual(
    messages.map((message) => message.split(":")[0]),
    cases.map(([field]) => field),
  );
});

test("a table with as many cells as are allowed works, within 1 GB", () => {
  assert.deepEqual(attempt([blobs(500_000, 60)], 1024), [""]);
});

test("a size on its limit works, within 512 MB", () => {
  const cases = Object.values(SIZES).map((sized) => sized(0));
  // An SVM has no limit of its own on rows, since it keeps only as much of its kernel as fits its cache.
  cases.push({
    ...blobs(100_000, 2),
    ...model("SVC", { gamma: 0.05 }),
    data: { name: "circles", n_samples: 100_000, factor: 0.1 },
  });
  assert.deepEqual(
    attempt(cases, 512),
    cases.map(() => ""),
  );
});
