import { defineConfig } from "@playwright/test";
import common, { CHROMIUM } from "../playwright.config.mjs";

export default defineConfig(
  { ...common, projects: undefined },
  {
    testDir: ".",
    testMatch: "*.spec.mjs",
    outputDir: "../../test-results/hosts",
    workers: 1,
    use: { screenshot: "on", launchOptions: CHROMIUM },
  },
);
