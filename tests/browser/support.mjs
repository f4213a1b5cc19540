import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";

export { expect };

export const SCALE = [{ type: "StandardScaler" }];
export const SPLIT = { test_size: 0.3, random_state: 0 };
export const experiment = (changes) => ({ version: 1, data: { name: "iris" }, model: { type: "SVC" }, ...changes });

/** Four points whose boundary is x = 1.5. */
export const Q = experiment({
  data: {
    x: [
      [0, 0],
      [0, 1],
      [3, 0],
      [3, 1],
    ],
    y: ["A", "A", "B", "B"],
  },
  model: { type: "SVC", kernel: "linear" },
  display: { window: [-1, 4, -1, 2] },
});

async function serve(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

export const test = base.extend({
  /** dist/, under a path and with no CORS headers. */
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const files = sirv("dist", { dev: true });
      const server = await serve((request, response) => {
        request.url = request.url.startsWith("/a/path/") ? request.url.slice("/a/path".length) : "/nothing";
        files(request, response);
      });
      await use(`${server.origin}/a/path/`);
      server.close();
    },
    { scope: "worker" },
  ],

  /** Records the labs' events in `window.events`, and fails a test in which the page throws. */
  page: async ({ page, context }, use) => {
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    await context.addInitScript(() => {
      window.events = [];
      for (const type of ["drawn", "failed"]) addEventListener(type, (event) => window.events.push(event));
    });
    await use(page);
    expect(errors).toEqual([]);
  },

  /** Opens the playground, on an Experiment if one is given, and waits for its picture. */
  open: ({ page, site }, use) =>
    use(async (given) => {
      await page.goto(site + (given ? `#${encodeURIComponent(JSON.stringify(given))}` : ""));
      return settled(page);
    }),

  /** Shows HTML on a second origin. */
  host: async ({ page }, use) => {
    let content;
    const server = await serve((request, response) => {
      if (content.files?.[request.url])
        return response.setHeader("Content-Type", "text/javascript").end(content.files[request.url]);
      response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", ...content.headers }).end(content.html);
    });
    await use((html, headers, files) => {
      content = { html: `<!doctype html><body>${html}`, headers, files };
      return page.goto(server.origin);
    });
    server.close();
  },
});

export const tag = (given, attributes = "") =>
  `<separatrix-lab ${attributes} experiment='${JSON.stringify(given)}'></separatrix-lab>`;

/** The latest event's report or message, once there is an event after the first `seen`. */
export async function settled(frame, seen = 0) {
  await expect.poll(() => frame.evaluate(() => window.events?.length ?? 0)).toBeGreaterThan(seen);
  return frame.evaluate(() => ({ ...window.events.at(-1).detail }));
}

/** Does something, and returns the report or message that follows. */
export async function after(page, action) {
  await quiet(page);
  const seen = await page.evaluate(() => window.events.length);
  await action();
  await settled(page, seen);
  await quiet(page);
  return settled(page);
}

/** Waits until no event has come for a moment. */
async function quiet(page) {
  for (let before = -1, now = 0; now !== before; ) {
    await page.waitForTimeout(120);
    [before, now] = [now, await page.evaluate(() => window.events.length)];
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const current = (page) =>
  page
    .locator("separatrix-playground, separatrix-lab")
    .first()
    .evaluate((lab) => lab.experiment);

export async function type(page, name, text) {
  const box = page.getByRole("textbox", { name, exact: true }).last();
  await box.selectText();
  await box.press("Delete");
  await box.pressSequentially(text);
  await box.press("Enter");
}

/** The screen position of a point of the plot, whose window is `[left, right, bottom, top]`. */
export async function place(page, [left, right, bottom, top], [x, y]) {
  const box = await page.locator(".plane").first().boundingBox();
  return [box.x + ((x - left) / (right - left)) * box.width, box.y + ((top - y) / (top - bottom)) * box.height];
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

/** Drops a file on the page. */
export function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

/** Scrolls to each of a page's widgets, and waits for it to draw. */
export async function drawAll(page) {
  for (const [i, lab] of (await page.locator("separatrix-lab").all()).entries()) {
    await lab.scrollIntoViewIfNeeded();
    await page.waitForFunction((i) => {
      const lab = document.querySelectorAll("separatrix-lab")[i];
      return window.events.some(({ target }) => target === lab);
    }, i);
  }
  expect(await page.evaluate(() => window.events.flatMap(({ detail }) => detail.message ?? []))).toEqual([]);
}
