import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const read = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => ending.test(name) && !name.includes("generated"))
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"));

const keys = read("crate/locales/en", /\.json$/).flatMap((text) => Object.keys(JSON.parse(text)));
const source = [...read("crate/src", /\.rs$/), ...read("www/src", /\.ts$/)].join("\n");

test("every key that the source spells out has a message", () => {
  const asked = source.matchAll(/(?:\bt\(|text!\(\s*|error!\([^,()]+,\s*)"([a-z]+\.[\w.]+)"/g);
  assert.deepEqual(
    [...asked].map(([, key]) => key).filter((key) => !keys.includes(key)),
    [],
  );
});

test("every message is asked for, by its key or by its family", () => {
  const families = [...source.matchAll(/["`]([a-z]+\.[\w.]*)\$?\{/g)].map(([, start]) => start);
  const isUsed = (key) =>
    source.includes(`"${key}"`) || [...families, "label.", "help.", "option."].some((start) => key.startsWith(start));
  assert.deepEqual(
    keys.filter((key) => !isUsed(key)),
    [],
  );
});
