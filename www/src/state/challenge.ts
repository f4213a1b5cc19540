import { t } from "../engine/text.js";
import type { Display, Report } from "../generated/types.js";
import { isRecord } from "./patch.js";

export type Challenge = NonNullable<Display["challenge"]>;
export type Goal = Challenge["goals"][number];

const numbers = (value: unknown): number[] | undefined => (Array.isArray(value) ? value.flat() : undefined);
const foldScore = ({ cross_validation }: Report): number | undefined => cross_validation?.mean;

/** What a goal can be about. Each gives nothing for a model or an Experiment that has no such thing. */
export const MEASURES: Record<string, (report: Report) => unknown> = {
  train_accuracy: ({ train }) => train.accuracy,
  test_accuracy: ({ test }) => test?.accuracy,
  fold_accuracy: (report) => report.train.accuracy !== undefined && foldScore(report),
  train_r2: ({ train }) => train.r2,
  test_r2: ({ test }) => test?.r2,
  fold_r2: (report) => report.train.r2 !== undefined && foldScore(report),
  inertia: ({ train }) => train.inertia,
  features: ({ feature_names }) => feature_names.length,
  rows_left_out: ({ omitted }) => omitted.incomplete,
  iterations: ({ model }) => model.n_iter,
  mistakes: ({ model }) => numbers(model.errors)?.at(-1),
  cost: ({ model }) => numbers(model.cost)?.at(-1),
  weights: ({ model }) => numbers(model.coef)?.filter(Boolean).length,
  support_vectors: ({ model }) => numbers(model.support)?.length,
  leaves: ({ model }) => model.n_leaves,
  depth: ({ model }) => model.max_depth,
};

export const isShare = (measure: string): boolean => measure.endsWith("accuracy");

export function measured({ measure }: Goal, report: Report | undefined): number | undefined {
  const value = report && MEASURES[measure]?.(report);
  return typeof value === "number" ? value : undefined;
}

export function isMet(goal: Goal, report: Report | undefined): boolean {
  const { at_least = -Infinity, at_most = Infinity } = goal;
  const value = measured(goal, report) ?? Number.NaN;
  // A mean of folds can fall a rounding error short of the very figure that it equals.
  return value >= at_least - 1e-12 && value <= at_most + 1e-12;
}

/** What is wrong with a challenge as its author wrote it, if anything is. */
export function faultIn(challenge: unknown): string | undefined {
  const expected = (field: string, kind: string, got: unknown): string =>
    `${field}: ${t("error.expected", { wanted: t(`expect.${kind}`), got: JSON.stringify(got ?? null) })}`;
  const shape = (field: string, value: unknown, known: string[]): string | undefined => {
    if (!isRecord(value)) return expected(field, "object", value);
    const stray = Object.keys(value).find((key) => !known.includes(key));
    return stray && `${field}.${stray}: ${t("error.unknown_key", { known: known.join(", ") })}`;
  };
  const goalFault = (goal: Goal, i: number): string | undefined => {
    const field = `display.challenge.goals[${i}]`;
    const misshapen = shape(field, goal, ["measure", "at_least", "at_most"]);
    if (misshapen) return misshapen;
    if (!Object.hasOwn(MEASURES, goal.measure)) {
      const known = Object.keys(MEASURES).join(", ");
      return `${field}.measure: ${t("error.unknown_name", { got: JSON.stringify(goal.measure ?? null), known })}`;
    }
    const limits = [goal.at_least, goal.at_most].filter((limit) => limit !== undefined);
    const isValid = (limit: number): boolean => Number.isFinite(limit) && !(isShare(goal.measure) && limit > 1);
    return limits.length && limits.every(isValid) ? undefined : `${field}: ${t("challenge.bad_limit")}`;
  };
  const misshapen = shape("display.challenge", challenge, ["text", "goals"]);
  if (misshapen) return misshapen;
  const { text = "", goals } = challenge as Challenge;
  if (typeof text !== "string") return expected("display.challenge.text", "text", text);
  if (!Array.isArray(goals) || goals.length === 0) return expected("display.challenge.goals", "goals", goals);
  return goals.map(goalFault).find(Boolean);
}

export function isSolved(challenge: unknown, report: Report | undefined): boolean {
  return !!challenge && !faultIn(challenge) && (challenge as Challenge).goals.every((goal) => isMet(goal, report));
}
