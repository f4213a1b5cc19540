import type { Experiment } from "../engine/types.js";
import type { ModelSpec, Source, Step } from "../generated/types.js";
import { FRESH_PLOT, FRESH_WEIGHTS, taskOf, withModel } from "./model.js";
import { mergePatch } from "./patch.js";
import type { Session } from "./session.js";

export const SPLIT = { test_size: 0.3, random_state: 0 };
const SCALED: Step[] = [{ type: "StandardScaler" }];
const GENERAL_STEPS = ["StandardScaler", "MinMaxScaler", "PolynomialFeatures"];
/** Steps that clean or encode are of no use after the arithmetic ones. */
const EARLY_STEPS = ["DropIncompleteColumns", "DropIncompleteRows", "SimpleImputer", "OrdinalEncoder", "OneHotEncoder"];
const GENERATED = { n_samples: 200 };

type Preset = Pick<Experiment, "features" | "target" | "steps" | "split"> & { data: Source; model?: ModelSpec };

/** How each built-in data set first appears. A `target` is for regression, and a `model` for one that suits no other task. */
export const PRESETS: Preset[] = [
  { data: { name: "iris" }, features: [2, 3] },
  { data: { name: "wine" }, features: [6, 9] },
  { data: { name: "breast_cancer" }, features: [20, 27] },
  // A slice through one island would lack a species.
  {
    data: { name: "penguins" },
    features: [1, 2, 3, 4, 5],
    target: 4,
    steps: [{ type: "SimpleImputer" }, { type: "OneHotEncoder" }, ...SCALED],
  },
  { data: { name: "xor", ...GENERATED } },
  { data: { name: "moons", ...GENERATED, noise: 0.2 } },
  { data: { name: "circles", ...GENERATED, noise: 0.1, factor: 0.5 } },
  { data: { name: "blobs", ...GENERATED } },
  {
    data: { name: "wave", n_samples: 60, noise: 0.2 },
    steps: [{ type: "PolynomialFeatures", degree: 3, include_bias: false }, ...SCALED],
    model: { type: "LinearRegression" },
  },
  { data: { name: "iris_uci" }, features: [2, 3] },
  { data: { name: "toy_missing" }, steps: [{ type: "SimpleImputer" }], split: undefined },
  {
    data: { name: "toy_categories" },
    target: 2,
    steps: [{ type: "OrdinalEncoder", columns: ["size"], categories: [["M", "L", "XL"]] }, { type: "OneHotEncoder" }],
    split: undefined,
  },
];

export const FIRST_EXPERIMENT: Experiment = {
  version: 1,
  data: { name: "iris" },
  features: [2, 3],
  split: SPLIT,
  steps: SCALED,
  model: { type: "SVC" },
};

/** Moves to other data. The model stays, and so do steps that suit any numeric table. */
export function chooseData(session: Session, choice: Pick<Experiment, "data"> & Partial<Experiment>): void {
  const {
    model,
    split,
    steps = [],
    display: { view, panel, inside, confidence, views, controls, locked, challenge } = {},
  } = session.experiment;
  const general = steps.filter((step) => GENERAL_STEPS.includes(step.type));
  // The toy tables go unscaled so that their cells can be read, which was not the user's choice.
  const wasToy = general.length === 0 && (session.scene?.rows ?? 0) < 10;
  // New data gets test rows, except in a widget whose author wanted none.
  const start = { split: controls ? split : (split ?? SPLIT), steps: wasToy ? SCALED : general };
  const display = { view, panel, inside, confidence, views, controls, locked, challenge, ...choice.display };
  const compare = choice.model ? undefined : session.experiment.compare;
  session.set({ version: 1, model: mergePatch(model, FRESH_WEIGHTS), compare, ...start, ...choice, display });
}

export function choosePreset(session: Session, { model, target, ...preset }: Preset): void {
  const isRegression = taskOf(session.experiment.model) === "regression";
  if (model) chooseData(session, isRegression ? preset : { ...preset, model });
  else chooseData(session, isRegression ? { ...preset, target: target ?? preset.features?.at(-1) ?? 1 } : preset);
}

/** Where among the steps a new one of this type belongs. */
export function placeFor(steps: Step[], type: string): number {
  const rank = (name: string): number => (EARLY_STEPS.includes(name) ? EARLY_STEPS.indexOf(name) : Infinity);
  return steps.findLastIndex((step) => rank(step.type) <= rank(type)) + 1;
}

export function setSteps(session: Session, steps: Step[], display: object = {}, live = false): void {
  const changesAxes = session.scene?.plot?.is_prepared || steps.some((step) => step.type === "PCA");
  session.patch({ steps, display: { ...(changesAxes && FRESH_PLOT), ...display } }, live);
}

export function setModel(session: Session, model: ModelSpec, live = false): void {
  // The wave has no classes to tell apart.
  const isUnfit = taskOf(model) === "classification" && (session.experiment.data as Source).name === "wave";
  const { data, features, steps } = FIRST_EXPERIMENT;
  const changed = withModel(session.experiment, model, session.scene);
  session.set(isUnfit ? { ...changed, data, features, steps } : changed, live);
}
