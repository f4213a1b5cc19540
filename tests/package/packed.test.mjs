import assert from "node:assert/strict";
import { test } from "node:test";
import { checkInstalled, newProject, ROOT } from "./outside.mjs";

const project = newProject();
const [packed] = JSON.parse(project.run("npm", "pack", ROOT, "--ignore-scripts", "--json"));
project.run("npm", "install", "--offline", "--no-audit", packed.filename);

test("the package holds the site, and no sources", () => {
  const files = packed.files.map((file) => file.path);
  assert.ok(files.includes("dist/embed.html"));
  const others = files.filter((file) => !/^(dist\/|package\.json$|LICENSE$|README\.md$)/.test(file));
  assert.deepEqual(others, []);
});

checkInstalled(project);
