// Prints the options with which wasm-pack's tests start the browser that Playwright uses.
import config from "../../tests/playwright.config.mjs";

const { executablePath, args } = config.use.launchOptions;
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
console.log(JSON.stringify({ "goog:chromeOptions": { binary: executablePath, args: [...args, ...asRoot] } }));
