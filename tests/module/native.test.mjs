import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { run } from "../../dist/separatrix.js";

const COUNT = Number(process.env.SEEDS ?? 1000);

test("wasm and native give the same bits, or the same error, for random Experiments", async () => {
  const command = `run --quiet --locked --features import --example random_reports -- ${COUNT}`.split(" ");
  const lines = String(execFileSync("cargo", command, { maxBuffer: 1e9 }))
    .trim()
    .split("\n");
  assert.equal(lines.length, COUNT);
  for (const line of lines) {
    const [experiment, native] = JSON.parse(line);
    const result = await run(experiment).catch((error) => error.message);
    // JavaScript writes -0 as 0, and 2.0 as 2, on the way in.
    const plain = (value) =>
      JSON.stringify(value, (_, item) => (typeof item === "string" ? item.replace(/\.0\b/g, "") : item));
    assert.deepEqual(JSON.parse(plain(result)), JSON.parse(plain(native)), line.slice(0, 600));
  }
});
