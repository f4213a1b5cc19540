// Writes the service worker, which lists a release's files with their hashes. It must come last in a build.
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { build } from "esbuild";

const WORKER = "offline.js";
const hash = (bytes) => createHash("sha256").update(bytes).digest("base64");

export async function writeServiceWorker(folder) {
  const names = (await readdir(folder, { recursive: true })).filter((name) => /\.\w+$/.test(name));
  const files = {};
  for (const name of names.filter((name) => name !== WORKER && !name.startsWith("types")).sort())
    files[name] = `sha256-${hash(await readFile(`${folder}/${name}`))}`;
  await build({
    entryPoints: ["www/src/offline/worker.ts"],
    bundle: true,
    minify: true,
    define: { FILES: JSON.stringify(files), RELEASE: JSON.stringify(hash(JSON.stringify(files)).slice(0, 12)) },
    outfile: `${folder}/${WORKER}`,
  });
}
