import { defineConfig } from "@playwright/test";
import common from "../playwright.config.mjs";

export default defineConfig(common, {
  testDir: ".",
  testMatch: "*.spec.mjs",
  outputDir: "../../test-results/hosts",
  workers: 1,
  use: { screenshot: "on" },
});
