// Bundles www/src and the compiled modules into dist/.
import { execFileSync } from "node:child_process";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { build, transform } from "esbuild";
import { catalogue, LANGUAGES } from "./catalogue.mjs";
import { writeCourse } from "./course.mjs";
import { writeServiceWorker } from "./offline.mjs";

const styles = {
  name: "styles",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await transform(await readFile(path, "utf8"), { loader: "css", minify: true })).code,
      loader: "text",
    }));
  },
};

/** The parts of the catalogue that the widget never shows. */
const NOT_IN_WIDGET = ["course", "import", "playground"];

/** The widget's engine with its translation as a custom section, so that the two are packed together. */
async function packedEngine() {
  const section = Buffer.from(`\x02zh${JSON.stringify(catalogue("zh", NOT_IN_WIDGET))}`);
  const length = [0, 7, 14].map((shift) => ((section.length >> shift) & 127) | (shift < 14 ? 128 : 0));
  const input = Buffer.concat([await readFile("www/src/generated/widget.wasm"), Buffer.from([0, ...length]), section]);
  return execFileSync("target/packer/release/separatrix-packer", { input }).toString("base64");
}

const isInGallery = ([key]) => /^(gallery|example|figure|term|course\.open|score\.\w+_accuracy)/.test(key);
const galleryWords = LANGUAGES.map((language) => [
  language,
  Object.fromEntries(Object.entries(catalogue(language)).filter(isInGallery)),
]);

const unpacker = deflateSync(await readFile("www/src/generated/unpacker.wasm"), { level: 9 }).toString("base64");

const common = {
  bundle: true,
  minify: true,
  target: "es2022",
  plugins: [styles],
  // Modules are inlined in base64, which costs next to nothing once the script is gzipped.
  loader: { ".xz": "base64" },
  logLevel: "warning",
  legalComments: "eof",
};

await rm("dist", { recursive: true, force: true });
await mkdir("dist");

// A script is its own worker: loaded as one, it runs this function and nothing else.
const worker = await build({ ...common, entryPoints: ["www/src/engine/worker.ts"], format: "iife", write: false });
const classic = {
  ...common,
  format: "iife",
  // As calls, templates can have their characters escaped.
  supported: { "template-literal": false },
  banner: { js: `(()=>{function runWorker(){${worker.outputFiles[0].text}}if(typeof document>"u")return runWorker();` },
  footer: { js: "})();" },
  write: false,
};

/** A host page may not be UTF-8, and would then misread anything but ASCII. */
async function writeAscii({ outputFiles }) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  for (const { path, text } of outputFiles) await writeFile(path, text.replace(/[\u0080-\uffff]/g, escaped));
}

await Promise.all([
  build({
    ...classic,
    entryPoints: { page: "www/src/page/index.ts", widget: "www/src/widget/index.ts" },
    define: { PACKED_ENGINE: JSON.stringify(await packedEngine()), UNPACKER: JSON.stringify(unpacker) },
    outdir: "dist",
  }).then(writeAscii),
  writeFile("dist/zh.json", JSON.stringify(catalogue("zh", ["course"]))),
  build({
    ...common,
    entryPoints: { separatrix: "www/src/module/index.ts", "reader-worker": "www/src/reader/worker.ts" },
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    outdir: "dist",
  }),
  build({
    ...common,
    entryPoints: { course: "www/src/course/index.ts", gallery: "www/src/course/gallery.ts" },
    format: "iife",
    charset: "utf8",
    define: { GALLERY_WORDS: JSON.stringify(Object.fromEntries(galleryWords)) },
    outdir: "dist",
  }),
  build({ ...common, plugins: [], entryPoints: ["www/src/styles/course.css"], outdir: "dist" }),
  writeCourse(),
  copyFile("www/src/generated/full.wasm.xz", "dist/full.wasm.xz"),
  ...["index.html", "embed.html"].map((page) => copyFile(`www/${page}`, `dist/${page}`)),
]);
await writeServiceWorker("dist");
