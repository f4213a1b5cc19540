import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { catalogue, LANGUAGES } from "../../scripts/lib/catalogue.mjs";

const read = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => ending.test(name) && !name.includes("generated"))
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"));

const keys = read("crate/locales/en", /\.json$/).flatMap((text) => Object.keys(JSON.parse(text)));
const source = [...read("crate/src", /\.rs$/), ...read("www/src", /\.ts$/), ...read("scripts/lib", /\.mjs$/)].join(
  "\n",
);

test("every key that the source spells out has a message", () => {
  const asked = source.matchAll(/(?:\bt\(|text!\(\s*|error!\([^,()]+,\s*)"([a-z]+\.[\w.]+)"/g);
  assert.deepEqual(
    [...asked].map(([, key]) => key).filter((key) => !keys.includes(key)),
    [],
  );
});

test("every message is asked for, by its key or by its family", () => {
  const families = [...source.matchAll(/["`]([a-z]+\.[\w.]*)\$?\{/g)].map(([, start]) => start);
  const menus = [...source.matchAll(/of_words\("(\w+)"/g)].map(([, family]) => `${family}.`);
  const isUsed = (key) =>
    source.includes(`"${key}"`) ||
    [...families, "label.", "help.", "option.", ...menus].some((start) => key.startsWith(start));
  assert.deepEqual(
    keys.filter((key) => !isUsed(key)),
    [],
  );
});

const placeholders = (message) => [...new Set(message.match(/(?<=\{)\w+(?=[|}])/g))].sort();

for (const language of LANGUAGES.filter((language) => language !== "en")) {
  const [english, translated] = [catalogue("en"), catalogue(language, ["terms"])];

  test(`${language} has every message, in the same part, and no others`, () => {
    for (const part of readdirSync("crate/locales/en")) {
      const keysIn = (folder) =>
        Object.keys(JSON.parse(readFileSync(`crate/locales/${folder}/${part}`, "utf8"))).sort();
      assert.deepEqual(keysIn(language), keysIn("en"));
    }
    assert.equal(Object.keys(translated).length, keys.length, "no key is in two parts");
  });

  test(`${language} fills in the same placeholders`, () => {
    for (const [key, message] of Object.entries(english))
      assert.deepEqual(placeholders(translated[key] ?? message), placeholders(message), key);
  });

  test(`${language} leaves no sentence in English`, () => {
    const isSentence = (message) => /[a-z]{2,} [a-z]{2,} [a-z]{2,}/.test(message);
    assert.deepEqual(Object.values(translated).filter(isSentence), []);
  });

  test(`${language} names every feature of the built-in tables`, () => {
    const names = read("crate/data", /\.csv$/).flatMap((text) => text.split("\n")[0].split(",").slice(0, -1));
    const terms = catalogue(language);
    assert.deepEqual(
      names.filter((name) => !terms[`term.${name}`]),
      [],
    );
  });
}
