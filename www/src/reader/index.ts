import type { Packed } from "../engine/pack.js";
import { compileInlined } from "../engine/unpack.js";
import start, * as wasm from "../generated/import/glue.js";
import packed from "../generated/import.wasm.xz";
import type { CodedTable, ReadOptions } from "./types.js";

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

export async function read(bytes: Uint8Array, name: string, options: ReadOptions): Promise<CodedTable> {
  await load();
  return wasm.readTable(bytes, name, JSON.stringify(options));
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
