import { after, button, current, expect, experiment, place, Q, SCALE, settled, tag, test } from "./support.mjs";

const script = (site) => `<script src="${site}widget.js"></script>`;
const lab = (page) => page.locator("separatrix-lab").first();
const assign = (page, given) =>
  lab(page).evaluate((lab, experiment) => Object.assign(lab, { experiment }) && null, given);
const paper = (page) =>
  page
    .locator("canvas")
    .first()
    .evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data.slice(0, 3)]);

test("it trains in a worker on another origin, and says when it has drawn or failed", async ({ page, host, site }) => {
  const diverging = experiment({ classes: [0, 1], features: [0, 2], model: { type: "AdalineGD", n_iter: 200 } });
  await host(script(site) + tag(diverging));
  expect((await settled(page)).report.model.outcome).toBe("diverged");
  expect(page.workers()).toHaveLength(1);
  expect(await current(page)).toEqual(diverging);
  await expect(lab(page)).toContainText("Training diverged");

  const { message } = await after(page, () => assign(page, experiment({ model: { type: "SVC", gama: 1 } })));
  expect(message).toMatch(/^model\.gama: /);
  await expect(lab(page)).toContainText(message);
  expect((await after(page, () => lab(page).evaluate((lab) => lab.setAttribute("experiment", "{")))).message).toContain(
    "not valid JSON",
  );
  for (const broken of [
    {},
    { version: 1, data: 5, model: "SVC" },
    experiment({ steps: 3, display: [] }),
    experiment({ display: { views: [7], window: "x" } }),
  ]) {
    expect((await after(page, () => assign(page, broken))).message).toMatch(/^[\w.]+: /);
  }
  expect((await after(page, () => assign(page, Q))).report.classes).toEqual(["A", "B"]);
});

test("only the latest of many changes is reported", async ({ page, host, site }) => {
  await host(script(site) + tag(Q));
  await settled(page);
  const pairs = await lab(page).evaluate(
    async (lab, base) => {
      const pairs = [];
      lab.addEventListener("drawn", (event) =>
        pairs.push([event.detail.report.model.cost.length, lab.experiment.model.n_iter]),
      );
      for (let epochs = 1; epochs <= 40; epochs++) {
        lab.experiment = { ...base, model: { type: "AdalineSGD", n_iter: epochs } };
        if (epochs < 40) await new Promise((resolve) => setTimeout(resolve, epochs % 4));
      }
      await new Promise((resolve) => lab.addEventListener("drawn", resolve));
      return pairs;
    },
    experiment({ steps: SCALE }),
  );
  expect(pairs.filter(([reported, set]) => reported !== set)).toEqual([]);
  expect(pairs.at(-1)).toEqual([40, 40]);
});

test("in a scaled parent it is sharp, and the pointer lands where it points", async ({ page, host, site }) => {
  await host(`${script(site)}<div style="width: 500px; transform: scale(1.5); transform-origin: 0 0">${tag(Q)}</div>`);
  await settled(page);
  expect(
    await page
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.width / canvas.getBoundingClientRect().width),
  ).toBeCloseTo(1, 2);
  await page.mouse.move(...(await place(page, Q.display.window, [3, 0])));
  await expect(page.locator(".probe")).toContainText("Training row 2: B");
});

test("captions and columns go with the controls that they are for", async ({ page, host, site }) => {
  const given = (controls) =>
    experiment({ compare: { models: [{ type: "GaussianNB" }] }, display: { views: ["compare", "pairs"], controls } });
  const [invitation, column] = [page.getByText("点击一对特征"), page.getByRole("columnheader", { name: "移除" })];
  await host(script(site) + tag(given(["study", "axes"]), 'lang="zh"'));
  await expect(invitation).toBeVisible();
  await expect(column).toBeVisible();
  await after(page, () => assign(page, given([])));
  await expect(page.getByRole("columnheader", { name: "与最佳相比" })).toBeVisible();
  await expect(invitation).toHaveCount(0);
  await expect(column).toHaveCount(0);
});

test("a challenge cannot be met by leaving a class out", async ({ page, host, site }) => {
  const display = { views: ["surface"], controls: ["features"] };
  await host(script(site) + tag(experiment({ display })));
  await page.getByText("Features and classes").click();
  await expect(page.getByRole("checkbox")).toHaveCount(7);
  const challenge = { goals: [{ measure: "train_accuracy", at_least: 1 }] };
  await after(page, () => assign(page, experiment({ display: { ...display, challenge } })));
  await expect(page.getByRole("checkbox")).toHaveCount(4);
});

test("the author chooses what is shown, locked and hidden, and the reader can reset", async ({ page, host, site }) => {
  const display = { views: ["surface"], controls: ["model.gamma", "reset"], locked: ["model.C"] };
  await host(script(site) + tag(experiment({ features: [2, 3], model: { type: "SVC", gamma: 1 }, display })));
  await settled(page);
  await expect(page.locator("canvas")).toHaveCount(1);
  await expect(page.getByRole("slider")).toHaveCount(2);
  await expect(page.getByRole("slider", { name: "Strictness" })).toBeDisabled();
  await page.getByRole("slider", { name: "Locality γ" }).press("ArrowRight");
  expect((await current(page)).model.gamma).toBe(1.2);
  await button(page, "Reset").click();
  expect((await current(page)).model.gamma).toBe(1);
});

test("it follows the host's theme and its CSS properties", async ({ page, host, site }) => {
  await host(script(site) + tag(Q));
  await settled(page);
  expect(await paper(page)).toEqual([255, 255, 255]);
  await page.evaluate(() => Object.assign(document.body.style, { color: "#eee", background: "#111" }) && null);
  await expect.poll(async () => (await paper(page))[1]).toBeLessThan(50);
  await page.evaluate(() => document.body.style.setProperty("--separatrix-background", "rgb(10 20 60)"));
  await expect.poll(() => paper(page)).toEqual([10, 20, 60]);
});

test("it leaves the host's address, styles, keys and scrolling alone, at 320 px", async ({ page, host, site }) => {
  await page.setViewportSize({ width: 320, height: 500 });
  await host(
    `${script(site)}${tag(Q)}<script>keys = []; addEventListener("keydown", (event) => keys.push(event.key))</script>`,
  );
  await settled(page);
  await page.mouse.move(...(await place(page, Q.display.window, [1, 1])));
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await after(page, () => page.getByRole("slider", { name: "Strictness" }).press("ArrowRight"));
  const traces = () => [
    location.hash,
    document.styleSheets.length + document.adoptedStyleSheets.length,
    window.keys,
    document.documentElement.scrollWidth - document.documentElement.clientWidth,
  ];
  expect(await page.evaluate(traces)).toEqual(["", 0, [], 0]);
});

test("widgets start when scrolled to, share a few workers, and free them when removed", async ({
  page,
  host,
  site,
}) => {
  await host(script(site) + tag(Q).repeat(12));
  await settled(page);
  const started = () => page.evaluate(() => new Set(window.events.map((event) => event.target)).size);
  expect(await started()).toBeLessThan(4);
  for (const lab of await page.locator("separatrix-lab").all()) {
    await lab.scrollIntoViewIfNeeded();
    await expect(lab.locator("canvas").first()).toBeVisible();
  }
  await expect.poll(started).toBe(12);
  expect(page.workers().length).toBeLessThanOrEqual(4);

  const kept = await lab(page).elementHandle();
  await page.evaluate(() => document.body.replaceChildren());
  await expect.poll(() => page.workers().length).toBe(0);
  expect((await after(page, () => kept.evaluate((lab) => document.body.append(lab)))).report.classes).toEqual([
    "A",
    "B",
  ]);
});

test("a worker that dies is replaced, and the work remains @chromium", async ({ page, host, site }) => {
  await host(script(site) + tag(Q));
  const { report } = await settled(page);
  const die = () => setTimeout(() => self.postMessage([0, { kind: "crashed" }]));
  expect((await after(page, () => page.workers()[0].evaluate(die))).report).toEqual(report);
});
