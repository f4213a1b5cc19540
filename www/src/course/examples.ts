// The book's worked examples, each with the figures that it prints and how to read the same from a Report.
import type { Experiment } from "../engine/types.js";
import type { ModelSpec, Report, Step } from "../generated/types.js";

export interface Figure {
  /** The catalogue key of its name. */
  name: string;
  /** As the book has it. A figure that is a word is a catalogue key. */
  printed: string;
  read(report: Report): string;
  /** Another run to read it from, in place of the example's own. */
  from?: Experiment;
}

export interface Example {
  /** Its title is `example.{name}`. */
  name: string;
  chapter: number;
  experiment: Experiment;
  figures: Figure[];
}

type Criterion = "error" | "gini" | "entropy";

const SCALE: Step = { type: "StandardScaler" };
const SPLIT = { test_size: 0.3, random_state: 0 };
const TWO_SPECIES: Partial<Experiment> = { data: { name: "iris_uci" }, classes: [0, 1], features: [0, 2] };
const PETALS: Partial<Experiment> = { data: { name: "iris_uci" }, features: [2, 3], split: SPLIT, steps: [SCALE] };
const WINE: Partial<Experiment> = { data: { name: "wine" }, split: SPLIT };
const TWO_NEIGHBOURS: ModelSpec = { type: "KNeighborsClassifier", n_neighbors: 2 };
const ONE_NEIGHBOUR: ModelSpec = { type: "KNeighborsClassifier", n_neighbors: 1 };

const on = (rows: Partial<Experiment>, model: ModelSpec, view = "surface", more = {}): Experiment =>
  ({ version: 1, ...rows, model, display: { views: [view], controls: [], ...more } }) as Experiment;
const list = (values: unknown): number[] => values as number[];
const fixed = (values: number[], digits: number): string => values.map((value) => value.toFixed(digits)).join(", ");
const accuracy = (part: "train" | "test", printed: string, from?: Experiment): Figure => ({
  name: `score.${part}_accuracy`,
  printed,
  read: (report) => fixed([report[part]?.accuracy ?? Number.NaN], 3),
  from,
});

/** The book shows these as curves, so what is compared is the way that the cost goes. */
function trend(printed: string): Figure {
  const read = ({ model }: Report): string => {
    const [first = 0, before = 0, last = 0] = [0, -2, -1].map((epoch) => list(model.cost).at(epoch));
    return last > first ? "figure.rises" : before - last > 0.01 * first ? "figure.crawls" : "figure.settles";
  };
  return { name: "figure.cost", printed, read };
}

/** 40 rows a class. A parts them into (30, 10) and (10, 30), and B into (20, 40) and (20, 0). */
const SPLIT_ROWS = {
  feature_names: ["A", "B"],
  x: Array.from({ length: 80 }, (_, row) => [Number(row % 40 >= (row < 40 ? 30 : 10)), Number(row < 20)]),
  y: Array.from({ length: 80 }, (_, row) => Number(row >= 40)),
};
const stump = (criterion: Criterion, features?: string[]): Experiment =>
  on({ data: SPLIT_ROWS, features }, { type: "DecisionTreeClassifier", criterion, max_depth: 2 }, "inside");

function gain(criterion: Criterion, feature: string, printed: string): Figure {
  const read = ({ model }: Report): string => {
    const [all = 0, left = 0, right = 0] = list(model.impurity).map(
      (impurity, node) => (impurity * (list(model.n_node_samples)[node] ?? 0)) / SPLIT_ROWS.y.length,
    );
    return fixed([all - left - right], printed.length - 2);
  };
  return { name: `figure.gain_${criterion}_${feature}`, printed, read, from: stump(criterion, [feature]) };
}

const importance = (feature: string, printed: string): Figure => ({
  name: `term.${feature}`,
  printed,
  read: ({ model, feature_names }) => fixed([list(model.feature_importances)[feature_names.indexOf(feature)] ?? 0], 6),
});

export const EXAMPLES: Example[] = [
  {
    name: "perceptron",
    chapter: 2,
    experiment: on(TWO_SPECIES, { type: "RosenblattPerceptron", eta: 0.1, n_iter: 10 }),
    figures: [
      { name: "figure.clean_epoch", printed: "6", read: ({ model }) => String(list(model.errors).indexOf(0) + 1) },
    ],
  },
  {
    name: "overshoot",
    chapter: 2,
    experiment: on(TWO_SPECIES, { type: "AdalineGD", eta: 0.01, n_iter: 10 }, "curve"),
    figures: [trend("figure.rises")],
  },
  {
    name: "crawl",
    chapter: 2,
    experiment: on(TWO_SPECIES, { type: "AdalineGD", eta: 0.0001, n_iter: 10 }, "curve"),
    figures: [trend("figure.crawls")],
  },
  {
    name: "standardised",
    chapter: 2,
    experiment: on({ ...TWO_SPECIES, steps: [SCALE] }, { type: "AdalineGD", eta: 0.01, n_iter: 15 }, "curve"),
    figures: [trend("figure.settles")],
  },
  {
    name: "three_species",
    chapter: 3,
    experiment: on(PETALS, { type: "Perceptron", eta0: 0.1, max_iter: 40 }),
    figures: [
      {
        name: "figure.test_errors",
        printed: "4 / 45",
        read: ({ test }) => (test ? `${Math.round((1 - test.accuracy) * test.rows.length)} / ${test.rows.length}` : ""),
      },
    ],
  },
  {
    name: "logistic",
    chapter: 3,
    experiment: on(PETALS, { type: "LogisticRegression", C: 1000, multi_class: "ovr" }),
    figures: [
      {
        name: "figure.probabilities",
        printed: "0.000, 0.063, 0.937",
        read: ({ test }) => fixed(test?.proba?.[0] ?? [], 3),
      },
    ],
  },
  {
    name: "tree",
    chapter: 3,
    experiment: on({ ...PETALS, steps: [] }, { type: "DecisionTreeClassifier", criterion: "entropy", max_depth: 3 }),
    figures: [
      {
        name: "figure.root_threshold",
        printed: "0.75",
        read: ({ model }) => fixed(list(model.threshold).slice(0, 1), 2),
      },
      {
        name: "figure.root_rows",
        printed: "105, 34, 71",
        read: ({ model }) => fixed(list(model.n_node_samples).slice(0, 3), 0),
      },
    ],
  },
  {
    name: "gain",
    chapter: 3,
    experiment: stump("gini"),
    figures: [
      gain("error", "A", "0.25"),
      gain("error", "B", "0.25"),
      gain("gini", "A", "0.125"),
      gain("gini", "B", "0.167"),
      gain("entropy", "A", "0.19"),
      gain("entropy", "B", "0.31"),
    ],
  },
  {
    name: "impute",
    chapter: 4,
    experiment: on({ data: { name: "toy_missing" }, steps: [{ type: "SimpleImputer" }] }, ONE_NEIGHBOUR, "after"),
    figures: [
      { name: "figure.filled", printed: "7.5, 6", read: ({ steps }) => list(steps[0]?.statistics).slice(2).join(", ") },
    ],
  },
  {
    name: "sparse",
    chapter: 4,
    experiment: on(
      { ...WINE, steps: [SCALE] },
      { type: "LogisticRegression", penalty: "l1", C: 0.1, multi_class: "ovr" },
      "weights",
    ),
    figures: [
      accuracy("train", "0.984"),
      accuracy("test", "0.981"),
      {
        name: "figure.intercepts",
        printed: "-0.384, -0.158, -0.700",
        read: ({ model }) => fixed(list(model.intercept), 3),
      },
    ],
  },
  {
    name: "backward",
    chapter: 4,
    experiment: on(
      { ...WINE, steps: [SCALE, { type: "SBS", k_features: 5, estimator: TWO_NEIGHBOURS }] },
      TWO_NEIGHBOURS,
      "confusion",
    ),
    figures: [
      {
        name: "figure.kept",
        printed: "term.alcohol, term.malic_acid, term.alcalinity_of_ash, term.hue, term.proline",
        read: ({ feature_names }) => feature_names.map((name) => `term.${name}`).join(", "),
      },
      { ...accuracy("test", "0.944", on({ ...WINE, steps: [SCALE] }, TWO_NEIGHBOURS)), name: "figure.with_all" },
      { ...accuracy("test", "0.963"), name: "figure.with_five" },
    ],
  },
  {
    name: "importances",
    chapter: 4,
    experiment: on(WINE, { type: "RandomForestClassifier", n_estimators: 10_000 }, "weights"),
    figures: [
      importance("color_intensity", "0.182483"),
      importance("proline", "0.158610"),
      importance("flavanoids", "0.150948"),
      {
        name: "figure.above_threshold",
        printed: "3",
        read: ({ model }) => String(list(model.feature_importances).filter((value) => value >= 0.15).length),
      },
    ],
  },
];
