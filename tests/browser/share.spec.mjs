import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import { after, button, current, downloaded, drop, expect, experiment, Q, settled, test, type } from "./support.mjs";

const lines = (file) => readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
const packed = (text) => `#e=${deflateSync(text).toString("base64url")}`;

/** Names that would break out of a careless snippet. */
const AWKWARD = experiment({
  data: {
    x: Q.data.x,
    y: ["it's", "it's", "</script>猫", "</script>猫"],
    feature_names: ['"a"&amp;', "<!--b"],
  },
});

async function shared(page, name) {
  const box = page.getByRole("textbox", { name });
  await expect(box).not.toHaveValue(/^$|^Working/);
  return box.inputValue();
}

test("a link opened afresh gives an identical report, for every model and step", async ({ page, open }) => {
  test.slow();
  const cases = ["book", "random", "extras"]
    .flatMap((name) => lines(`tests/reference/${name}.jsonl`))
    .map((entry) => entry.experiment);
  const kinds = ({ model, steps = [] }) => [model, ...steps].map(({ type }) => type);
  const covered = new Set();
  const chosen = cases
    .toReversed()
    .filter((given) => kinds(given).filter((kind) => !covered.has(kind) && covered.add(kind)).length);
  expect(covered.size).toBe(23);
  for (const given of chosen) {
    await page.goto("about:blank");
    const before = await open({ ...given, display: { position: 3, confidence: true } });
    await button(page, "Share").click();
    const link = await shared(page, "Link");
    await page.goto("about:blank");
    await page.goto(link);
    expect(before.report).toBeDefined();
    expect(await settled(page)).toEqual(before);
  }
});

test("every link and project file that a release has made still opens whole", async ({ page, site, open }) => {
  for (const { fragment, project, holds, accuracy } of lines("tests/corpus/saved.jsonl")) {
    await page.goto("about:blank");
    await page.goto(`${site}#${fragment}`);
    expect((await settled(page)).report.train.accuracy).toBeCloseTo(accuracy, 3);
    expect(await current(page)).toMatchObject(holds);
    await page.goto("about:blank");
    await open();
    expect((await after(page, () => drop(page, "saved.separatrix.json", project))).report.train.accuracy).toBeCloseTo(
      accuracy,
      3,
    );
    expect(await current(page)).toMatchObject(holds);
  }
});

test("a damaged, newer or swollen link or file gets a message and loses nothing", async ({ page, open }) => {
  await open();
  await after(page, () => type(page, "Strictness", "7"));
  const [before, whole] = [await current(page), packed(JSON.stringify(experiment({})))];
  const go = (hash) => () => page.evaluate((hash) => Object.assign(location, { hash }) && null, hash);
  for (const [action, words] of [
    [go(whole.slice(0, -9)), "damaged"],
    [go(packed(JSON.stringify(experiment({ version: 2 })))), "newer release"],
    [go(packed(" ".repeat(20_000_000) + JSON.stringify(experiment({})))), "damaged"],
    [go("#local=abc.def"), "project file"],
    [() => drop(page, "a.json", '{"version":1,"data":'), "damaged"],
    [() => drop(page, "a.json", JSON.stringify(experiment({ version: 9 }))), "newer release"],
  ]) {
    await action();
    await expect(page.getByRole("dialog")).toContainText(words);
    await button(page, "Close").click();
    expect(await current(page)).toEqual(before);
  }
});

test("a table too large for a link is said to be, and travels in a project file", async ({ page, open }) => {
  await open();
  const rows = Array.from(
    { length: 4000 },
    (_, i) => `${Math.sin(i)},${i % 50 ? Math.cos(i * 0.7) : ""},${"xyz"[i % 3]},${Math.sin(i) > 0}`,
  );
  const before = await after(page, () => drop(page, "waves.csv", `a,b,c,class\n${rows.join("\n")}`));
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
  const project = String(await downloaded(page, () => button(page, "Save a project file").click()));
  await page.goto("about:blank");
  await open();
  expect(await after(page, () => drop(page, "project.separatrix.json", project))).toEqual(before);
});

test("a long table that packs well fits in a link, whole", async ({ page, open }) => {
  await open();
  const x = Array.from({ length: 9000 }, (_, i) => [i % 7, i % 5, i % 11 ? 1 : 2]);
  const experiment = { version: 1, data: { x, y: x.map(([a]) => `类 ${a % 2}`) }, model: { type: "GaussianNB" } };
  await after(page, () => drop(page, "project.separatrix.json", JSON.stringify(experiment)));
  await expect(page).toHaveURL(/#e=/);
  const unpacked = inflateSync(Buffer.from(page.url().split("#e=")[1], "base64url"));
  expect(JSON.parse(unpacked).data).toEqual(experiment.data);
});

test("the snippets and the single file give what the preview shows, and keep names as data", async ({
  page,
  open,
  host,
  context,
}, info) => {
  const { report } = await open(AWKWARD);
  await button(page, "Share").click();
  await button(page, "Embed").click();
  const [dialog, preview] = [page.getByRole("dialog"), page.frameLocator("iframe")];
  await expect(preview.locator("canvas")).toHaveCount(2);
  await dialog.getByRole("checkbox", { name: "Curve", exact: true }).uncheck();
  await dialog.getByRole("combobox", { name: "Strictness" }).selectOption({ label: "Locked" });
  await expect(preview.locator("canvas")).toHaveCount(1);
  await expect(preview.getByRole("slider", { name: "Strictness" })).toBeDisabled();
  const [script, frame] = [await shared(page, "Script tag"), await shared(page, "Iframe")];
  writeFileSync(
    info.outputPath("lab.html"),
    await downloaded(page, () => button(page, "Save as one HTML file").click()),
  );

  await host(script, { "Content-Type": "text/html; charset=windows-1252" });
  expect((await settled(page)).report).toEqual(report);
  await host(frame);
  await expect(preview.getByRole("slider", { name: "Strictness" })).toBeDisabled();
  await context.setOffline(true);
  await page.goto(pathToFileURL(info.outputPath("lab.html")).href);
  expect((await settled(page)).report).toEqual(report);
});

test("Python and PNG", async ({ page, open }) => {
  await open();
  const surface = page.locator("separatrix-surface");
  await surface.getByLabel("Save this figure").click();
  const png = await downloaded(page, () => button(surface, "Save as PNG").click());
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16) > 1500]).toEqual(["PNG", true]);
  await button(page, "Share").click();
  await button(page, "Python").click();
  expect(await shared(page, "Script for scikit-learn")).toContain("make_pipeline(StandardScaler(), SVC(tol=1e-7))");
});
