import xz from "xz-decompress";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export async function compileXz(packed: Blob): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await new Response(new xz.XzReadableStream(packed.stream())).arrayBuffer());
}

/** Compiles a module that is inlined in a script, so that nothing has to be fetched from a sandbox or a file. */
export function compileInlined(packed: string): Promise<WebAssembly.Module> {
  return compileXz(new Blob([fromBase64(packed)]));
}
