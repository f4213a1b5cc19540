import type { Experiment } from "../engine/types.js";
import type { ModelSpec, Source, Step } from "../generated/types.js";
import { mergePatch } from "./patch.js";
import type { Session } from "./session.js";

export const SPLIT = { test_size: 0.3, random_state: 0 };
const SCALED: Step[] = [{ type: "StandardScaler" }];
const GENERAL_STEPS = ["StandardScaler", "MinMaxScaler", "PolynomialFeatures"];
/** Steps that clean or encode are of no use after the arithmetic ones. */
const EARLY_STEPS = ["DropIncompleteColumns", "DropIncompleteRows", "SimpleImputer", "OrdinalEncoder", "OneHotEncoder"];
const GENERATED = { n_samples: 200 };

type Preset = Pick<Experiment, "features" | "steps" | "split"> & { data: Source };

/** How each built-in data set first appears. */
export const PRESETS: Preset[] = [
  { data: { name: "iris" }, features: [2, 3] },
  { data: { name: "wine" }, features: [6, 9] },
  { data: { name: "breast_cancer" }, features: [20, 27] },
  // A slice through one island would lack a species.
  {
    data: { name: "penguins" },
    features: [1, 2, 3, 4, 5],
    steps: [{ type: "SimpleImputer" }, { type: "OneHotEncoder" }, ...SCALED],
  },
  { data: { name: "xor", ...GENERATED } },
  { data: { name: "moons", ...GENERATED, noise: 0.2 } },
  { data: { name: "circles", ...GENERATED, noise: 0.1, factor: 0.5 } },
  { data: { name: "blobs", ...GENERATED } },
  { data: { name: "iris_uci" }, features: [2, 3] },
  { data: { name: "toy_missing" }, steps: [{ type: "SimpleImputer" }], split: undefined },
  {
    data: { name: "toy_categories" },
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

/** Display settings that name features or places, and so do not outlast them. */
export const FRESH_PLOT = { axes: null, held: null, window: null, point: null };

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
  const unset = mergePatch(model, { coef_init: null, intercept_init: null });
  session.set({ version: 1, model: unset, ...start, ...choice, display });
}

/** Where among the steps a new one of this type belongs. */
export function placeFor(steps: Step[], type: string): number {
  const rank = (name: string): number => (EARLY_STEPS.includes(name) ? EARLY_STEPS.indexOf(name) : Infinity);
  return steps.findLastIndex((step) => rank(step.type) <= rank(type)) + 1;
}

/** Where a default makes a poor first look: 1,000 epochs squeeze the curve, and 0.01 overshoots on most tables. */
const FIRST_LOOK: Record<string, object> = {
  Perceptron: { max_iter: 40 },
  SGDClassifier: { max_iter: 40 },
  AdalineGD: { eta: 0.001 },
};

export function startingModel(type: string): ModelSpec {
  return { type, ...FIRST_LOOK[type] } as ModelSpec;
}

export function setSteps(session: Session, steps: Step[], display: object = {}, live = false): void {
  const changesAxes = session.scene?.plot?.is_prepared || steps.some((step) => step.type === "PCA");
  session.patch({ steps, display: { ...(changesAxes && FRESH_PLOT), ...display } }, live);
}

/** Another type of model has other steps and other parts, so it starts with none of them chosen. */
export function setModel(session: Session, model: object, live = false): void {
  const isOther = (model as ModelSpec).type !== session.experiment.model?.type;
  const changed = { ...session.experiment, model: model as ModelSpec };
  session.set(
    isOther ? mergePatch(changed, { online: null, display: { position: null, unit: null, node: null } }) : changed,
    live,
  );
}
