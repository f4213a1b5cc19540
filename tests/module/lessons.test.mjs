import assert from "node:assert/strict";
import { test } from "node:test";
import { readLessons } from "../../scripts/lib/lessons.mjs";
import { workOut } from "../lessons/runs.mjs";
import { SOLUTIONS } from "../lessons/solutions.mjs";

/** The numbers in a lesson's prose, apart from those of lists, links and names such as L1. */
const numbersIn = ({ question, passages }) =>
  [question, ...passages]
    .join("\n")
    .replace(/\]\(.*?\)|^\d\. /gm, "")
    .match(/(?<![A-Za-z\d.])\d+(\.\d+)?%?/g);

function settingsOf({ data, display, ...rest }) {
  const goals = (display?.challenge?.goals ?? []).map((goal) => goal.at_most ?? `${Math.round(goal.at_least * 100)}%`);
  return [...JSON.stringify(rest).match(/\d+(\.\d+)?/g), ...goals.map(String)];
}

/** The numbers that rules are written with, and the one score that needs no measuring. */
const CONSTANTS = ["0", "1", "2", "100%"];

for (const lesson of readLessons()) {
  const { slug, texts, labs } = lesson;

  test(`${slug}: every number that it states is computed`, async () => {
    const { facts, experiments } = await workOut(lesson);
    const stated = numbersIn(texts.en);
    let place = 0;
    for (const fact of facts) {
      place = stated.indexOf(fact, place);
      assert.ok(place >= 0, `${fact} is not stated, or is out of order`);
    }
    const known = [...facts, ...experiments.flatMap(settingsOf), ...CONSTANTS];
    assert.deepEqual(
      stated.filter((number) => !known.includes(number)),
      [],
    );
    assert.deepEqual(numbersIn(texts.zh).sort(), stated.sort(), "the translation states the same numbers");
  });

  test(`${slug}: has the same parts in each language`, () => {
    const outline = ({ passages }) => passages.map((passage) => passage.match(/^(```\w+|## |- \[.\])|\]\(.*?\)/gm));
    assert.deepEqual(outline(texts.zh), outline(texts.en));
    const parts = outline(texts.en).flat();
    for (const part of ["```predict", "- [x]", "```answer", "```hint"])
      assert.equal(parts.filter((other) => other === part).length, 1, part);
    assert.ok(parts.some((part) => part?.endsWith(".rs)")));
  });

  test(`${slug}: its solution uses only the controls that are offered`, () => {
    const { controls } = labs.at(-1).display;
    const used = Object.entries(SOLUTIONS[slug]).flatMap(([key, change]) =>
      key === "model" ? Object.keys(change).map((name) => `model.${name}`) : key,
    );
    assert.deepEqual(
      used.filter((control) => !controls.includes(control)),
      [],
    );
  });
}
