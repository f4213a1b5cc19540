import axe from "axe-core";
import { readLessons } from "../../scripts/lib/lessons.mjs";
import { after, button, current, drawAll, drop, expect, experiment, place, Q, settled, test } from "./support.mjs";

const [DESKTOP, PHONE] = [
  { width: 1280, height: 800 },
  { width: 320, height: 640 },
];
const LOOKS = [
  ["light", DESKTOP, "en"],
  ["dark", PHONE, "en"],
  ["dark", DESKTOP, "zh-CN"],
  ["light", PHONE, "zh-CN"],
];
/** Each look takes a quarter of the pages and states in turn. With ALL_LOOKS set, each takes them all. */
const shareOf = (items, look) => items.filter((_, i) => process.env.ALL_LOOKS || i % LOOKS.length === look);

/** All of axe's usual rules, and the one that WCAG 2.2 adds. Nothing may need sideways scrolling either. */
async function audit(page, name) {
  // Further down, whatever is passing under the pinned plot would count as too small.
  await page.evaluate(() => scrollTo(0, 0));
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // The one frame is embed.html, which is audited as a page.
  const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"], iframes: false };
  const violations = await page.evaluate(async (options) => (await window.axe.run(options)).violations, options);
  const found = violations.map(
    ({ id, nodes }) => `${id} ×${nodes.length}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`,
  );
  expect.soft(found, name).toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), name)
    .toBeLessThanOrEqual(0);
}

const PAGES = [
  ...readLessons().map(({ slug }) => `lessons/${slug}.html`),
  "lessons/index.html",
  "lessons/source-models-linear-perceptron.html",
  "gallery.html",
  "embed.html",
];

const shown = (display, type = "SVC") => experiment({ split: {}, model: { type }, display });
const STATES = [
  ...["pairs", "steps", "selection", "compare", "folds", "learning", "validation", "grid", "resamples"].map((view) =>
    shown({ view }),
  ),
  ...["roc", "weights", "predict"].map((panel) => shown({ panel, tables: ["surface"] }, "LogisticRegression")),
  ...["AdalineSGD", "SVC", "DecisionTreeClassifier", "RandomForestClassifier", "KNeighborsClassifier", "KMeans"].map(
    (type) => shown({ panel: "inside", position: 3 }, type),
  ),
  experiment({ data: { name: "wave" }, model: { type: "LinearRegression" } }),
  experiment({ model: { type: "SVC", C: -1 } }),
];

for (const [look, [colorScheme, viewport, locale]] of LOOKS.entries()) {
  test.describe(`axe finds nothing: ${colorScheme}, ${viewport.width} px, ${locale}`, () => {
    test.use({ colorScheme, viewport, locale });
    test.describe.configure({ timeout: process.env.ALL_LOOKS ? 600_000 : 90_000 });

    test("the lessons, the gallery and the frame", async ({ page, site }) => {
      for (const path of shareOf(PAGES, look)) {
        await page.goto(site + path);
        if (path === "embed.html") await settled(page);
        await drawAll(page);
        await page.locator("details:not(.menu)").evaluateAll((all) => all.map((details) => (details.open = true)));
        await audit(page, path);
      }
    });

    test("the playground and its dialogs", async ({ page, open }) => {
      await open();
      await page.locator("details.fold").evaluateAll((all) => all.map((details) => (details.open = true)));
      await page.locator(".step .name").click();
      await page.locator(".toolbar.top > button").last().click();
      await audit(page, "the first page");

      await page.locator("button.primary").click();
      for (const tab of await page.locator("dialog .tabs button").all()) {
        await tab.click();
        if (await page.locator(".embed").count()) await page.locator(".choices > button").click();
        await expect(page.locator(".veil.whole")).toHaveCount(0);
        await audit(page, "Share");
      }
      await page.keyboard.press("Escape");
      await drop(page, "scan.csv", "%PDF-1.7");
      await expect(page.getByRole("alert")).toBeVisible();
      await audit(page, "a failure");
      await page.keyboard.press("Escape");
      await after(page, () => drop(page, "mine.csv", "# note\na,b,kind\n1,2,x\n2,,x\n5,6,y\n6,4,y"));
      await page.locator(".table-name").click();
      await audit(page, "the columns");
      await page.keyboard.press("Escape");

      for (const state of shareOf(STATES, look)) {
        await after(page, () =>
          page.locator("separatrix-playground").evaluate((lab, given) => (lab.experiment = given), state),
        );
        await expect(page.locator(".veil")).toHaveCount(0);
        await audit(page, JSON.stringify([state.model, state.display]));
      }
    });
  });
}

test("focus returns from a dialog, and survives its control's removal", async ({ page, open }) => {
  await open();
  await button(page, "Share").press("Enter");
  await button(page, "Close").press("Enter");
  await expect(button(page, "Share")).toBeFocused();
  await button(page, "Remove: Standardise").press("Enter");
  await expect(page.getByRole("combobox", { name: "Add a step" })).toBeFocused();
  await expect(page.locator(".announcer")).toHaveText(/Train accuracy [\d.]+%\. Test accuracy/);
});

test("a point is moved by keyboard, which is told what is under its cursor", async ({ page, open }) => {
  await open({ ...Q, display: { window: [-2, 2, -2, 2] } });
  await button(page, "Edit points").press("Enter");
  await button(page, "Move").press("Enter");
  const [plane, spoken] = [page.getByRole("application"), page.locator("[aria-live=polite] .probe")];
  await plane.press("Enter");
  await expect(spoken).toContainText(/Holding a point.*Training row 0: A/s);
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await plane.press(key);
  expect((await current(page)).data.x[0]).toEqual([-0.16, 0]);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: PHONE });

  test("scrolling puts a tap's readout away", async ({ page, open }) => {
    await open(Q);
    await page.touchscreen.tap(...(await place(page, Q.display.window, [2.5, 1.5])));
    await expect(page.locator(".probe")).toBeVisible();
    await page.evaluate(() => scrollBy(0, 200));
    await expect(page.locator(".probe")).toHaveCount(0);
  });

  test("taps probe the plot and move a point, with no drag", async ({ page, open }) => {
    await open(Q);
    const tap = async (at) => page.touchscreen.tap(...(await place(page, Q.display.window, at)));
    await tap([2.5, 1.5]);
    await expect(page.locator(".probe strong")).toHaveText("B");
    await button(page, "Edit points").tap();
    await button(page, "Move").tap();
    await tap([3, 1]);
    await after(page, () => tap([2, 1.5]));
    const [x, y] = (await current(page)).data.x[3];
    expect(Math.hypot(x - 2, y - 1.5)).toBeLessThan(0.05);
  });
});

test.describe("at 200% zoom", () => {
  test.use({ viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 });

  test("no control is hidden when it has focus", async ({ page, open }) => {
    await open();
    const hidden = [];
    for (const key of [...Array(60).fill("Tab"), ...Array(55).fill("Shift+Tab")]) {
      await page.keyboard.press(key);
      hidden.push(
        ...(await page.locator("separatrix-playground").evaluate(({ shadowRoot: root }) => {
          const control = root.activeElement?.closest("label.button") ?? root.activeElement;
          if (!control) return [];
          const { x, y, width, height } = control.getBoundingClientRect();
          const middle = (Math.max(0, y) + Math.min(innerHeight, y + height)) / 2;
          return control.contains(root.elementFromPoint(x + width / 2, middle)) ? [] : [control.outerHTML.slice(0, 80)];
        })),
      );
    }
    expect(hidden).toEqual([]);
  });
});
