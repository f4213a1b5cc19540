// Keeps a worker for each contender, and stops one that overruns. It runs alike in Node and in a browser.

/** For a fit that is not being timed. */
const SETUP_MS = 3000;

const workers = new Map();

function startWorker() {
  if (!globalThis.process) return new Worker("/target/bench/runner.js", { type: "module" });
  const worker = new (process.getBuiltinModule("node:worker_threads").Worker)("./bench/runner.mjs");
  return worker.on("message", (data) => worker.onmessage({ data }));
}

/** What `measure` returns; or `{ over }` if its first run outlasts `limit`, `{ isUnfitted }`, or `{ error }`. */
export function contest(name, benchmark, limit) {
  if (!workers.has(name)) workers.set(name, startWorker());
  const worker = workers.get(name);
  return new Promise((resolve) => {
    const stop = (result) => {
      workers.delete(name);
      worker.terminate();
      resolve(result);
    };
    let timer = limit && setTimeout(stop, SETUP_MS, { isUnfitted: true });
    worker.onmessage = ({ data: { stage, result, error } }) => {
      clearTimeout(timer);
      if (error) stop({ error });
      else if (!stage) resolve(result);
      else if (stage === "started") timer = limit && setTimeout(stop, limit, { over: limit });
    };
    worker.postMessage([name, benchmark]);
  });
}

export function dismiss() {
  for (const worker of workers.values()) worker.terminate();
  workers.clear();
}
