// Runs the facts of every lesson. As a script, it prints the Experiments that they rest on.
import { run } from "../../dist/separatrix.js";
import { readLessons } from "../../scripts/lib/lessons.mjs";
import { FACTS } from "./facts.mjs";
import { patched, solved } from "./solutions.mjs";

export async function workOut({ slug, labs }) {
  const experiments = [...labs, solved(labs.at(-1), slug)];
  for (const experiment of experiments) await run(experiment);
  const record = (experiment) => {
    experiments.push(experiment);
    return run(experiment);
  };
  const facts = await FACTS[slug]((i, patch = {}) => record(patched(labs[i], patch)), record);
  return { facts: facts.map(String), experiments };
}

if (process.argv[1] === import.meta.filename) {
  const all = new Set();
  for (const lesson of readLessons())
    for (const experiment of (await workOut(lesson)).experiments)
      all.add(JSON.stringify({ ...experiment, display: undefined }));
  console.log(`[${[...all]}]`);
}
