// A project outside the checkout, and what it must be able to do once it has installed the package.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { CHROMIUM } from "../playwright.config.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export function newProject() {
  const folder = mkdtempSync(join(tmpdir(), "separatrix-"));
  after(() => rmSync(folder, { recursive: true }));
  cpSync(join(ROOT, "tests/package/consumer"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true }');
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
  return { folder, run };
}

export function checkInstalled({ folder, run }) {
  test("it trains a model in Node", () => {
    const { accuracy, script } = JSON.parse(run("node", "train.mjs"));
    assert.equal(accuracy, 41 / 45); // The book gets 4 of 45 wrong.
    assert.match(script, /Perceptron\(eta0=0\.1, max_iter=40, random_state=0, tol=None\)/);
  });

  for (const [module, resolution] of Object.entries({ nodenext: "nodenext", preserve: "bundler" })) {
    test(`its types check with ${resolution} resolution`, () => {
      const options = ["--strict", "--noEmit", "--target", "es2022", "--module", module];
      assert.equal(run(join(ROOT, "node_modules/.bin/tsc"), ...options, "typed.mts"), "");
    });
  }

  for (const format of ["iife", "esm"]) {
    test(`it draws in a page bundled as ${format}, training in a worker`, async (t) => {
      const entryPoints = [join(folder, "page.mjs")];
      const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, format, write: false });
      writeFileSync(join(folder, "index.html"), "<!doctype html><body></body>");
      const browser = await chromium.launch(CHROMIUM);
      t.after(() => browser.close());
      const page = await browser.newPage();
      await page.goto(pathToFileURL(join(folder, "index.html")).href);
      await page.addScriptTag({ content: outputFiles[0].text, type: format === "esm" ? "module" : "" });
      await page.waitForFunction(() => document.title);
      assert.equal(await page.title(), "accuracy 1"); // Each row is its own nearest neighbour.
      assert.equal(page.workers().length, 1);
    });
  }
}
