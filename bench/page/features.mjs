// Whole Experiments through the module, the element and the page, each at two sizes.
import { timeModule } from "../engine.mjs";
import { checked, figure, printRow, printTable, ratio, titleOf } from "../table.mjs";
import { describeTask, openPlayground, openWidgets } from "./hosts.mjs";

/** From new rows to the picture: the median of up to three goes. */
async function draw(benchmark) {
  const { hasAnswer, percentile } = await import("/bench/measure.mjs");
  const { data, display, ...rest } = await probe.loadExperiment(benchmark);
  // Loading the rows is the benchmark's own task.
  await probe.pause(10).then(probe.longestTask);
  display.views = [display.view ?? "surface"];
  if (probe.lab().experiment.display?.view !== display.view) {
    // A view that has just been opened must first be laid out and, on the page, be loaded.
    probe.lab().experiment = { ...rest, data: { name: "iris" }, display };
    await probe.pause(1000);
  }
  const times = [];
  let detail;
  for (const end = performance.now() + 200; times.length < 3 && performance.now() < end; ) {
    [times[times.length], detail] = await probe.show({ ...rest, data: { ...data }, display });
  }
  // The page's side panels must not go on working while another contender is timed.
  probe.lab().session.cancel();
  await probe.pause(10);
  // Parsing a large report is a long task too, but the benchmark's own.
  const [longest, isRight] = [probe.longestTask(), hasAnswer(detail.report, benchmark)];
  await probe.pause(10).then(probe.longestTask);
  return { ms: percentile(times, 0.5), isRight, longest };
}

export async function printFeatures(site, runtimes, cases) {
  if (cases.length === 0) return;
  const hosts = [await openWidgets(site, 1), await openPlayground(site)];
  for (const host of hosts) await host.evaluate(() => probe.longestTask());
  printTable([
    "Feature, ms",
    "scikit-learn",
    "Module",
    "×",
    "scikit-learn with a picture",
    "Element",
    "Page",
    "×",
    "Growth: theirs, ours",
  ]);
  let [before, longest] = [undefined, 0];
  for (const benchmark of cases) {
    const { baseline, baselineWithPicture: theirs } = benchmark;
    const module = baseline && Math.max(...(await timeModule(runtimes, benchmark)));
    const drawn = [];
    for (const host of hosts) {
      const result = await host.evaluate(draw, benchmark);
      drawn.push(checked(benchmark, result));
      longest = Math.max(longest, Math.round(result.longest));
    }
    const now = {
      feature: benchmark.name.replace(/, \S+$/, ""),
      times: module ? [baseline, module] : [theirs, drawn[0]],
    };
    printRow([
      titleOf(benchmark),
      ...(module ? [baseline, module, ratio(baseline / module)] : ["", "", ""]),
      theirs,
      ...drawn,
      ratio(theirs / Math.max(...drawn)),
      before?.feature === now.feature ? now.times.map((ms, i) => figure(ms / before.times[i])).join(", ") : "",
    ]);
    before = now;
  }
  console.log(`\nThe longest task on the page's thread took ${describeTask(longest)} ms.`);
  for (const host of hosts) await host.close();
}
