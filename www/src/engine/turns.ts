/** The page's thread may be held this long, which is well within a frame. */
const TURN_MS = 8;

/** Returns a function to await between the pieces of some long work. Now and then, it lets other tasks run. */
export function takingTurns(): () => Promise<void> {
  let start = performance.now();
  return async () => {
    if (performance.now() - start < TURN_MS) return;
    // A timer would wait a second in a background tab.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    start = performance.now();
  };
}

/** Views of some numbers, each small enough to copy within a turn. There is always at least one. */
export function piecesOf<Numbers extends Float64Array>(numbers: Numbers): Numbers[] {
  const size = 1 << 16;
  const piece = (_: unknown, i: number) => numbers.subarray(i * size, (i + 1) * size) as Numbers;
  return Array.from({ length: Math.ceil(numbers.length / size) || 1 }, piece);
}
