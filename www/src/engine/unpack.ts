import xz from "xz-decompress";
import { fromBase64 } from "./base64.js";

export async function compileXz(packed: Blob): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await new Response(new xz.XzReadableStream(packed.stream())).arrayBuffer());
}

/** Compiles a module that is inlined in a script, so that nothing has to be fetched from a sandbox or a file. */
export function compileInlined(packed: string): Promise<WebAssembly.Module> {
  return compileXz(new Blob([fromBase64(packed)]));
}
