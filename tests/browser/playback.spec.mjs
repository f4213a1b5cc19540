import {
  after,
  button,
  current,
  downloaded,
  expect,
  experiment,
  place,
  Q,
  SCALE,
  SPLIT,
  settled,
  test,
  type,
} from "./support.mjs";

const PERCEPTRON = experiment({
  data: { name: "iris_uci" },
  classes: [0, 1],
  features: [0, 2],
  model: { type: "RosenblattPerceptron", eta: 0.1 },
});
const position = async (page) => (await current(page)).display?.position;

test("stepping forward and back shows one moment everywhere, with its arithmetic", async ({ page, open }) => {
  const finished = await open(PERCEPTRON);
  await button(page, "Go to the start").click();
  const first = await after(page, () => button(page, "Step forward (L)").click());
  // Zero weights call the first setosa, (5.1, 1.4), a versicolor.
  expect(first.report.model.coef[0].map((weight) => weight.toFixed(2))).toEqual(["-1.02", "-0.28"]);
  await expect(page.locator(".arithmetic math mn").last()).toHaveText("−0.2");
  await expect(page.locator(".scores")).toContainText("50.0%");

  await page.getByLabel("Step by").selectOption({ label: "epoch" });
  await button(page, "Step forward (L)").press("l");
  await page.keyboard.press("l");
  expect(await position(page)).toBe(200);
  await page.getByLabel("Step by").selectOption({ label: "row" });
  expect(await after(page, () => page.getByRole("slider", { name: "Training step" }).fill("1"))).toEqual(first);
  expect(await after(page, () => button(page, "Show the finished model").click())).toEqual(finished);
});

test("nothing moves when the arithmetic first appears", async ({ page, open }) => {
  await open({ ...PERCEPTRON, display: { panel: "inside" } });
  const before = await button(page, "Inside").boundingBox();
  await after(page, () => button(page, "Step back (J)").click());
  await expect(page.locator(".arithmetic")).toBeInViewport({ ratio: 1 });
  expect(await button(page, "Inside").boundingBox()).toEqual(before);
});

test("a weight that has blown up fits its box", async ({ page, open }) => {
  await open({ ...PERCEPTRON, model: { type: "AdalineGD", eta: 0.01, n_iter: 71 }, display: { panel: "inside" } });
  const box = page.getByRole("textbox", { name: "intercept" });
  await expect(box).toHaveValue(/^-?[\d.]+e\d{3}$/);
  expect(await box.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("playing runs to the end and stops", async ({ page, open }) => {
  const finished = await open(experiment({ features: [2, 3], model: { type: "DecisionTreeClassifier" } }));
  await page.getByLabel("Speed").selectOption({ label: "30/s" });
  await button(page, "Play (K)").click();
  await expect
    .poll(() => page.evaluate(() => window.events.map((event) => event.detail.report.model.node_count)))
    .toContain(1);
  await expect(button(page, "Play (K)")).toBeVisible();
  expect(await settled(page)).toEqual(finished);
});

test("with reduced motion, playing shows a still picture a second @chromium", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open({ ...PERCEPTRON, display: { position: 1 } });
  await page.getByLabel("Speed").selectOption({ label: "100/s" });
  await button(page, "Play (K)").click();
  await expect.poll(() => position(page)).toBeGreaterThan(2);
  expect(await position(page)).toBeGreaterThan(90);
});

test("a weight is set by hand, and a point is fed to an online learner", async ({ page, open }) => {
  await open({ ...Q, model: { type: "RosenblattPerceptron", eta: 1 }, display: { ...Q.display, panel: "inside" } });
  for (const [name, value] of [
    ["x0", "1"],

    ["intercept", "-1.5"],
  ])
    await after(page, () => type(page, name, value));
  expect((await settled(page)).report.model).toMatchObject({ coef: [[1, 0]], intercept: [-1.5] });
  await after(page, async () => page.mouse.click(...(await place(page, Q.display.window, [2.5, 0.5]))));
  const { report } = await after(page, () => button(page, "Feed the point as A").click());
  expect(report.model.coef[0][0]).toBeCloseTo(1 - 2 * 2.5, 1);
  await expect(page.locator(".working")).toContainText("A new row: A");
});

test("hand-set weights survive a typing slip, and give way to a step that changes the columns", async ({
  page,
  open,
}) => {
  await open({ ...Q, model: { type: "AdalineGD" }, display: { ...Q.display, panel: "inside" } });
  await after(page, () => type(page, "intercept", "2"));
  await type(page, "intercept", "abc");
  expect((await current(page)).model.intercept_init).toEqual([2]);
  const adder = page.getByRole("combobox", { name: "Add a step" });
  const { report } = await after(page, () => adder.selectOption({ label: "Polynomial features" }));
  expect(report.model.coef[0]).toHaveLength(6);
});

test("the neighbours follow the pointer", async ({ page, open }) => {
  await open({
    ...Q,
    model: { type: "KNeighborsClassifier", n_neighbors: 1 },
    display: { ...Q.display, panel: "inside" },
  });
  for (const [point, name] of [
    [[2.8, 0.9], "B"],
    [[0.3, 0.1], "A"],
  ]) {
    await page.mouse.move(...(await place(page, Q.display.window, point)));
    await expect(page.locator("separatrix-view[name=inside]")).toContainText(`${name} wins`);
  }
  expect((await current(page)).display.point).toBeUndefined();
});

test("a tree's node can be chosen, and the tree saved for Graphviz", async ({ page, open }) => {
  const tree = { type: "DecisionTreeClassifier", criterion: "entropy", max_depth: 3 };
  await open(experiment({ features: [2, 3], split: SPLIT, steps: SCALE, model: tree, display: { panel: "inside" } }));
  await button(page, "petal length (cm) ≤ 4.95, 71 rows").click();
  expect((await current(page)).display.node).toBe(2);
  const inside = page.locator("separatrix-view[name=inside]");
  await inside.getByLabel("Save this figure").click();
  const dot = String(await downloaded(page, () => button(inside, "Save for Graphviz").click()));
  expect(dot).toContain('0 [label="petal width (cm) ≤ 0.75\\n105 rows');
  expect(dot.match(/->/g)).toHaveLength(8);
});
