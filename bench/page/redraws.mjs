// What a user feels: from an input event in the playground to the finished picture, while dragging.
import { percentile } from "../measure.mjs";
import { printRow, printTable, ratio, titleOf } from "../table.mjs";
import { describeTask, fitPlot, openPlayground } from "./hosts.mjs";

const [WARM_UP, MOVES] = [5, 40];

async function takeUpTool(experiment) {
  await probe.show(experiment);
  probe.lab().drawing.choose("move");
  await probe.pause(50);
}

/** To and fro over the ten stops that end at the Experiment's value. */
function dragSlider([name, count]) {
  const slider = probe.find(`[data-param=${name}] input[type=range]`);
  const last = slider.valueAsNumber;
  return probe.redrawTimes(count, (i) => {
    slider.value = last - 9 + Math.abs(9 - ((i + 1) % 18));
    slider.dispatchEvent(new Event("input"));
  });
}

/** Takes up the point with the Move tool, and carries it round a circle. */
async function dragPoint([[x, y], count]) {
  const plane = probe.find(".plane");
  const [box, [left, right, bottom, top]] = [
    plane.getBoundingClientRect(),
    probe.find("separatrix-surface").picture.window,
  ];
  const send = (type, across, up) =>
    plane.dispatchEvent(
      new PointerEvent(type, {
        pointerId: 1,
        clientX: box.left + across * box.width,
        clientY: box.bottom - up * box.height,
      }),
    );
  send("pointerdown", (x - left) / (right - left), (y - bottom) / (top - bottom));
  const times = await probe.redrawTimes(count, (i) =>
    send("pointermove", 0.5 + 0.2 * Math.cos(i / 5), 0.5 + 0.2 * Math.sin(i / 5)),
  );
  send("pointerup", 0.5, 0.5);
  return times;
}

export async function printRedraws(site, cases) {
  if (cases.length === 0) return;
  printTable([
    "From an input to the picture, ms",
    "scikit-learn",
    "Slider, median",
    "95th percentile",
    "Point, median",
    "95th percentile",
    "× scikit-learn",
  ]);
  const page = await openPlayground(site);
  await page.evaluate(() => probe.longestTask());
  for (const benchmark of cases) {
    const drags = [];
    for (const [drag, handle] of [
      [dragSlider, benchmark.slider],
      [dragPoint, benchmark.point],
    ]) {
      await page.evaluate(takeUpTool, benchmark.experiment);
      await fitPlot(page);
      drags.push(await page.evaluate(drag, [handle, WARM_UP + MOVES]));
    }
    const times = drags.flatMap((times) => [0.5, 0.95].map((share) => percentile(times.slice(WARM_UP), share)));
    printRow([titleOf(benchmark), benchmark.baseline, ...times, ratio(benchmark.baseline / Math.max(...times))]);
  }
  console.log(
    `\nThe longest task on the page's thread took ${describeTask(await page.evaluate(() => Math.round(probe.longestTask())))} ms.`,
  );
  await page.close();
}
