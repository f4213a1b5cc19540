import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { randomReports } from "./random.mjs";

const GENERATED = new URL("../../www/src/generated/", import.meta.url);
const VIEWS = ["surface", "curve", "inside", "arithmetic", "weights", "pairs", "roc", "folds"];

test("a worker's memory stays flat as Experiments come and go, finished or not", async () => {
  const { initSync, Lab } = await import(new URL("full/glue.js", GENERATED));
  const { memory } = initSync({ module: readFileSync(new URL("full.wasm", GENERATED)) });
  const experiments = randomReports(60).map(([experiment]) => experiment);
  const sizes = Float64Array.from(VIEWS.flatMap(() => [300, 300, 1]));
  let drawn = 0;
  const open = () => new Lab(({ picture }) => (drawn += picture ? 1 : 0));
  const lasting = open();
  const sizeAfterRound = () => {
    for (const [i, { data, ...rest }] of experiments.entries()) {
      const lab = i % 2 ? lasting : open();
      lab.setData(JSON.stringify(data));
      lab.request(i, JSON.stringify({ ...rest, data: {} }), VIEWS, sizes);
      while (lab.work(0) && i % 3 > 0);
      if (lab !== lasting) lab.free();
    }
    return memory.buffer.byteLength;
  };
  const [, settled, ...later] = Array.from({ length: 10 }, sizeAfterRound);
  assert.ok(drawn > 500, `only ${drawn} figures were drawn`);
  assert.ok(later.at(-1) <= settled * 1.1, `it grew from ${settled} bytes to ${later}`);
});
