// Reads the benchmark's inputs, alike in Node and in a browser.

export async function load(file) {
  const path = `target/bench/${file}`;
  if (!globalThis.process) return (await fetch(`/${path}`)).bytes();
  return new Uint8Array(process.getBuiltinModule("node:fs").readFileSync(path));
}

export const loadNumbers = async (file) => new Float64Array((await load(file)).buffer);

/** An array for each row. */
export const nested = ({ data, columns }) =>
  Array.from({ length: data.length / columns }, (_, i) => Array.from(data.subarray(i * columns, (i + 1) * columns)));

/** A case's Experiment, with its rows. */
export async function loadExperiment({ experiment, columns, files }) {
  return { ...experiment, data: { x: { data: await loadNumbers(files.x), columns }, y: await loadNumbers(files.y) } };
}
