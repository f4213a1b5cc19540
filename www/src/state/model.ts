import { schema } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import type { ModelSpec, Scene } from "../generated/types.js";
import { mergePatch } from "./patch.js";

/** A label with no more values than this is taken for a class, even if it is a number. */
const FEW_CLASSES = 10;

/** Display settings that name features or places, and so do not outlast them. */
export const FRESH_PLOT = { axes: null, held: null, window: null, point: null };
/** Hand-set weights have a place for each column, and do not outlast a change of columns. */
export const FRESH_WEIGHTS = { coef_init: null, intercept_init: null };

const kindOf = (type: unknown): [task: string, first: ModelSpec] | undefined =>
  schema().model_kinds.find(([, first]) => first.type === type);

export const taskOf = (model: { type?: unknown } | undefined): string => kindOf(model?.type)?.[0] ?? "classification";

export const startingModel = (type: string): ModelSpec => kindOf(type)?.[1] ?? ({ type } as ModelSpec);

export function chosenFeatures({ features }: Experiment, scene: Scene | undefined): string[] {
  const all = scene?.features.map(({ name }) => name) ?? [];
  return Array.isArray(features)
    ? features.flatMap((feature) => (typeof feature === "number" ? (all[feature] ?? []) : feature))
    : all;
}

/** A regression on data with classes predicts the last of its numeric features. */
function regressionOn(experiment: Experiment, scene: Scene | undefined): object {
  const hasClasses = !scene?.numeric_label || (scene.classes.length > 0 && scene.classes.length <= FEW_CLASSES);
  const chosen = chosenFeatures(experiment, scene);
  const numeric = scene?.features.filter(({ name, categories }) => !categories && chosen.includes(name)) ?? [];
  return hasClasses ? { target: numeric.at(-1)?.name, ...(chosen.length < 2 && { features: null }) } : {};
}

/** The Experiment with another model, and without whatever belonged to the old one's type or task. */
export function withModel(experiment: Experiment, model: ModelSpec, scene: Scene | undefined): Experiment {
  const [changed, task] = [{ ...experiment, model }, taskOf(model)];
  if (model.type === experiment.model?.type) return changed;
  const display = { position: null, unit: null, node: null };
  const retyped = mergePatch(changed, {
    online: null,
    threshold: null,
    grid_search: null,
    validation_curve: null,
    display,
  });
  if (task === taskOf(experiment.model)) return retyped;
  return mergePatch(retyped, {
    target: null,
    compare: null,
    roc: null,
    display: FRESH_PLOT,
    ...(experiment.split?.stratify && { split: { stratify: null } }),
    ...(task === "clustering" && { cross_validation: null, learning_curve: null }),
    ...(task === "regression" && regressionOn(experiment, scene)),
  });
}
