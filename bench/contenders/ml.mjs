// The ml.js packages.
import { DecisionTreeClassifier } from "ml-cart";
import KNN from "ml-knn";
import LogisticRegression from "ml-logistic-regression";
import { Matrix } from "ml-matrix";
import { RandomForestClassifier } from "ml-random-forest";

export { nested as prepare } from "../load.mjs";

/** Grown out, as scikit-learn's trees are. */
const WHOLE_TREE = { minNumSamples: 1, gainThreshold: 0 };

function trained(model, x, y) {
  model.train(x, Array.from(y));
  return model;
}

/** Its default of 50,000 steps would take minutes, and 10 come close enough to count. */
function logistic(x, y) {
  const model = new LogisticRegression({ numSteps: 10, learningRate: 0.25 / x.length });
  const withIntercept = (rows) => new Matrix(rows.map((row) => [...row, 1]));
  model.train(withIntercept(x), Matrix.columnVector(y));
  return { predict: (rows) => model.predict(withIntercept(rows)) };
}

export function trainer({ model }) {
  const forest = { nEstimators: model.n_estimators ?? 100, noOOB: true, replacement: false, treeOptions: WHOLE_TREE };
  return {
    LogisticRegression: logistic,
    DecisionTreeClassifier: (x, y) => trained(new DecisionTreeClassifier(WHOLE_TREE), x, y),
    RandomForestClassifier: (x, y) => trained(new RandomForestClassifier(forest), x, y),
    KNeighborsClassifier: (x, y) => new KNN(x, Array.from(y), { k: 5 }),
  }[model.type];
}
