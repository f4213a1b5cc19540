import { deflateSync } from "node:zlib";
import { CHROMIUM } from "../playwright.config.mjs";
import { after, button, current, drop, expect, experiment, Q, settled, tag, test } from "./support.mjs";

// Every module in this file may have 256 MB.
test.use({ launchOptions: { ...CHROMIUM, args: [...CHROMIUM.args, "--js-flags=--wasm-max-mem-pages=4096"] } });

const assign = (page, given) =>
  page.locator("separatrix-playground").evaluate((lab, experiment) => void Object.assign(lab, { experiment }), given);
const blobs = (n_samples, n_features) => ({ name: "blobs", n_samples, n_features });

test("a worker that runs out of memory is replaced, and the work remains", async ({ page, open }) => {
  const { report } = await open(Q);
  const huge = experiment({ data: blobs(500_000, 60) });
  expect((await after(page, () => assign(page, huge))).message).toContain("lack of memory");
  expect(await current(page)).toEqual(huge);
  expect((await after(page, () => button(page, "Undo").first().click())).report).toEqual(report);
});

test("a worker that cannot hear gives way to the next change", async ({ page, open }) => {
  await open(Q);
  const [stuck] = page.workers();
  await stuck.evaluate(() =>
    addEventListener("message", () => {
      for (;;);
    }),
  );
  await assign(page, experiment({}));
  await expect(button(page, "Cancel")).toBeVisible();
  expect(
    (await after(page, () => assign(page, experiment({ data: { name: "wine" } })))).report.train.rows,
  ).toHaveLength(178);
  await expect.poll(() => page.workers()).not.toContain(stuck);
});

test("a slow answer never replaces a newer one", async ({ page, open }) => {
  await open(Q);
  await page.workers()[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (message) => setTimeout(() => post(message), 300);
  });
  const seen = await page.evaluate(() => window.events.length);
  await assign(page, experiment({ data: { name: "wine" } }));
  await page.waitForTimeout(150);
  await assign(page, experiment({ data: { name: "xor" } }));
  await settled(page, seen);
  await page.waitForTimeout(700);
  expect(
    await page.evaluate((seen) => window.events.slice(seen).map(({ detail }) => detail.report.train.rows.length), seen),
  ).toEqual([200]);
  await expect(page.getByRole("img", { name: /of 200 rows/ })).toBeVisible();
});

test("blocked storage is owned up to, and the table stays", async ({ page, open }) => {
  await page.addInitScript(() => {
    const blocked = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get: blocked });
  });
  await open();
  const rows = Array.from({ length: 6000 }, (_, i) => `${Math.sin(i)},${Math.cos(3 * i) + (i % 2) * 3},${"ab"[i % 2]}`);
  const { report } = await after(page, () => drop(page, "large.csv", `p,q,kind\n${rows.join("\n")}`));
  await expect(page.getByText("reloading would lose it")).toBeVisible();
  expect(report.train.rows).toHaveLength(4200);
});

test("a part that fails to load says so, and loads on the next try", async ({ page, open }) => {
  await open();
  await page.route(/full\.wasm|reader-worker/, (route) => route.abort());
  await button(page, "Pairs").click();
  await expect(page.getByText("could not be loaded")).toBeVisible();
  await drop(page, "small.csv", "a,b\n1,x\n2,y\n");
  await expect(page.getByRole("dialog")).toContainText("reader could not be loaded");
  await page.keyboard.press("Escape");
  await page.unrouteAll();
  await after(page, () => page.getByRole("status").getByRole("button").click());
  await expect(page.locator("separatrix-view[name=pairs] canvas")).toBeVisible();
});

test("a browser without SIMD is told what it lacks", async ({ page, open, host, site }) => {
  await page.addInitScript(() => {
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("invalid value type 's128'"));
  });
  expect((await open()).message).toContain("WebAssembly with SIMD");
  await host(`<script src="${site}widget.js"></script>${tag(Q)}`);
  await expect(page.getByRole("alert")).toContainText("WebAssembly with SIMD");
});

const many = (count, item) => Array.from({ length: count }, () => item);
const nested = (depth) => (depth ? { type: "SVC", estimator: nested(depth - 1) } : {});
const HEAVY_LINKS = [
  { steps: many(50_000, { type: "PCA" }) },
  { features: many(400_000, 0) },
  { classes: many(4000, 0), features: many(4000, "sepal length (cm)") },
  { model: nested(1000) },
  { display: { views: many(100_000, "surface") } },
  { display: { views: many(200, "pairs") } },
  { display: { challenge: { goals: many(30_000, { measure: "features", at_most: 1 }) } } },
  { steps: [{ type: "OrdinalEncoder", columns: [0], categories: [many(300_000, "a")] }] },
  { data: { x: [[0], [1]], y: [0, 1], title: "w".repeat(1_500_000) } },
  { data: { x: many(150_000, [0]), y: many(150_000, 1) } },
  { data: blobs(100_000, 20), model: { type: "RandomForestClassifier", n_estimators: 300 } },
  { data: { ...blobs(2000, 2), centers: 50, cluster_std: 9 }, model: { type: "KNeighborsClassifier", n_neighbors: 1 } },
  { data: blobs(5000, 2000), model: { type: "Perceptron", max_iter: 1e6 }, display: { panel: "weights" } },
  {
    cross_validation: { n_splits: 25 },
    grid_search: { param_grid: { C: many(20, 1), gamma: many(20, 1) } },
    display: { view: "grid" },
  },
];

for (const file of ["index.html", "embed.html"]) {
  test(`no link freezes ${file}`, async ({ page, site }) => {
    await page.goto(site + file);
    await settled(page);
    for (const changes of HEAVY_LINKS) {
      const fragment = `e=${deflateSync(JSON.stringify(experiment(changes))).toString("base64url")}`;
      const longestWait = await page.evaluate(async (fragment) => {
        location.hash = fragment;
        let longest = 0;
        for (let turn = 0; turn < 30; turn++) {
          const start = performance.now();
          await new Promise((resolve) => setTimeout(resolve, 20));
          longest = Math.max(longest, performance.now() - start);
        }
        return longest;
      }, fragment);
      // This tells a frozen tab from a live one. Speed is the benchmark's business.
      expect(longestWait, JSON.stringify(changes).slice(0, 100)).toBeLessThan(2000);
      await page.keyboard.press("Escape");
    }
    const { report } = await after(page, () =>
      page.evaluate((json) => (location.hash = encodeURIComponent(json)), JSON.stringify(Q)),
    );
    expect(report.train.accuracy).toBe(1);
  });
}
