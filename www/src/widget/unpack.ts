import { fromBase64 } from "../engine/base64.js";
import { takingTurns } from "../engine/turns.js";

const SLICE = 4096;

/** Compiles a module that `packer/` has packed. Its first four bytes are its length. */
export async function compilePacked(base64: string): Promise<WebAssembly.Module> {
  const inflated = new Blob([fromBase64(UNPACKER)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { instance } = await WebAssembly.instantiate(await new Response(inflated).arrayBuffer());
  const { put, take } = instance.exports as { put(byte: number): void; take(): number };
  const [packed, giveWay] = [fromBase64(base64), takingTurns()];
  const inTurns = async (count: number, work: (i: number) => void): Promise<void> => {
    for (let start = 0; start < count; start += SLICE) {
      await giveWay();
      for (let i = start; i < Math.min(count, start + SLICE); i++) work(i);
    }
  };
  const bytes = new Uint8Array(new DataView(packed.buffer).getUint32(0));
  await inTurns(packed.length, (i) => put(packed[i] as number));
  await inTurns(bytes.length, (i) => {
    bytes[i] = take();
  });
  return WebAssembly.compile(bytes);
}
