import { readLessons } from "../../scripts/lib/lessons.mjs";
import { solved } from "../lessons/solutions.mjs";
import { after, button, current, drawAll, expect, experiment, SPLIT, settled, tag, test } from "./support.mjs";

const LESSONS = readLessons();
const verdict = (page) => page.locator(".verdict");

test("every lesson's widgets draw, and its challenge starts unsolved and can be solved", async ({ page, site }) => {
  // One page holds them all, since starting the engine is most of a lesson's time.
  await page.goto(`${site}lessons/${LESSONS[0].slug}.html`);
  const lab = page.locator("separatrix-lab").last();
  await drawAll(page);
  const show = (given) =>
    lab.evaluate(
      (lab, experiment) =>
        new Promise((resolve) => {
          lab.addEventListener("drawn", () => resolve("drawn"), { once: true });
          lab.addEventListener("failed", ({ detail }) => resolve(detail.message), { once: true });
          lab.experiment = experiment;
        }),
      given,
    );
  for (const { slug, labs } of LESSONS) {
    for (const given of labs) expect(await show(given), slug).toBe("drawn");
    await expect(verdict(page), slug).toHaveText(/^\d of \d met$/);
    await show(solved(labs.at(-1), slug));
    await expect(verdict(page), slug).toHaveText("Solved");
  }
});

test("a whole lesson by keyboard, from the contents to the next lesson", async ({ page, site }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 80; presses++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((element) => element.matches(":focus"))) return;
    }
    throw new Error(`Tab never reaches ${target}`);
  };
  const pressUntil = async (key, slider, value) => {
    for (let presses = 0; presses < 60 && (await slider.getAttribute("aria-valuetext")) !== value; presses++)
      await page.keyboard.press(key);
  };
  await page.goto(`${site}lessons/index.html`);
  await tabTo(page.getByRole("link", { name: /Kernels and XOR/ }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/Kernels and XOR/);
  const [first, last] = [page.locator("separatrix-lab").first(), page.locator("separatrix-lab").last()];

  await tabTo(page.getByRole("radio").first());
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("radio", { name: /Small islands/ })).toBeChecked();

  await tabTo(first.getByRole("application"));
  await page.keyboard.press("ArrowRight");
  await expect(first.locator("[aria-live=polite] .probe")).toContainText("versicolor");
  await tabTo(first.getByRole("button", { name: "Show as a table" }).first());
  await page.keyboard.press("Enter");
  await expect(first.locator(".listing table")).toBeVisible();
  const gamma = first.getByRole("slider", { name: "Locality γ" });
  await tabTo(gamma);
  await pressUntil("ArrowRight", gamma, "100");
  await expect(first.locator(".announcer")).toContainText("Test accuracy 80.0%");

  await tabTo(page.getByText("Check your prediction"));
  await page.keyboard.press("Enter");
  await expect(page.getByText("You predicted it.")).toBeVisible();

  await expect(verdict(page)).toHaveText("0 of 2 met");
  await tabTo(button(last, "RBF"));
  await page.keyboard.press("Space");
  await expect(verdict(page)).toHaveText("1 of 2 met");
  const strictness = last.getByRole("slider", { name: "Strictness" });
  await tabTo(strictness);
  await pressUntil("ArrowRight", strictness, "10");
  await expect(last.getByRole("status")).toHaveText("Solved");

  await tabTo(page.getByRole("link", { name: /^Next/ }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/Decision trees/);
  await page.goto(`${site}lessons/index.html`);
  await expect(page.getByRole("link", { name: /Kernels and XOR\s*Solved/ })).toBeVisible();
  await expect(page.locator(".standing")).toContainText(`1 of ${LESSONS.length} challenges solved`);
});

test("a lesson keeps the reader's work through a switch of language, and takes it to the playground", async ({
  page,
  site,
}) => {
  await page.goto(`${site}lessons/rate.html`);
  await drawAll(page);
  await page.getByRole("radio").first().check();
  await after(page, () => page.getByRole("slider", { name: "Epochs" }).press("End"));
  await button(page, "中文").click();
  await expect(page).toHaveTitle(/学习率/);
  await expect(page.getByRole("radio", { name: /下降得更快/ })).toBeChecked();
  await expect(verdict(page)).toHaveText("挑战成功");
  await page.getByText("核对你的预测").click();
  await expect(page.getByText("和你的预测不同")).toBeVisible();

  await page.getByRole("link", { name: "感知机规则" }).click();
  await expect(page.locator("pre")).toContainText("pub const ROSENBLATT");
  await page.goto(`${site}lessons/rate.html`);
  await drawAll(page);
  await after(page, () => page.getByRole("slider", { name: "轮数" }).press("End"));
  await page.getByRole("link", { name: "在实验场中打开" }).last().click();
  await expect(page.getByRole("button", { name: "分享" })).toBeVisible();
  expect(await current(page)).toMatchObject({ features: [0, 1], model: { n_iter: 1000 } });
});

test("the gallery computes every figure that the book prints, and opens each example", async ({ page, site }) => {
  await page.goto(`${site}gallery.html`);
  await drawAll(page);
  const rows = page.locator(".about tbody tr");
  await expect(page.getByRole("img", { name: "agrees", exact: true })).toHaveCount(25);
  for (const row of await rows.all()) expect(new Set(await row.getByRole("cell").allTextContents()).size).toBe(1);
  await expect(rows).toHaveCount(25);
  await page.getByRole("article", { name: "A perceptron for three species" }).getByRole("link").click();
  await expect(page.locator(".totals")).toContainText("4 of 45 wrong");
});

test("a teacher sets a challenge in the Share dialog, and the widget checks it", async ({ page, open, host }) => {
  await open(experiment({ features: [0, 1], split: SPLIT }));
  await button(page, "Share").click();
  await button(page, "Embed").click();
  await button(page, "Add a goal").click();
  const limit = page.getByRole("textbox", { name: "Limit" });
  await limit.fill("50");
  await limit.press("Enter");
  await expect(page.getByText("already meet every goal")).toBeVisible();
  await limit.fill("95%");
  await limit.press("Enter");
  await page.getByRole("textbox", { name: /The task/ }).fill("Find <b>better</b> features");
  await page.getByRole("combobox", { name: "Language", exact: true }).focus();
  await page.getByRole("combobox", { name: "Language", exact: true }).selectOption("中文");
  const snippet = page.getByRole("textbox", { name: /Script tag/ });
  await expect(snippet).toHaveValue(/lang="zh-Hans".*better/);

  await host(`${await snippet.inputValue()}<script>window.wins = 0; addEventListener("solved", () => wins++)</script>`);
  await expect(page.getByRole("group", { name: "挑战" })).toContainText(/Find <b>better<\/b> features.*至少 95%/s);
  await expect(verdict(page)).toHaveText("已达成 0/1");
  for (const features of [
    [2, 3],
    [0, 1, 2, 3],
  ])
    await after(page, () =>
      page
        .locator("separatrix-lab")
        .evaluate((lab, features) => (lab.experiment = { ...lab.experiment, features }), features),
    );
  await expect(verdict(page)).toHaveText("挑战成功");
  expect(await page.evaluate(() => window.wins)).toBe(1);
});

test("a badly written challenge gets a message that names the field", async ({ page, site, host }) => {
  await host(`<script src="${site}widget.js"></script>${tag(experiment())}`);
  await settled(page);
  const goal = (given) => ({ goals: [given] });
  for (const [challenge, message] of [
    [["win"], /^display\.challenge: Expected an object/],
    [{ goals: [] }, /^display\.challenge\.goals: /],
    [goal({ measure: "speed", at_least: 1 }), /goals\[0\]\.measure: "speed" is not known.*test_accuracy/],
    [goal({ measure: "leaves", under: 3 }), /goals\[0\]\.under: This key is not known/],
    [goal({ measure: "test_accuracy", at_least: 95 }), /goals\[0\]: .*such as 0\.95/],
  ]) {
    const set = () =>
      page
        .locator("separatrix-lab")
        .evaluate((lab, given) => (lab.experiment = given), experiment({ display: { challenge } }));
    expect((await after(page, set)).message).toMatch(message);
    await expect(page.getByRole("alert")).toHaveText(message);
  }
});

test("the hidden moons are found by switching features off", async ({ page, site }) => {
  await page.goto(`${site}lessons/neighbours.html`);
  await drawAll(page);
  await page.locator(".fold summary", { hasText: "Features" }).click();
  for (const name of "ABDEG") await page.getByRole("checkbox", { name, exact: true }).uncheck();
  await expect(verdict(page)).toHaveText("Solved");
});
