// Reads crate/locales. A language is a folder, and each JSON file in it is a part of its catalogue.
import { readdirSync, readFileSync } from "node:fs";

const FOLDER = "crate/locales";

export const LANGUAGES = readdirSync(FOLDER);

/** One language's messages, without the parts that are named. */
export function catalogue(language, without = []) {
  const parts = readdirSync(`${FOLDER}/${language}`).filter((file) => !without.includes(file.replace(".json", "")));
  return Object.assign({}, ...parts.map((file) => JSON.parse(readFileSync(`${FOLDER}/${language}/${file}`, "utf8"))));
}
