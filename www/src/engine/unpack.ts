import xz from "xz-decompress";
import { fromBase64 } from "./base64.js";
import { takingTurns } from "./turns.js";

export async function compileXz(packed: Blob): Promise<WebAssembly.Module> {
  const giveWay = takingTurns();
  const inTurns = new TransformStream({
    transform(chunk, stream) {
      stream.enqueue(chunk);
      return giveWay();
    },
  });
  const unpacked = new xz.XzReadableStream(packed.stream()).pipeThrough(inTurns);
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Compiles a module that is inlined in a script, so that nothing has to be fetched from a sandbox or a file. */
export function compileInlined(packed: string): Promise<WebAssembly.Module> {
  return compileXz(new Blob([fromBase64(packed)]));
}
