// The element in the strict and odd settings that course platforms put it in.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, experiment, Q, settled, tag, test } from "./support.mjs";

const WIDGET = readFileSync("dist/widget.js");
const OWN_SCRIPT = '<script src="/widget.js"></script>';
const FILES = { "/widget.js": WIDGET };
const fragment = encodeURIComponent(JSON.stringify(Q));

async function expectPicture(frame) {
  await expect(frame.locator(".scores")).toContainText("100.0%");
  await expect(frame.locator("separatrix-surface canvas")).toBeVisible();
  await expect(frame.locator(".plane")).toHaveCSS("position", "absolute");
}

test("widget.js is ASCII, and at most 400 KB gzipped", () => {
  expect(WIDGET.every((byte) => byte < 128)).toBe(true);
  expect(gzipSync(WIDGET).length).toBeLessThanOrEqual(400_000);
});

test("a sandboxed frame draws, and reports its height as Canvas expects", async ({ page, host, site }) => {
  await host(`<script>addEventListener("message", (event) => (window.asked = event.data))</script>
    <iframe sandbox="allow-scripts" width="700" height="300" src="${site}embed.html#${fragment}"></iframe>`);
  await expectPicture(page.frameLocator("iframe"));
  const height = await page
    .frameLocator("iframe")
    .locator("separatrix-lab")
    .evaluate((lab) => Math.ceil(lab.getBoundingClientRect().height));
  await expect.poll(() => page.evaluate(() => window.asked)).toEqual({ subject: "lti.frameResize", height });
});

test("srcdoc", async ({ page, host, site }) => {
  const inner = `<script src="${site}widget.js"></script>${tag(Q)}`.replaceAll('"', "&quot;");
  await host(`<iframe sandbox="allow-scripts" width="700" height="600" srcdoc="${inner}"></iframe>`);
  await expectPicture(page.frameLocator("iframe"));
});

for (const [workers, count] of [
  ["'self'", 1],
  ["'none'", 0],
]) {
  test(`a policy with no inline styles, and workers from ${workers}`, async ({ page, host }) => {
    const policy = `default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; worker-src ${workers}`;
    await host(OWN_SCRIPT + tag(Q), { "Content-Security-Policy": policy }, FILES);
    await expectPicture(page);
    expect((await page.locator(".plane").boundingBox()).width).toBeGreaterThan(300);
    await expect.poll(() => page.workers().length).toBe(count);
  });
}

test("a policy that forbids WebAssembly gets a message", async ({ page, host }) => {
  await host(OWN_SCRIPT + tag(Q), { "Content-Security-Policy": "script-src 'self'" }, FILES);
  expect((await settled(page)).message).toContain("needs WebAssembly");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
});

test("a host that is not UTF-8", async ({ page, host }) => {
  await host(
    OWN_SCRIPT + tag(experiment({ display: { controls: ["model.gamma", "axes"] } })),
    { "Content-Type": "text/html; charset=gbk" },
    FILES,
  );
  await expect(page.getByRole("slider", { name: "Locality γ" })).toBeVisible();
  await expect(page.locator(".axis").first()).toContainText("→");
});

test("a frame with a damaged address says so", async ({ page, site }) => {
  await page.goto(`${site}embed.html#e=eJxLTEoGAAJNASc`);
  await expect(page.getByRole("alert")).toContainText("damaged");
});
