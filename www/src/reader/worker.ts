import type { Packed } from "../engine/pack.js";
import { pythonData, pythonScript, read, translate, write } from "./index.js";
import type { ReadError, ReadOptions } from "./types.js";

export type Job =
  | { file: Blob; name: string; options: ReadOptions; catalogue: string | undefined }
  | { columns: Packed }
  | { scriptOf: Packed }
  | { dataOf: Packed };

/** One byte over the reader's limit is enough for it to refuse a file. */
const MOST_BYTES = 100_000_001;

self.onmessage = async ({ data: job }: MessageEvent<Job>) => {
  try {
    if ("columns" in job) return self.postMessage({ result: await write(job.columns) });
    if ("scriptOf" in job) return self.postMessage({ result: await pythonScript(job.scriptOf) });
    if ("dataOf" in job) return self.postMessage({ result: await pythonData(job.dataOf) });
    if (job.catalogue) await translate(job.catalogue);
    const bytes = await job.file.slice(0, MOST_BYTES).arrayBuffer();
    const table = await read(bytes, job.name, job.options, (values) => values.slice());
    self.postMessage({ result: table }, { transfer: table.columns.map((column) => column.values.buffer) });
  } catch (error) {
    const { message, choices } = error as ReadError;
    self.postMessage({ error: { message, choices } });
  }
};
