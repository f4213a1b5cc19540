import { SNIPPETS, showsALab } from "../manual.mjs";
import { expect, test } from "./support.mjs";

test("every lab in the manual draws", async ({ page, host, site }) => {
  // Whatever surrounds a tag in Markdown or reStructuredText is only text to a browser.
  const tags = SNIPPETS.filter(showsALab).map(({ code }) =>
    code
      .replace(/<script.*?<\/script>/gs, "")
      .replace(/\{iframe\} (\S+)/, '<iframe src="$1"></iframe>')
      .replaceAll("SITE/", site),
  );
  expect(tags.length).toBeGreaterThan(5);
  await host(`<script src="${site}widget.js"></script>${tags.join("\n")}`);
  for (const embed of await page.locator("separatrix-lab, iframe").all()) {
    await embed.scrollIntoViewIfNeeded();
    const lab = (await embed.evaluate(({ localName }) => localName === "iframe")) ? embed.contentFrame() : embed;
    await expect(lab.getByRole("img", { name: /\w/ }).first()).toBeVisible();
    await expect(lab.getByRole("alert")).toHaveCount(0);
  }
});
