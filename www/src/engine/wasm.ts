import start from "../generated/lab.js";
import packed from "../generated/lab.wasm";
import { compileInlined } from "./unpack.js";

let loading: Promise<WebAssembly.Module> | undefined;

/** Compiles the module once and starts it on this thread. Workers are given the same compiled module. */
export function loadEngine(): Promise<WebAssembly.Module> {
  loading ??= compileInlined(packed).then(async (module) => {
    await start({ module_or_path: module });
    return module;
  });
  return loading;
}
