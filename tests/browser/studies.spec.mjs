import { after, button, current, expect, experiment, SCALE, SPLIT, settled, tag, test, type } from "./support.mjs";

const MOONS = { data: { name: "moons", n_samples: 200, noise: 0.3 }, split: SPLIT, steps: SCALE };
const HEAVY = experiment({ ...MOONS, data: { ...MOONS.data, n_samples: 900 }, display: { view: "grid" } });
const withWorkers = (page, count) =>
  page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), count);

test("a model is compared, tuned and only then tested", async ({ page, open }) => {
  await open(experiment(MOONS));
  const { report } = await after(page, () => page.getByRole("link", { name: "Compare" }).click());
  expect(report.compare.models.length).toBeGreaterThanOrEqual(10);
  await expect(page.getByText("Test accuracy")).toHaveCount(0);

  await after(page, () => button(page, "Sort by Accuracy").click());
  await expect(page.locator("tbody tr").first()).toContainText("best");
  await after(page, () => button(page, "Use Nearest neighbours").click());
  expect((await current(page)).model).toMatchObject({ type: "KNeighborsClassifier", n_neighbors: 5 });
  await expect(button(page, "Use Support vector machine")).toBeVisible();

  const grid = (await after(page, () => button(page, "Grid search").click())).report.grid_search;
  const { n_neighbors, p } = grid.best_params;
  const cell = page.locator(`.spot[title^="Use n_neighbors = ${n_neighbors}, p = ${p} "]`);
  await after(page, () => cell.click());
  expect((await current(page)).model).toMatchObject(grid.best_params);
  const typed = await after(page, () => type(page, "Values of p", "1 2.5"));
  expect(new Set(typed.report.grid_search.params.map(({ p }) => p))).toEqual(new Set([1, 2.5]));

  await after(page, () => button(page, "Test this model").click());
  await expect(page.getByText("Test accuracy")).toBeVisible();
});

test("a sweep's panes share their pointer and their zoom", async ({ page, open }) => {
  await open(experiment({ ...MOONS, display: { view: "compare" } }));
  const sweep = page.getByRole("combobox", { name: "Sweep a parameter…" });
  const { report } = await after(page, () => sweep.selectOption({ label: "Strictness (C)" }));
  expect(report.compare.models.map(({ model }) => model.C)).toEqual([1, 0.01, 0.1, 10, 100, 1000, 10000]);
  await page.locator(".plane").first().focus();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".cursor")).toHaveCount(7);
  await after(page, () => page.keyboard.press("+"));
  expect((await current(page)).display.window).toHaveLength(4);
});

test("one worker and three find the very same grid", async ({ page: first, site }) => {
  const found = [];
  for (const count of [1, 3]) {
    const page = await first.context().newPage();
    await withWorkers(page, count);
    await page.goto(`${site}#${encodeURIComponent(JSON.stringify(HEAVY))}`);
    await page.waitForFunction("window.events?.length");
    found.push(await page.evaluate(() => window.events.at(-1).detail.report.grid_search));
    expect(page.workers()).toHaveLength(count);
  }
  expect(found[0].scores).toHaveLength(35);
  expect(found[1]).toEqual(found[0]);
});

test("a long search shows partial results, and Cancel stops every worker @chromium", async ({ page, site }) => {
  await withWorkers(page, 2);
  const param_grid = { n_estimators: Array.from({ length: 50 }, (_, i) => 5 + 400 * i) };
  const given = { ...HEAVY, model: { type: "RandomForestClassifier" }, grid_search: { param_grid } };
  await page.goto(`${site}#${encodeURIComponent(JSON.stringify(given))}`);
  await expect(page.getByRole("button", { name: /^Use n_estimators = 5 \(\d/ }).first()).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.\d/);
  await button(page, "Cancel").click();
  await page.waitForTimeout(300);
  for (const worker of page.workers()) {
    const messages = await worker.evaluate(async () => {
      let count = 0;
      MessagePort.prototype.postMessage = () => count++;
      await new Promise((resolve) => setTimeout(resolve, 300));
      return count;
    });
    expect(messages).toBe(0);
  }
});

test("dragging along the ROC curve moves the boundary", async ({ page, open }) => {
  await open(experiment({ ...MOONS, model: { type: "LogisticRegression" }, display: { panel: "roc" } }));
  const { x, y, width, height } = await page.locator(".track").boundingBox();
  const dragTo = (across, down) =>
    after(page, async () => {
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + across * width, y + down * height, { steps: 4 });
      await page.mouse.up();
    });
  expect((await dragTo(0.99, 0.1)).report.test.predicted).not.toContain(0);
  expect((await dragTo(0.2, 0.9)).report.test.predicted).not.toContain(1);
  await after(page, () => button(page, "Back to the usual rule").click());
  expect((await current(page)).threshold).toBeUndefined();
});

test("the model menu leads through regression and clustering and back", async ({ page, open }) => {
  const first = (await open()).report;
  const choose = (label) => after(page, () => page.getByRole("combobox", { name: "Model" }).selectOption({ label }));
  const regression = (await choose("Least squares")).report;
  expect(regression.feature_names).toEqual(["petal length (cm)"]);
  expect(regression.test.r2).toBeCloseTo(0.895612669495, 10); // scikit-learn's
  expect((await choose("k-means")).report.model.cluster_centers).toHaveLength(3);
  expect((await choose("Support vector machine")).report).toEqual(first);
  expect((await after(page, () => button(page, "Wave").click())).report.train.mse).toBeLessThan(0.1);
});

test("a widget runs a study, and gives its figure as a table", async ({ page, host, site }) => {
  const given = experiment({ ...MOONS, display: { views: ["learning"] } });
  await host(`<script src="${site}widget.js"></script>${tag(given)}`);
  expect((await settled(page)).report.learning_curve.train_sizes.at(-1)).toBe(112);
  await after(page, () => button(page, "Show as a table").click());
  await expect(page.locator(".listing").getByRole("row", { name: /^Held-out folds 112 / })).toBeVisible();
});
