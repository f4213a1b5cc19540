import { gzipSync } from "node:zlib";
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

test("the first picture costs at most 350 KB, all from its own host, and fits the window", async ({
  page,
  open,
  site,
}) => {
  const responses = [];
  page.context().on("response", (response) => responses.push(response));
  const { report } = await open();
  expect(report.test.rows).toHaveLength(45);
  await page.waitForLoadState("networkidle");
  const fetched = responses.filter((response) => !response.url().startsWith("blob:"));
  expect(fetched.filter((response) => !response.url().startsWith(site))).toEqual([]);
  const sizes = await Promise.all(fetched.map(async (response) => gzipSync(await response.body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(350_000);
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([1280, 800]);
});

test("every model and every data set draws", async ({ page, open }) => {
  await open();
  const models = page.getByRole("combobox", { name: "Model", exact: true });
  const count = await models.locator("optgroup[label=Classification] option").count();
  expect(count).toBeGreaterThanOrEqual(10);
  for (let index = 0; index < count; index++) {
    const { report } = await after(page, () => models.selectOption({ index }));
    expect(report.test.accuracy).toBeGreaterThan(0.5);
    await expect(page.locator("separatrix-view[name=curve] canvas")).toHaveAttribute("aria-label", /goes from/);
  }
  await models.selectOption({ label: "Decision tree" });
  for (const [name, rows] of Object.entries({
    Wine: 124,
    Cancer: 398,
    Penguins: 240,
    XOR: 140,
    Moons: 140,
    Circles: 140,
    Blobs: 140,
    Gaps: 3,
    Shirts: 3,
  })) {
    expect((await after(page, () => button(page, name).click())).report.train.rows).toHaveLength(rows);
  }
});

test("a typed value and a slider retrain, with the book's numbers", async ({ page, open }) => {
  await open(experiment({ data: { name: "iris_uci" }, features: [2, 3], split: SPLIT, steps: SCALE }));
  await type(page, "Locality γ", "100");
  await expect(page.locator(".scores")).toContainText(/99\.0%.*80\.0%/);
  await expect(page.locator(".notice")).toContainText("overfitting");
  await page.getByRole("slider", { name: "Locality γ" }).press("ArrowLeft");
  expect((await current(page)).model.gamma).toBe(80);
});

test("a bad value is named, clears the surface, and can be undone", async ({ page, open }) => {
  await open();
  expect((await after(page, () => type(page, "Strictness", "-1"))).message).toMatch(/^model\.C: Expected a number/);
  await expect(page.locator("separatrix-surface canvas")).toBeHidden();
  expect((await after(page, () => button(page, "Reset C").click())).report).toBeDefined();
});

test.describe("at pixel ratio 2", () => {
  test.use({ deviceScaleFactor: 2 });

  test("a diverging Adaline is explained, exported and mended", async ({ page, open }) => {
    const { report } = await open(
      experiment({ classes: [0, 1], features: [0, 2], model: { type: "AdalineGD", n_iter: 200 } }),
    );
    expect(report.model.outcome).toBe("diverged");
    await expect(page.locator(".notice")).toContainText("Training diverged");
    const curve = page.locator("separatrix-view[name=curve]");
    expect(await curve.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(2);
    await curve.getByLabel("Save this figure").click();
    const svg = String(await downloaded(page, () => button(curve, "Save as SVG").click()));
    expect(
      await page.evaluate(
        (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
        svg,
      ),
    ).toContain("cost (log scale)");
    expect((await after(page, () => button(page, "Standardise the features").click())).report.train.accuracy).toBe(1);
  });
});

test("the probe follows the pointer and the keyboard, and the plot zooms and pans", async ({ page, open }) => {
  await open(Q);
  await page.mouse.move(...(await place(page, Q.display.window, [1.45, 0.5])));
  await expect(page.locator(".probe strong")).toHaveText("A");
  await page.locator(".plane").press("ArrowRight");
  await expect(page.locator(".probe strong")).toHaveText("B");

  await page.mouse.move(...(await place(page, Q.display.window, [2, 1])));
  await page.mouse.down();
  await page.mouse.move(...(await place(page, Q.display.window, [1, 1])), { steps: 4 });
  await page.mouse.up();
  expect((await current(page)).display.window[0]).toBeCloseTo(0, 1);
  await button(page, "Zoom out").click();
  const [left, right] = (await current(page)).display.window;
  expect(right - left).toBeCloseTo(7.5, 6);
  await button(page, "Fit the data").click();
  expect((await current(page)).display.window).toBeUndefined();
});

test("a slice says so, and trains on its axes in one click", async ({ page, open }) => {
  await open(experiment({ data: { name: "wine" }, steps: SCALE, display: { axes: ["alcohol", "hue"] } }));
  await expect(page.locator(".slice")).toContainText("11 other features are held at their medians");
  const { report } = await after(page, () => button(page, "Train on these two").click());
  expect(report.feature_names).toEqual(["alcohol", "hue"]);
  await expect(page.locator(".slice")).toBeHidden();
});

test("long work shows progress, can be cancelled, and gives way to the next change", async ({ page, open }) => {
  await open(experiment({ data: { name: "moons", n_samples: 2000, noise: 0.3 }, model: { type: "AdalineSGD" } }));
  await type(page, "Epochs", "1000000");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toContainText("Stopped");
  await button(page, "Carry on").click();
  expect((await after(page, () => type(page, "Epochs", "7"))).report.model.cost).toHaveLength(7);
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("the address holds the state, through reloading, Back and Reset", async ({ page, open }) => {
  const first = await open();
  const changed = await after(page, () => type(page, "Strictness", "0.02"));
  await expect(page).toHaveURL(/#e=/);
  const link = page.url();
  await page.reload();
  expect(await settled(page)).toEqual(changed);
  expect((await current(page)).model).toEqual({
    type: "SVC",
    kernel: "rbf",
    C: 0.02,
    gamma: "scale",
    degree: 3,
    coef0: 0,
  });
  expect(await after(page, () => button(page, "Reset").click())).toEqual(first);
  await expect(page).not.toHaveURL(link);
  expect(await after(page, () => page.goBack())).toEqual(changed);
  await expect(page.getByRole("textbox", { name: "Strictness" })).toHaveValue("0.02");
});

test("the picture follows the theme @chromium", async ({ page, open }) => {
  await open();
  const corner = () =>
    page
      .locator("separatrix-surface canvas")
      .evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[1]);
  expect(await corner()).toBe(255);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(corner).toBeLessThan(50);
  await button(page, "Switch between light and dark").click();
  await expect.poll(corner).toBe(255);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, deviceScaleFactor: 3 });

  test("a tap inspects, and the plot stays in view beside its controls @chromium", async ({ page, open }) => {
    await open(Q);
    await page.touchscreen.tap(...(await place(page, Q.display.window, [3, 1])));
    await expect(page.locator(".probe")).toContainText("Training row 3: B");
    await page.getByRole("slider", { name: "Strictness" }).scrollIntoViewIfNeeded();
    await expect(page.locator("separatrix-surface canvas")).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
});
