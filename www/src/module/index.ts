import { cellsOf, inRows, SharedNumbers, toArray } from "../engine/arrays.js";
import { pack } from "../engine/pack.js";
import { unpackReport } from "../engine/report.js";
import type { Experiment, Label, Rows, Value } from "../engine/types.js";
import { compileInlined } from "../engine/unpack.js";
import start, * as wasm from "../generated/module/glue.js";
import engine from "../generated/module.wasm.xz";
import type { ModelSpec, Report } from "../generated/types.js";
import type { CodedTable, ReadOptions, TableInfo } from "../reader/types.js";

export type { Experiment, Label, Rows, Value } from "../engine/types.js";
export type { Display, ModelSpec, Report, Source, Split, Step } from "../generated/types.js";
export type { CodedTable, ReadError, ReadOptions } from "../reader/types.js";

export interface Table extends TableInfo {
  columns: { name: string; kind: "number" | "text"; values: Value[] }[];
}

export interface RegionsRequest {
  x: [left: number, right: number];
  y: [bottom: number, top: number];
  width: number;
  height: number;
  /** The two features on the axes: the first two by default. */
  axes?: [number, number];
  /** A value for every feature, used for those that are not on an axis: the training medians by default. */
  held?: number[];
}

/** A fitted model. */
export interface Model<L extends Label = Label> {
  /** The labels, sorted, or the clusters' numbers. A regression has none. */
  readonly classes: L[];
  /** scikit-learn's fitted attributes, as in a Report. */
  readonly attributes: Report["model"];
  predict(x: Rows): L[];
  /** A probability for each class, for each row. */
  predictProba(x: Rows): number[][];
  /** A score for each row with two classes, and otherwise one for each class. */
  decisionFunction(x: Rows): number[] | number[][];
  /** The class index at each pixel's centre, top row first. An animation is quicker if it paints `into` its last array. */
  regions(request: RegionsRequest, into?: Uint8Array): Uint8Array;
  /** Online learning: one pass over new rows, from the present weights. */
  partialFit(x: Rows, y: ArrayLike<L>): Model<L>;
  /** Frees its memory now, rather than at the next garbage collection. */
  free(): void;
}

let loading: Promise<unknown> | undefined;
let isReady = false;

/** Loads the engine. `fit` needs this to have finished. */
export async function init(): Promise<void> {
  loading ??= compileInlined(engine).then((module) => start({ module_or_path: module }));
  await loading;
  isReady = true;
}

export async function run(experiment: Experiment): Promise<Report> {
  await init();
  return unpackReport(wasm.run(...pack(experiment)));
}

/** Clustering needs no `y`. */
export function fit<L extends Label = number>(model: ModelSpec, x: Rows, y?: ArrayLike<L>): Model<L> {
  if (!isReady) throw new Error("init: The engine is not loaded. Call `await init()` before `fit`.");
  const estimator = new wasm.Estimator(pack(model)[0], ...pack({ x, y }));
  const classes: L[] = estimator.labels();
  return {
    classes: [...classes],
    get attributes() {
      return estimator.attributes();
    },
    predict(x) {
      if (classes.length === 0) return toArray(estimator.values(...pack({ x }))) as L[];
      const indices = estimator.predict(...pack({ x }));
      const labels: L[] = new Array(indices.length);
      for (let i = 0; i < indices.length; i++) labels[i] = classes[indices[i] as number] as L;
      return labels;
    },
    predictProba: (x) => inRows(estimator.probabilities(...pack({ x })), classes.length),
    decisionFunction(x) {
      const scores = estimator.decisions(...pack({ x }));
      return classes.length === 2 ? Array.from(scores) : inRows(scores, classes.length);
    },
    regions: (request, into) =>
      estimator.regions(
        JSON.stringify(request ?? null, (_, value) =>
          ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value,
        ),
        into,
      ),
    partialFit(x, y) {
      estimator.partialFit(...pack({ x, y }));
      return this;
    },
    free: () => estimator.free(),
  };
}

/** As `readTable`, but each column is a `Float64Array` of numbers, or of indices into its `categories`. NaN is a gap. */
export async function readCodedTable(
  bytes: Uint8Array | ArrayBuffer | string,
  name = "table",
  options: ReadOptions = {},
): Promise<CodedTable> {
  return (await import("../reader/index.js")).read(bytes, name, options, (values) => values.slice());
}

/** Reads a CSV, TSV, XLSX, ARFF or LIBSVM file. The readers load on first use. */
export async function readTable(
  bytes: Uint8Array | ArrayBuffer | string,
  name = "table",
  options: ReadOptions = {},
): Promise<Table> {
  const { read } = await import("../reader/index.js");
  const shared = new SharedNumbers();
  const table = await read(bytes, name, options, (values, categories) => cellsOf({ values, categories }, shared));
  return {
    ...table,
    columns: table.columns.map(({ name, values, categories }) => ({
      name,
      kind: categories ? "text" : "number",
      values,
    })),
  };
}

/** A script for scikit-learn that prints the same scores and draws the same plot. Its writer loads on first use. */
export async function toPython(experiment: Experiment): Promise<string> {
  return (await import("../reader/index.js")).pythonScript(pack(experiment));
}

/** The `data.csv` that the script reads. Nothing, if the script holds or loads its own data. */
export async function toPythonData(experiment: Experiment): Promise<Uint8Array | undefined> {
  return (await import("../reader/index.js")).pythonData(pack(experiment));
}
