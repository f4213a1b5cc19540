import start from "../generated/full/glue.js";

type Compile = () => Promise<WebAssembly.Module>;

let compileFirst: Compile;
let compileFull: Compile;
let first: Promise<WebAssembly.Module> | undefined;
let full: Promise<WebAssembly.Module> | undefined;

/** Each entry point says which build of the engine it carries and, if that is the smaller, where the full one is. */
export function carryEngine(carried: Compile, fetched = carried): void {
  [compileFirst, compileFull] = [carried, fetched];
}

/** Compiles the module once and starts it on this thread. */
export function loadEngine(): Promise<WebAssembly.Module> {
  first ??= compileFirst().then(async (module) => {
    await start({ module_or_path: module });
    return module;
  });
  return first;
}

/** The module that new workers are given. */
export function workerModule(): Promise<WebAssembly.Module> {
  return full ?? loadEngine();
}

export async function loadFullBuild(): Promise<void> {
  full ??= compileFull();
  await full.catch((error) => {
    full = undefined;
    throw error;
  });
}
