// Bundles www/src and the compiled modules into dist/.
import { copyFile, mkdir, readFile, rm } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";

/** Modules are inlined gzipped, in base64, which costs next to nothing once the script is gzipped in turn. */
const inline = {
  name: "inline",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: gzipSync(await readFile(path), { level: 9 }).toString("base64"),
      loader: "text",
    }));
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await transform(await readFile(path, "utf8"), { loader: "css", minify: true })).code,
      loader: "text",
    }));
  },
};

// Lowering template literals to calls lets their non-ASCII characters be escaped, for hosts that are not UTF-8.
const common = { bundle: true, minify: true, target: "es2022", plugins: [inline], logLevel: "warning", legalComments: "eof" };

await rm("dist", { recursive: true, force: true });
await mkdir("dist");

// A script is its own worker: loaded as one, it runs this function and nothing else.
const worker = await build({ ...common, entryPoints: ["www/src/engine/worker.ts"], format: "iife", write: false });
const classic = {
  ...common,
  format: "iife",
  supported: { "template-literal": false },
  banner: { js: `(()=>{function runWorker(){${worker.outputFiles[0].text}}if(typeof document>"u")return runWorker();` },
  footer: { js: "})();" },
};

await Promise.all([
  build({ ...classic, entryPoints: { page: "www/src/page/playground.ts", widget: "www/src/widget/index.ts" }, outdir: "dist" }),
  build({
    ...common,
    entryPoints: { separatrix: "www/src/module/index.ts", "reader-worker": "www/src/reader/worker.ts" },
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    outdir: "dist",
  }),
  ...["index.html", "embed.html"].map((page) => copyFile(`www/${page}`, `dist/${page}`)),
]);
