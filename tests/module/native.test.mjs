import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../../dist/separatrix.js";
import { randomReports } from "./random.mjs";

const COUNT = Number(process.env.SEEDS ?? 1000);

test("wasm and native give the same bits, or the same error, for random Experiments", async () => {
  const cases = randomReports(COUNT);
  assert.equal(cases.length, COUNT);
  for (const [experiment, native] of cases) {
    const result = await run(experiment).catch((error) => error.message);
    // JavaScript writes -0 as 0, and 2.0 as 2, on the way in.
    const plain = (value) =>
      JSON.stringify(value, (_, item) => (typeof item === "string" ? item.replace(/\.0\b/g, "") : item));
    assert.deepEqual(JSON.parse(plain(result)), JSON.parse(plain(native)), JSON.stringify(experiment).slice(0, 600));
  }
});
