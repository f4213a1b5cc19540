import { defineConfig } from "@playwright/test";

export const CHROMIUM = {
  executablePath: process.env.CHROME_BIN,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

export default defineConfig({
  testDir: "browser",
  outputDir: "../test-results",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    // Routes do not see what a service worker answers. offline.spec.mjs allows it.
    serviceWorkers: "block",
    viewport: { width: 1280, height: 800 },
  },
  projects: [
    { name: "chromium", use: { launchOptions: CHROMIUM } },
    // A stock Firefox, through WebDriver BiDi. Playwright 1.65 sends it a command that it lacks.
    // `@chromium` marks the tests that need to emulate a device, to forge a paste or to look inside a worker.
    {
      name: "firefox",
      testMatch: /(playground|playback|studies|tables|widget)\.spec/,
      grepInvert: /@chromium/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX_BIN },
      },
    },
  ],
});
