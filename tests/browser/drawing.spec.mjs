import { after, button, current, expect, place, Q, settled, test } from "./support.mjs";

const BLANK = [-3, 3, -3, 3];
const points = async (page) => (await current(page)).data;

async function useTool(page, name) {
  await button(page, name).click();
  await expect(page.getByRole("group", { name: "Class to draw" }).getByRole("button").nth(1)).toBeVisible();
}

test("points are added, sprayed, relabelled and erased on a blank plane, with undo and redo", async ({
  page,
  open,
}) => {
  await open();
  await after(page, () => button(page, "Draw").click());
  await useTool(page, "Add");
  const click = async (point) => page.mouse.click(...(await place(page, BLANK, point)));
  await click([-2, 1]);
  await button(page, "B").click();
  expect((await after(page, () => click([2, -1]))).report.classes).toEqual(["A", "B"]);
  expect((await points(page)).x.flat().map((value) => Math.round(value * 10) / 10)).toEqual([-2, 1, 2, -1]);

  await useTool(page, "Spray");
  await click([0, 2]);
  expect((await points(page)).y).toEqual(["A", "B", "B", "B", "B"]);
  await page.keyboard.press("Control+z");
  await button(page, "New class").click();
  await useTool(page, "Relabel");
  await after(page, () => click([2, -1]));
  expect((await points(page)).y).toEqual(["A", "C"]);

  await useTool(page, "Erase");
  expect((await after(page, () => click([2, -1]))).message).toContain("two classes");
  await page.getByRole("banner").getByRole("button", { name: "Undo" }).click();
  expect((await points(page)).y).toEqual(["A", "C"]);
  await button(page, "Redo").click();
  expect((await points(page)).y).toEqual(["A"]);
});

test("the model follows while a point is dragged", async ({ page, open }) => {
  await open(Q);
  await button(page, "Edit points").click();
  await useTool(page, "Move");
  await page.mouse.move(...(await place(page, Q.display.window, [3, 1])));
  await page.mouse.down();
  await page.mouse.move(...(await place(page, Q.display.window, [2, 1])), { steps: 5 });
  await expect.poll(async () => (await settled(page)).report.model.support_vectors.at(-1)[0]).toBeCloseTo(2, 1);
  await page.mouse.up();
  await page.keyboard.press("Control+z");
  expect(await points(page)).toEqual(Q.data);
});

test("a built-in set can be edited by keyboard, and keeps its names", async ({ page, open }) => {
  await open();
  await button(page, "Edit points").click();
  await useTool(page, "Add");
  await button(page, "virginica").click();
  const { report } = await after(page, async () => {
    for (const key of ["ArrowLeft", "ArrowUp", "Enter"]) await page.locator(".plane").press(key);
  });
  expect(report.class_names).toEqual(["setosa", "versicolor", "virginica"]);
  expect([(await points(page)).y.length, (await points(page)).y.at(-1)]).toEqual([151, 2]);
  expect(report.train.rows).toHaveLength(151);
});

test("the Draw tile keeps a drawing, and other data puts the tool down", async ({ page, open }) => {
  await open(Q);
  await button(page, "Draw").click();
  expect(await points(page)).toEqual(Q.data);
  await after(page, () => button(page, "Clear").click());
  await expect(page.locator(".notices")).toHaveText(/Click the plot to add points/);
  const { report } = await after(page, () => button(page, "Iris").click());
  expect(report.test.rows).toHaveLength(45);
  await page.locator(".plane").click();
  expect(await points(page)).toEqual({ name: "iris" });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true });

  test("one tap adds a point", async ({ page, open }) => {
    await open(Q);
    await button(page, "Edit points").tap();
    await useTool(page, "Add");
    await page.touchscreen.tap(...(await place(page, Q.display.window, [1, 0.5])));
    expect((await points(page)).x[4][0]).toBeCloseTo(1, 1);
  });
});
