import start from "../generated/full/glue.js";
import { compileInlined, compileXz } from "./unpack.js";

let inlined = "";
let first: Promise<WebAssembly.Module> | undefined;
let full: Promise<WebAssembly.Module> | undefined;

/** Each entry point says which build of the engine it carries. */
export function carryEngine(packed: string): void {
  inlined = packed;
}

/** Compiles the module once and starts it on this thread. */
export function loadEngine(): Promise<WebAssembly.Module> {
  first ??= compileInlined(inlined).then(async (module) => {
    await start({ module_or_path: module });
    return module;
  });
  return first;
}

/** The module that new workers are given. */
export function workerModule(): Promise<WebAssembly.Module> {
  return full ?? loadEngine();
}

/** The page carries the smaller build, and fetches the full one when a worker first needs it. */
export async function loadFullBuild(): Promise<void> {
  full ??= fetch("full.wasm.xz").then(async (response) => compileXz(await response.blob()));
  await full.catch((error) => {
    full = undefined;
    throw error;
  });
}
