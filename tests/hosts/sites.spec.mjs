// The sites that scripts/test-hosts builds from sites/, each holding the recipe of docs/embedding.md.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import sirv from "sirv";
import { recordLabs, reports } from "./record.mjs";

const PAGES = {
  "plain HTML": "plain/index.html",
  Sphinx: "sphinx/_build/index.html",
  "Sphinx with MyST": "sphinx/_build/myst.html",
  mdBook: "mdbook/book/lesson.html",
  Quarto: "quarto/index.html",
  "reveal.js": "reveal/index.html",
};

const server = createServer(sirv(process.env.SITES, { dev: true }));
test.beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => server.close());

for (const [host, path] of Object.entries(PAGES)) {
  test(`a lab draws in ${host}, and keeps its arrow keys`, async ({ page }) => {
    const address = `http://127.0.0.1:${server.address().port}/${path}`;
    await recordLabs(page);
    await page.goto(address);
    // scikit-learn's SVC() gets 146 of the 150 flowers right.
    await expect.poll(async () => (await reports(page))[0]?.train.accuracy).toBe(146 / 150);

    const lab = page.locator("separatrix-lab");
    await lab.getByRole("slider", { name: "Strictness" }).press("ArrowRight");
    await expect.poll(() => lab.evaluate((lab) => lab.experiment.model.C)).toBeGreaterThan(1);
    await expect.poll(async () => (await reports(page)).length).toBeGreaterThan(1);
    await expect(page).toHaveURL(address);
    expect(await page.evaluate(() => window.Reveal?.getIndices().h ?? 0)).toBe(0);
  });
}
