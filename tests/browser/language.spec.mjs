import { after, button, drop, expect, experiment, settled, tag, test } from "./support.mjs";

const summary = (scope) => scope.locator("separatrix-surface canvas");

test("the English page fetches no Chinese until it is switched, and remembers the switch", async ({ page, open }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const before = await open();
  expect(fetched.filter((url) => url.endsWith("zh.json"))).toEqual([]);
  const { report } = await after(page, () => button(page, "中文").click());
  expect(report.test.predicted).toEqual(before.report.test.predicted);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await expect(summary(page)).toHaveAttribute("aria-label", /山鸢尾.*花瓣长度/);
  await expect(page.getByRole("combobox", { name: "横轴" })).toContainText("花瓣长度（厘米）");
  await page.reload();
  await after(page, () => button(page, "English").click());
  expect((await page.locator("main").ariaSnapshot()).match(/\p{Script=Han}+/gu)).toBeNull();
});

test("a catalogue that cannot be fetched leaves the page working in English", async ({ page, open }) => {
  await open();
  await page.route("**/zh.json", (route) => route.abort());
  await button(page, "中文").click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.reload();
  expect((await settled(page)).report.class_names[0]).toBe("setosa");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("errors and the file reader speak Chinese, and a table's own words stay as they are", async ({ page, open }) => {
    expect((await open(experiment({ model: { type: "SVC", C: -1 } }))).message).toMatch(/^model\.C: 应为/);
    await drop(page, "scan.csv", "%PDF-1.7");
    await expect(page.getByRole("dialog")).toContainText("这是 PDF 文档");
    await page.keyboard.press("Escape");
    const rows = Array.from({ length: 12 }, (_, i) => `${i * 1.5},${(i * 7) % 5},${i < 6 ? "a" : "b"}`);
    await after(page, () => drop(page, "mine.csv", `# made up\nalcohol,hue,kind\n${rows.join("\n")}`));
    await expect(summary(page)).toHaveAttribute("aria-label", /横轴为alcohol/);
    await after(page, () => button(page, "English").click());
    await button(page, "Columns").click();
    await expect(page.getByRole("dialog")).toContainText("Skipped 1 comment line");
  });

  test("widgets follow the browser unless their author chose, and the reader's switch moves them all", async ({
    page,
    site,
    host,
  }) => {
    const small = experiment({ features: [2, 3], display: { views: ["surface"], controls: ["language"] } });
    await host(`<script src="${site}widget.js"></script>${tag(small)}${tag(small, 'lang="en-GB"')}`);
    const [following, fixed] = await page.locator("separatrix-lab").all();
    await expect(summary(following)).toHaveAttribute("aria-label", /决策区域/);
    await expect(summary(fixed)).toHaveAttribute("aria-label", /decision regions/);
    await expect(following.locator(".lab")).toHaveAttribute("lang", "zh-Hans");
    await button(fixed, "中文").click();
    await expect(summary(fixed)).toHaveAttribute("aria-label", /决策区域/);
    await button(fixed, "English").click();
    await expect(summary(following)).toHaveAttribute("aria-label", /decision regions.*petal length/);

    await page.goto(`${site}embed.html?lang=en`);
    await expect(summary(page)).toHaveAttribute("aria-label", /decision regions/);
  });
});
