// Runs inside the page, and times its lab from a cause to the picture.
export { loadExperiment } from "../load.mjs";

export const lab = () => document.querySelector("separatrix-playground, separatrix-lab");
export const find = (selector) => lab().shadowRoot.querySelector(selector);

const tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });

/** The longest task on this thread since the last call. Browsers report none under 50 ms. */
export const longestTask = () => Math.max(0, ...tasks.splice(0).map(({ duration }) => duration));

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The milliseconds until the picture is on the canvas, and the event's detail. */
export async function untilDrawn(cause) {
  const [start, done] = [performance.now(), new AbortController()];
  const [detail, target] = await new Promise((resolve, reject) => {
    addEventListener("drawn", ({ detail, target }) => resolve([detail, target]), done);
    addEventListener("failed", ({ detail }) => reject(new Error(detail.message)), done);
    cause();
  }).finally(() => done.abort());
  // Reading a pixel makes the canvas finish its drawing.
  (await createImageBitmap(target.shadowRoot.querySelector(".figure canvas, .lead canvas"), 0, 0, 1, 1)).close();
  return [performance.now() - start, detail];
}

export const show = (experiment) => untilDrawn(() => Object.assign(lab(), { experiment }));

/** Causes one redraw after another, each at the start of a frame, as input events come. */
export async function redrawTimes(count, cause) {
  const times = [];
  for (let i = 0; i < count; i++) {
    await new Promise(requestAnimationFrame);
    await pause(0);
    times.push((await untilDrawn(() => cause(i)))[0]);
  }
  return times;
}
