// Times one contender on one case and checks its answer. It runs alike in Node and in a browser.
import { load, loadExperiment, loadNumbers } from "./load.mjs";

const SIDE = 1024;
const PLANE = { x: [-3, 3], y: [-3, 3], width: SIDE, height: SIDE };
/** Peers predict a coarser grid, and their time is scaled up. */
const PEER_SIDE = 128;

/** scikit-learn's default tolerances stop a little short of the optimum, which moves a few labels. */
const LEAST_AGREEMENT = 0.995;
/** A peer draws other random numbers and breaks ties otherwise, so it need only be nearly as accurate. */
const ACCURACY_SLACK = 0.04;

export const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];

/** The median in milliseconds, after a warm-up in which the engine optimises the code. `tell` hears of the first run. */
export async function timed(work, tell = () => {}) {
  let result;
  const runFor = async (milliseconds) => {
    const times = [];
    for (const end = performance.now() + milliseconds; times.length === 0 || performance.now() < end; ) {
      result?.free?.();
      const start = performance.now();
      result = await work();
      times.push(performance.now() - start);
    }
    return percentile(times, 0.5);
  };
  tell("started");
  const first = await runFor(0);
  tell("ran");
  if (first > 400 && globalThis.process) return [first, result];
  if (first < 80) await runFor(80);
  return [await runFor(120), result];
}

const agreement = (got, want) => want.filter((label, i) => label === got[i]).length / want.length;

/** Within 0.02, or 2% of a larger number. */
export function hasAnswer(report, { answer: { path, value } }) {
  const found = path.split(".").reduce((part, key) => part?.[key], report);
  return Math.abs(found - value) <= 0.02 * Math.max(1, value);
}

async function reading(contender, { files, sum, reader }) {
  const bytes = await load(files.file);
  const read = () => contender[reader](bytes, "table.csv");
  // The first call loads the readers.
  await read();
  const [ms, table] = await timed(read);
  return {
    ms,
    isRight: Math.abs(table.columns[19].values.reduce((total, value) => total + (value || 0), 0) - sum) < 1e-6,
  };
}

async function running(contender, benchmark) {
  const experiment = await loadExperiment(benchmark);
  const [ms, report] = await timed(() => contender.run(experiment));
  return { ms, isRight: hasAnswer(report, benchmark) };
}

function coarseGrid() {
  const centre = (i) => ((i + 0.5) * 6) / PEER_SIDE - 3;
  const cell = (_, i) => (i % 2 ? -centre(Math.floor(i / 2 / PEER_SIDE)) : centre((i / 2) % PEER_SIDE));
  return { data: Float64Array.from({ length: 2 * PEER_SIDE ** 2 }, cell), columns: 2 };
}

/** Returns `{ ms, isRight }`, or nothing if the contender has no such model. */
export async function measure(contender, name, benchmark, tell) {
  const { kind, columns, files, accuracy } = benchmark;
  if (kind === "read") return reading(contender, benchmark);
  if (kind === "feature") return running(contender, benchmark);
  const fit = contender.trainer(benchmark, name);
  if (!fit) return undefined;

  const [isPeer, prepare] = [name !== "separatrix", contender.prepare ?? ((rows) => rows)];
  const rows = async (file) => prepare({ data: await loadNumbers(file), columns });
  const [x, y, queries] = [await rows(files.x), await loadNumbers(files.y), await rows(files.queries)];
  let ms, fitted, labels;
  if (kind === "fit") {
    [ms, fitted] = await timed(() => fit(x, y), tell);
  } else {
    fitted = fit(x, y);
    const points = kind === "predict" ? queries : prepare(coarseGrid());
    const into = benchmark.reusesArray ? new Uint8Array(SIDE * SIDE) : undefined;
    [ms, labels] = await timed(
      () => (kind === "surface" && !isPeer ? fitted.regions(PLANE, into) : fitted.predict(points)),
      tell,
    );
  }
  if (kind === "surface" && isPeer) [ms, labels] = [ms * (SIDE / PEER_SIDE) ** 2, undefined];
  labels ??= fitted.predict(queries);
  fitted.free?.();
  const isRight = isPeer
    ? agreement(labels, await loadNumbers(files.truth)) >= accuracy - ACCURACY_SLACK
    : agreement(labels, await load(files.answer)) >= LEAST_AGREEMENT;
  return { ms, isRight };
}
