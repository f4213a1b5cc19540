import type { Packed } from "../engine/pack.js";
import { compileInlined } from "../engine/unpack.js";
import start, * as wasm from "../generated/import/glue.js";
import packed from "../generated/import.wasm.xz";
import type { ReadOptions, TableInfo } from "./types.js";

let loading: Promise<unknown> | undefined;

function load(): Promise<unknown> {
  loading ??= compileInlined(packed).then((module) => start({ module_or_path: module }));
  return loading;
}

/** Words notes and errors with a translated catalogue from now on. */
export async function translate(catalogue: string): Promise<void> {
  await load();
  wasm.learn(catalogue);
  wasm.translate(true);
}

/** `keep` copies a column's numbers, which it is only lent. */
export async function read<Cells>(
  file: Uint8Array | ArrayBuffer | string,
  name: string,
  options: ReadOptions,
  keep: (values: Float64Array, categories: string[] | null) => Cells,
): Promise<TableInfo & { columns: { name: string; values: Cells; categories: string[] | null }[] }> {
  await load();
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  return wasm.readTable(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes), name, JSON.stringify(options), {
    keep,
  });
}

export async function write(columns: Packed): Promise<Uint8Array> {
  await load();
  return wasm.writeCsv(...columns);
}

export async function pythonScript(experiment: Packed): Promise<string> {
  await load();
  return wasm.pythonScript(...experiment);
}

export async function pythonData(experiment: Packed): Promise<Uint8Array | undefined> {
  await load();
  return wasm.pythonData(...experiment);
}
