import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { CHROMIUM } from "../tests/playwright.config.mjs";

/** Chromium, and the checkout served on loopback. Isolation gives the page a fine clock. */
export async function openBrowser() {
  const files = sirv(".", { dev: true });
  const server = createServer((request, response) => {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    files(request, response, () => response.setHeader("Content-Type", "text/html").end("<!doctype html><body>"));
  }).unref();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    browser: await chromium.launch(CHROMIUM),
    origin: `http://127.0.0.1:${server.address().port}`,
  };
}
