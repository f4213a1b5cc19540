// What it costs to have around: downloads, and idle widgets.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { printRow, printTable } from "../table.mjs";
import { openWidgets, usage } from "./hosts.mjs";

export async function printWidgets(site) {
  printTable(["Widgets on a page", "Memory beyond a blank page's, MB", "Processor time in 2 idle seconds, ms"]);
  const blank = await site.browser.newPage();
  await blank.goto(`${site.origin}/bench/`);
  const base = (await usage(site)).megabytes;
  await blank.close();
  for (const count of [1, 20]) {
    const page = await openWidgets(site, count);
    await page.waitForTimeout(1500);
    const before = await usage(site);
    await page.waitForTimeout(2000);
    printRow([
      String(count),
      before.megabytes - base,
      Math.max(0, (await usage(site)).seconds - before.seconds) * 1000,
    ]);
    await page.close();
  }
}

export function printSizes() {
  const gzipped = (...files) =>
    files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0).toLocaleString("en");
  printTable(["Download", "Bytes, gzipped"]);
  printRow(["The page's first picture", gzipped("index.html", "page.js")]);
  for (const file of ["widget.js", "separatrix.js"]) printRow([`\`${file}\``, gzipped(file)]);
}
