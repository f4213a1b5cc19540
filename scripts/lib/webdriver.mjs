// Prints the options with which wasm-pack's tests start the browsers that Playwright uses.
import { CHROMIUM } from "../../tests/playwright.config.mjs";

const { executablePath, args } = CHROMIUM;
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
console.log(
  JSON.stringify({
    "goog:chromeOptions": { binary: executablePath, args: [...args, ...asRoot] },
    "moz:firefoxOptions": { binary: process.env.FIREFOX_BIN },
  }),
);
