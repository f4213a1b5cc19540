import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fit, init, readCodedTable, readTable, run } from "../../dist/separatrix.js";

await init();

const X = [
  [0, 0],
  [0, 1],
  [3, 0],
  [3, 1],
];
const Y = ["cat", "cat", "猫", "猫"];
const close = (got, want, within = 1e-5) =>
  assert.ok(
    [got].flat(2).every((value, i) => Math.abs(value - [want].flat(2)[i]) < within),
    `${got} for ${want}`,
  );

test("run gives the book's figures through the optimised build", async () => {
  const cases = readFileSync("tests/reference/book.jsonl", "utf8").trim().split("\n").map(JSON.parse);
  for (const { experiment, expect } of cases) {
    const { predicted } = (await run(experiment)).train;
    assert.deepEqual(
      predicted,
      expect["train.predicted"].value.map((label, i) => label ?? predicted[i]),
    );
  }
});

test("fit takes rows or a flat array, and predicts labels", () => {
  for (const x of [X, X.map((row) => Float32Array.from(row)), { data: Float64Array.from(X.flat()), columns: 2 }]) {
    const model = fit({ type: "SVC", kernel: "linear", C: 10 }, x, Y);
    assert.deepEqual(model.classes, ["cat", "猫"]);
    assert.deepEqual(
      model.predict([
        [1.4, 9],
        [1.6, -9],
      ]),
      ["cat", "猫"],
    );
    // The widest margin puts the two columns of points at -1 and +1.
    close(model.decisionFunction(x), [-1, -1, 1, 1]);
    assert.deepEqual(model.predict([]), []);
  }
});

test("probabilities have a column a class", () => {
  const model = fit({ type: "KNeighborsClassifier", n_neighbors: 3 }, X, Int32Array.of(7, 7, -1, -1));
  assert.deepEqual(model.classes, [-1, 7]);
  close(model.predictProba([[0, 0]]), [[1 / 3, 2 / 3]]);
});

test("regions are the predictions at pixel centres, top row first", () => {
  const model = fit(
    { type: "DecisionTreeClassifier" },
    [
      [0, 0],
      [0, 2],
      [2, 0],
      [2, 2],
    ],
    [0, 0, 0, 1],
  );
  assert.deepEqual(model.regions({ x: [0, 2], y: [0, 2], width: 4, height: 2 }), Uint8Array.of(0, 0, 1, 1, 0, 0, 0, 0));
  const into = new Uint8Array(10).fill(9).subarray(1, 9);
  assert.equal(model.regions({ x: [0, 2], y: [0, 2], width: 4, height: 2 }, into), into);
  assert.deepEqual([...new Uint8Array(into.buffer)], [9, 0, 0, 1, 1, 0, 0, 0, 0, 9]);
});

test("an online learner goes on from its weights", () => {
  const model = fit({ type: "AdalineSGD", eta: 0.1, n_iter: 1, shuffle: false }, [[1], [2]], [0, 1]);
  // By hand: (w, b) = (-0.1, -0.1), then (0.16, 0.03), and after the new row (0.307, 0.079).
  close(model.partialFit([[3]], [1]).attributes.coef, [[0.307]], 1e-12);
  close(model.attributes.intercept, [0.079], 1e-12);
  assert.throws(() => model.partialFit([[3]], [2]), /^Error: y: .*label 2/);
});

test("run feeds online rows in the same way", async () => {
  const model = { type: "AdalineSGD", eta: 0.1, n_iter: 1, shuffle: false };
  const report = await run({ version: 1, data: { x: [[1], [2]], y: [0, 1] }, model, online: { x: [[3]], y: [1] } });
  close(report.model.coef, [[0.307]], 1e-12);
});

test("bad input names its field, and the next call works", async () => {
  const model = fit({ type: "SVC" }, X, Y);
  const plane = { x: [0, 1], y: [0, 1], width: 8, height: 8 };
  for (const [call, message] of [
    [() => fit({ type: "SVC", C: Number.NaN }, X, Y), /model\.C: .*NaN/],
    [() => fit({ type: "DecisionTreeClassifier", max_depth: Infinity }, X, Y), /model\.max_depth: .*Infinity/],
    [() => fit(undefined, X, Y), /model: /],
    [() => fit({ type: "SVC" }, [[0], [Infinity]], [0, 1]), /x\[1\]\[0\]: Infinity/],
    [() => fit({ type: "SVC" }, [[0], [Number.NaN]], [0, 1]), /x: .*missing/],
    [() => fit({ type: "SVC" }, { data: new Float64Array(5), columns: 2 }, [0, 1]), /x\.columns: /],
    [() => fit({ type: "SVC" }, X, [0, 0, 0, 0]), /y: .*two classes/],
    [() => fit({ type: "SVC" }, X), /y: /],
    [() => model.predict([[1, 2, 3]]), /x: .*3 features/],
    [() => model.predictProba(X), /predictProba: /],
    [() => model.regions({ ...plane, width: 1e6 }), /regions\.width: /],
    [() => model.regions(plane, new Uint8Array(3)), /into: /],
    [() => model.regions({ ...plane, x: [1, 1] }), /regions\.x: /],
    [() => model.regions({ ...plane, y: [0, Infinity] }), /regions\.y: /],
  ]) {
    assert.throws(call, (error) => error instanceof Error && message.test(error.message), String(message));
    assert.deepEqual(model.predict(X), Y);
  }
  await assert.rejects(
    run({ version: 1, data: { name: "iris" }, model: { type: "SVC" }, display: { zoom: 2 } }),
    /display\.zoom: /,
  );
});

test("a table that has been read can be run", async () => {
  const table = await readTable(Buffer.from("id;size;kind\r\n1;1,5;a\r\n2;;a\r\n3;7,25;b\r\n4;8,5;b\r\n"), "sizes.csv");
  assert.deepEqual(table.columns[1], { name: "size", kind: "number", values: [1.5, null, 7.25, 8.5] });
  assert.deepEqual([table.target, table.ignored], [2, [0]]);
  const data = { columns: table.columns, target: table.target };
  const report = await run({
    version: 1,
    data,
    features: ["size"],
    steps: [{ type: "SimpleImputer" }],
    model: { type: "SVC" },
  });
  assert.deepEqual([report.classes, report.steps[0].statistics], [["a", "b"], [5.75]]);
});

test("a coded table holds typed arrays, and runs like a plain one", async () => {
  const text = "size,kind\n1.5,a\n,a\n7.25,b\n8.5,b\n";
  const tables = [await readCodedTable(text), await readTable(text)];
  assert.deepEqual(tables[0].columns, [
    { name: "size", values: Float64Array.of(1.5, Number.NaN, 7.25, 8.5), categories: null },
    { name: "kind", values: Float64Array.of(0, 0, 1, 1), categories: ["a", "b"] },
  ]);
  const reports = tables.map(({ columns, target }) =>
    run({ version: 1, data: { columns, target }, model: { type: "SVC" } }),
  );
  assert.deepEqual(await reports[0], await reports[1]);
});
