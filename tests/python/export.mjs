// Reads a list of Experiments, and writes for each its Report, script and data file, or else its error.
import { json } from "node:stream/consumers";
import { run, toPython, toPythonData } from "separatrix";

const results = [];
for (const experiment of await json(process.stdin)) {
  const report = await run(experiment).catch((error) => error);
  if (report instanceof Error) {
    results.push({ error: report.message });
    continue;
  }
  const data = await toPythonData(experiment);
  results.push({ report, script: await toPython(experiment), csv: data && Buffer.from(data).toString() });
}
console.log(JSON.stringify(results));
