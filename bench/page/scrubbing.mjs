// Jumping about in a long training, through the element.
import { percentile } from "../measure.mjs";
import { printRow, printTable } from "../table.mjs";
import { openWidgets, usage } from "./hosts.mjs";

const MOONS = { name: "moons", n_samples: 1000, noise: 0.3 };
const TRAININGS = [
  ["1 million updates", MOONS, { type: "AdalineSGD", n_iter: 1000 }, 1e6],
  ["10 million updates", MOONS, { type: "AdalineSGD", n_iter: 10_000 }, 1e7],
  ["500 trees", MOONS, { type: "RandomForestClassifier", n_estimators: 500 }, 500],
  ["SVM on 4,000 rows", { ...MOONS, n_samples: 4000 }, { type: "SVC" }, 700],
];

const timesOf = (page, changes) =>
  page.evaluate(
    (changes) =>
      probe.redrawTimes(changes.length, (i) =>
        Object.assign(probe.lab(), { experiment: { ...probe.lab().experiment, ...changes[i] } }),
      ),
    changes,
  );

export async function printScrubbing(site) {
  printTable(["Scrubbing", "Refit, ms", "Median jump, ms", "Slowest jump, ms", "Memory added, MB"]);
  for (const [title, data, model, steps] of TRAININGS) {
    const page = await openWidgets(site, 1, { version: 1, data, model });
    const refits = await timesOf(
      page,
      [1, 2, 3].map((seed) => ({ data: { ...data, random_state: seed } })),
    );
    const before = await usage(site);
    const jumps = await timesOf(
      page,
      Array.from({ length: 40 }, (_, i) => ({ display: { position: Math.floor(steps * (1 - ((i * 0.618) % 1))) } })),
    );
    const added = Math.max(0, (await usage(site)).megabytes - before.megabytes);
    printRow([title, percentile(refits, 0.5), percentile(jumps, 0.5), Math.max(...jumps), added]);
    await page.close();
  }
}
