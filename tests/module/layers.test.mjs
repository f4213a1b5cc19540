// Imports go one way. docs/architecture.md gives the same order.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

/** The imports, as "file → layer", that reach for a later layer. */
function upward(folder, ending, layers, importsIn) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending) && name !== "lib.rs");
  return files.flatMap((name) => {
    const own = layers.indexOf(name.split(/[/.]/)[0]);
    assert.ok(own >= 0, `${name} is in no layer`);
    const later = importsIn(readFileSync(`${folder}/${name}`, "utf8")).filter((layer) => layers.indexOf(layer) > own);
    return [...new Set(later)].map((layer) => `${name} → ${layer}`);
  });
}

test("each Rust module imports only from those that lib.rs declares before it", () => {
  const layers = [...readFileSync("crate/src/lib.rs", "utf8").matchAll(/mod (\w+);/g)].map(([, name]) => name);
  const importsIn = (source) =>
    [...source.matchAll(/crate::(\w+|\{[^}]*)/g)].flatMap(([, names]) => names.match(/\w+/g));
  assert.deepEqual(upward("crate/src", ".rs", layers, importsIn), []);
});

test("each frontend folder imports only from those before it", () => {
  const layers = "generated styles engine reader module state controls figure panels widget page course offline".split(
    " ",
  );
  const importsIn = (source) => [...source.matchAll(/"\.\.\/(\w+)\//g)].map(([, name]) => name);
  assert.deepEqual(upward("www/src", ".ts", layers, importsIn), []);
});
