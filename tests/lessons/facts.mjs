// Works out every number that a lesson states, in the order that the lesson first states it.
// A lesson may also state a setting that one of its runs has. Claims without a number are asserted on the way.
import assert from "node:assert/strict";

const percent = (share, digits = 1) => (share === 1 ? "100%" : `${(share * 100).toFixed(digits)}%`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const size = ({ train, test }) => train.rows.length + (test?.rows.length ?? 0);
const wrong = (part) => Math.round((1 - part.accuracy) * part.rows.length);
const weights = ({ model }) => model.coef.flat().filter(Boolean).length;
const SCALE = [{ type: "StandardScaler" }];
const ONE_NEIGHBOUR = { type: "KNeighborsClassifier", n_neighbors: 1 };

/** `lab(i, patch)` runs a lesson's widget with changes, and `run` any Experiment. Both give the Report. */
export const FACTS = {
  async learning(lab) {
    const [groups, sepals] = [await lab(1), await lab(2)];
    const matched = sum(groups.train.confusion.map((row) => Math.max(...row)));
    assert.equal(Math.max(...groups.train.confusion[0]), 50, "only the two overlapping species are confused");
    return [size(groups), matched, percent(sepals.test.accuracy)];
  },

  async perceptron(lab) {
    const report = await lab(0);
    const { errors } = report.model;
    assert.equal(sum(errors.slice(errors.indexOf(0))), 0);
    return [size(report), errors[0], errors.indexOf(0) + 1];
  },

  async rate(lab) {
    const [slow, fast] = [await lab(0), await lab(0, { model: { eta: 1 } })];
    assert.deepEqual(slow.model.errors, fast.model.errors);
    const overlap = await lab(0, { classes: [1, 2], features: [2, 3], model: { n_iter: 1000 } });
    assert.ok(overlap.model.errors.at(-1) > 0);
    const sepals = await lab(1, { model: { n_iter: 1000 } });
    assert.equal(slow.model.errors.slice(0, 5).join(), "2,2,3,2,1");
    const petalWeight = ({ model }) => model.coef[0][1].toPrecision(3);
    return [slow.model.errors[2], petalWeight(slow), petalWeight(fast), sepals.model.errors.indexOf(0) + 1];
  },

  async adaline(lab) {
    const [slow, fast] = [await lab(0), await lab(0, { model: { eta: 0.01 } })];
    return [slow.model.cost[0], slow.model.cost.at(-1).toFixed(1), String(BigInt(fast.model.cost.at(-1))).length];
  },

  async scaling(lab, run) {
    const [raw, scaled] = [await lab(0), await lab(0, { steps: SCALE })];
    assert.ok(raw.model.cost.at(-1) > raw.model.cost[0]);
    assert.equal(scaled.train.accuracy, 1);
    const counted = [0, 1, 2, 3, 4, 5];
    const data = { x: counted.map((value) => [value]), y: counted.map((value) => value % 2) };
    const [step] = (await run({ version: 1, data, steps: SCALE, model: ONE_NEIGHBOUR })).steps;
    const end = (5 - step.mean[0]) / step.scale[0];
    const [range] = (await lab(1, { split: null, steps: [{ type: "MinMaxScaler" }] })).steps;
    const [standard, unit] = [await lab(1, { steps: SCALE }), await lab(1, { steps: [{ type: "MinMaxScaler" }] })];
    assert.ok(standard.test.accuracy > unit.test.accuracy);
    const costs = [scaled.model.cost[0], scaled.model.cost.at(-1).toFixed(2)];
    return [
      ...costs,
      counted.at(-1),
      (end * Math.sqrt(5 / 6)).toFixed(3),
      end.toFixed(3),
      range.data_max[1],
      range.data_max[0],
    ];
  },

  async stochastic(lab) {
    const [first, second] = [await lab(0, { model: { n_iter: 1 } }), await lab(0, { model: { n_iter: 2 } })];
    assert.equal(first.train.accuracy, 1);
    assert.notDeepEqual(first.model.coef, second.model.coef);
    const stuck = await lab(1);
    return [stuck.model.cost.at(-1).toFixed(3), size(stuck)];
  },

  async testing(lab) {
    const report = await lab(0);
    const scores = [];
    for (const random_state of [1, 2, 3, 4, 5]) scores.push((await lab(0, { split: { random_state } })).test.accuracy);
    const [one, nine, fifteen] = [
      await lab(1),
      await lab(1, { model: { n_neighbors: 9 } }),
      await lab(1, { model: { n_neighbors: 15 } }),
    ];
    for (const { train, test } of [nine, fifteen]) assert.ok(train.accuracy < 1 && test.accuracy >= 0.9);
    const { test } = report;
    const spread = [percent(Math.min(...scores)), percent(Math.max(...scores)), (100 / test.rows.length).toFixed(1)];
    return [
      test.rows.length,
      size(report),
      wrong(test),
      percent(test.accuracy),
      ...spread,
      percent(one.train.accuracy),
      percent(one.test.accuracy),
    ];
  },

  async logistic(lab) {
    const { test, model, steps } = await lab(0);
    const corner = [7, 0].map((value, j) => (value - steps[0].mean[j]) / steps[0].scale[j]);
    const odds = model.coef.map(
      (row, k) => 1 / (1 + Math.exp(-model.intercept[k] - sum(row.map((w, j) => w * corner[j])))),
    );
    assert.ok(Math.max(...odds) / sum(odds) > 0.8, "it leans firmly in the empty corner");
    const [slow, fast] = [await lab(1), await lab(1, { model: { eta: 0.1 } })];
    assert.equal(slow.train.accuracy, fast.train.accuracy);
    const losses = [0.9, 0.01].flatMap((p) => [p, (-Math.log(p)).toFixed(2)]);
    const first = test.proba[0].map((p) => p.toFixed(3)).reverse();
    return [1 / (1 + Math.exp(0)), ...losses, ...first, percent(test.accuracy), percent(slow.train.accuracy, 0)];
  },

  async regularisation(lab) {
    const [start, loose, stiff] = [
      await lab(0),
      await lab(0, { model: { C: 10000 } }),
      await lab(0, { model: { C: 0.01 } }),
    ];
    const sparse = (C) => lab(1, { model: { penalty: "l1", C } });
    assert.equal(weights(await sparse(0.02)), 0);
    assert.ok(weights(await sparse(0.1)) > 0);
    const wine = await lab(1);
    assert.equal(weights(await lab(1, { model: { C: 0.001 } })), weights(wine));
    const scores = [start.train, loose.train, start.test, loose.test, stiff.test].map((part) => percent(part.accuracy));
    return [
      start.feature_names.length,
      ...scores,
      weights(await sparse(0.05)),
      wine.feature_names.length,
      wine.classes.length,
      weights(wine),
    ];
  },

  async margins(lab) {
    const [wide, narrow, start] = [await lab(0), await lab(0, { model: { C: 100 } }), await lab(1)];
    assert.ok((await lab(1, { model: { C: 1000 } })).train.accuracy < 0.95, "the largest C is not the answer");
    for (const C of [1, 10]) assert.ok((await lab(1, { model: { C } })).train.accuracy < 0.95);
    const width = ({ model }) => (2 / Math.hypot(...model.coef[0])).toFixed(2);
    return [width(wide), width(narrow), ...[wide, narrow, start].map(({ model }) => model.support.length), size(start)];
  },

  async kernels(lab) {
    const [broad, spiky] = [await lab(0), await lab(0, { model: { gamma: 100 } })];
    const [line, whole] = [await lab(1), await lab(1, { split: null })];
    const counts = whole.train.confusion.map(sum).sort((a, b) => a - b);
    const scores = [spiky.train, broad.test, spiky.test].map((part) => percent(part.accuracy));
    // The challenge allows 39 support vectors, which is "fewer than 40".
    return [...scores, ...counts, percent(line.test.accuracy), 39 + 1];
  },

  async trees(lab) {
    const [{ model }, full] = [await lab(0), await lab(1)];
    assert.equal(model.impurity[1], 0);
    assert.equal(model.feature[0], 1, "the first question is about petal width");
    const splits = [
      [
        [30, 10],
        [10, 30],
      ],
      [
        [20, 40],
        [20, 0],
      ],
    ];
    const error = (counts) => 1 - Math.max(...counts) / sum(counts);
    const gini = (counts) => 1 - sum(counts.map((count) => (count / sum(counts)) ** 2));
    const gains = (impurity) =>
      splits.map((groups) => impurity([40, 40]) - sum(groups.map((group) => (sum(group) / 80) * impurity(group))));
    assert.equal(...gains(error).map((gain) => gain.toFixed(9)));
    const root = [model.threshold[0].toFixed(2), ...model.n_node_samples.slice(0, 3)];
    const scores = [full.model.n_leaves, percent(full.train.accuracy), percent(full.test.accuracy)];
    return [40, 30, 10, 20, gains(error)[0], ...gains(gini).map((gain) => gain.toFixed(3)), ...root, ...scores];
  },

  async forests(lab) {
    const scores = [];
    for (const n_estimators of [1, 100, 10])
      scores.push(percent((await lab(0, { model: { n_estimators } })).test.accuracy));
    const rows = (await lab(0)).train.rows.length;
    return [percent((1 - 1 / rows) ** rows, 0), ...scores, percent((await lab(1)).test.accuracy)];
  },

  async neighbours(lab) {
    const scores = [];
    for (const n_neighbors of [1, 25, 100])
      scores.push(percent((await lab(0, { model: { n_neighbors } })).test.accuracy));
    const spans = [2, 10, 100].map((features) => percent(0.1 ** (1 / features), 0));
    const noisy = await lab(1);
    return [
      ...scores,
      "10%",
      spans[0],
      10,
      ...spans.slice(1),
      noisy.feature_names.length,
      percent(noisy.test.accuracy),
    ];
  },

  async gaps(lab) {
    const { steps, feature_names } = await lab(0);
    const [rows, columns] = [await lab(0, { steps: [{ type: "DropIncompleteColumns" }] }), feature_names.length];
    assert.equal(columns - rows.feature_names.length, 2);
    const penguins = await lab(1);
    const { incomplete } = penguins.omitted;
    const [range] = (await lab(0, { steps: [{ type: "SimpleImputer" }, { type: "MinMaxScaler" }] })).steps.slice(1);
    return [
      range.data_min[2],
      range.data_max[2],
      ...steps[0].statistics.slice(2),
      columns,
      size(penguins) + incomplete,
      incomplete,
    ];
  },

  async selection(lab) {
    const all = await lab(0);
    const estimator = { type: "KNeighborsClassifier", n_neighbors: 2 };
    const five = await lab(0, { steps: [...SCALE, { type: "SBS", k_features: 5, estimator }] });
    assert.deepEqual(five.feature_names, ["alcohol", "malic_acid", "alcalinity_of_ash", "hue", "proline"]);
    assert.equal(wrong(all.test) - wrong(five.test), 1);
    const { model } = await lab(0, { model: { type: "RandomForestClassifier", n_neighbors: null } });
    const ranked = all.feature_names.toSorted(
      (a, b) =>
        model.feature_importances[all.feature_names.indexOf(b)] -
        model.feature_importances[all.feature_names.indexOf(a)],
    );
    assert.deepEqual(ranked.slice(0, 3), ["color_intensity", "proline", "flavanoids"]);
    const count = all.feature_names.length;
    return [count, 2 ** count - 1, percent(all.test.accuracy), percent(five.test.accuracy), all.test.rows.length];
  },

  async comparing(lab) {
    const report = await lab(0);
    const [svm, logistic, neighbours] = report.compare.models;
    assert.equal(report.compare.best_index, 2);
    const rows = report.train.rows.length;
    assert.equal(Math.round((mean(neighbours.scores) - mean(svm.scores)) * rows), 1);
    const range = [Math.min, Math.max].map((pick) => percent(pick(...svm.scores)));
    return [
      percent(neighbours.mean),
      percent(svm.mean),
      rows,
      ...range,
      svm.p.toFixed(2),
      percent(logistic.mean),
      logistic.p.toFixed(3),
    ];
  },
};
