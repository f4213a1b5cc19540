// Opens the playground or a page of widgets, with plots of 1024 × 1024 device pixels.
import { readFileSync } from "node:fs";

const PLOT = 512;
export const IRIS = { version: 1, data: { name: "iris" }, features: [2, 3], model: { type: "SVC" } };

async function open({ browser, origin }, path, viewport) {
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2 });
  await page.goto(origin + path);
  await page.evaluate(async () => Object.assign(window, { probe: await import("/bench/page/probe.mjs") }).length);
  return page;
}

/** Resizes the window until the plot has its size, whatever lies around it. */
export async function fitPlot(page) {
  for (let attempt = 0; attempt < 6; attempt++) {
    const [plot, { width, height }] = [await page.locator(".plane").first().boundingBox(), page.viewportSize()];
    const [wider, taller] = [Math.round(PLOT - plot.width), Math.round(PLOT - plot.height)];
    if (Math.abs(wider) + Math.abs(taller) <= 2) return;
    await page.setViewportSize({ width: width + wider, height: height + taller });
    await page.waitForTimeout(100);
  }
  throw new Error("The plot does not follow the window's size.");
}

export async function openPlayground(site) {
  const page = await open(site, "/dist/", { width: 1240, height: 780 });
  await fitPlot(page);
  return page;
}

export async function openWidgets(site, count, experiment = IRIS) {
  const page = await open(site, "/bench/", { width: 600, height: 600 });
  await page.addScriptTag({ url: "/dist/widget.js" });
  await page.evaluate(
    async ([count, experiment]) => {
      const make = () =>
        Object.assign(document.createElement("separatrix-lab"), { experiment, style: "--separatrix-height: 100vh" });
      await probe.untilDrawn(() => document.body.append(...Array.from({ length: count }, make)));
    },
    [count, experiment],
  );
  await fitPlot(page);
  return page;
}

/** The largest renderer process's megabytes, which include its workers', and all their processor seconds. */
export async function usage({ browser }) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const resident = ({ id }) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024;
  return {
    megabytes: process.platform === "linux" ? Math.max(...renderers.map(resident)) : Number.NaN,
    seconds: renderers.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
  };
}

export const describeTask = (milliseconds) => milliseconds || "under 50";
