import { pack } from "../engine/pack.js";
import { catalogueOf, spokenLanguage, t } from "../engine/text.js";
import type { Column, Experiment } from "../engine/types.js";
import { download } from "../figure/element.js";
import type { CodedTable, ReadOptions } from "../reader/types.js";
import type { Job } from "../reader/worker.js";

/** Each job gets a worker of its own, so a large file's memory is given back afterwards. */
function inWorker<Result>(job: Job, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const worker = new Worker("reader-worker.js", { type: "module" });
    const finish = (settle: () => void): void => {
      worker.terminate();
      settle();
    };
    worker.onmessage = ({ data: { result, error } }) =>
      finish(() => (error ? reject(Object.assign(new Error(), error)) : resolve(result)));
    worker.onerror = () => finish(() => reject(new Error(t("table.not_loaded"))));
    signal?.addEventListener("abort", () => finish(() => reject(signal.reason)));
    worker.postMessage(job);
  });
}

export function readFile(file: File, options: ReadOptions, signal?: AbortSignal): Promise<CodedTable> {
  return inWorker({ file, name: file.name, options, catalogue: catalogueOf(spokenLanguage()) }, signal);
}

export async function saveCsv(name: string, columns: Column[]): Promise<void> {
  download(name, await inWorker<Uint8Array<ArrayBuffer>>({ columns: pack(columns) }), "text/csv");
}

export function pythonScript(experiment: Experiment, signal?: AbortSignal): Promise<string> {
  return inWorker({ scriptOf: pack(experiment) }, signal);
}

/** The `data.csv` that the script reads. Nothing, if the script holds or loads its own data. */
export function pythonData(experiment: Experiment, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer> | undefined> {
  return inWorker({ dataOf: pack(experiment) }, signal);
}
