// The ways of installing that compile the crate. The git install takes the last commit, not the working tree.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkInstalled, newProject, ROOT } from "../package/outside.mjs";

const { folder, run } = newProject();

test("the crate is a native dependency", () => {
  const manifest = `
    package = { name = "consumer", edition = "2024" }
    bin = [{ name = "consumer", path = "main.rs" }]
    dependencies.separatrix.path = ${JSON.stringify(join(ROOT, "crate"))}`;
  writeFileSync(join(folder, "Cargo.toml"), manifest);
  assert.equal(run("cargo", "run", "--quiet"), "accuracy 1\n"); // Each row is its own nearest neighbour.
});

describe("installed from a git URL", () => {
  before(() => run("npm", "install", "--no-audit", `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`));
  checkInstalled({ folder, run });
});
