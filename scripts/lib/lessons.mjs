// Reads lessons/. A lesson is one Markdown file a language, with its widgets in the English one.
import { readdirSync, readFileSync } from "node:fs";
import { LANGUAGES } from "./catalogue.mjs";

const FOLDER = "lessons";
const LAB = /^```lab\n([\s\S]*?)^```\n/m;

export const slugOf = (file) => file.replace(/^\d+-|\.md$/g, "");

/** A `data` that is a string names a file of rows in lessons/data. */
function readExperiment(json) {
  const experiment = JSON.parse(json);
  if (typeof experiment.data !== "string") return experiment;
  return { ...experiment, data: JSON.parse(readFileSync(`${FOLDER}/data/${experiment.data}`, "utf8")) };
}

/** The heading is the title and the next paragraph the question. `passages` lie before, between and after the labs. */
function readText(language, file) {
  const source = readFileSync(`${FOLDER}/${language}/${file}`, "utf8");
  const [, title, question, body] = source.match(/^# (.+)\n\n(.+)\n\n([\s\S]+)$/) ?? [];
  if (!body) throw new Error(`${language}/${file} must start with a heading and a one-line question.`);
  const pieces = body.split(LAB);
  return {
    title,
    question,
    passages: pieces.filter((_, i) => i % 2 === 0),
    labs: pieces.filter((_, i) => i % 2 === 1),
  };
}

export function readLessons() {
  return readdirSync(`${FOLDER}/en`)
    .sort()
    .map((file, index) => {
      const texts = Object.fromEntries(LANGUAGES.map((language) => [language, readText(language, file)]));
      for (const [language, { labs }] of Object.entries(texts))
        if (labs.length !== texts.en.labs.length)
          throw new Error(`${language}/${file} has a different number of labs.`);
      return { slug: slugOf(file), number: index + 1, texts, labs: texts.en.labs.map(readExperiment) };
    });
}
