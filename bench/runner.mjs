// A worker, in Node or in a browser, that times one contender. A peer that takes too long can thus be stopped.
import { measure } from "./measure.mjs";

const CONTENDERS = {
  separatrix: () => import("./contenders/separatrix.mjs"),
  smartcore: () => import("./contenders/rust.mjs"),
  linfa: () => import("./contenders/rust.mjs"),
  "libsvm-js": () => import("./contenders/libsvm.mjs"),
  "ml.js": () => import("./contenders/ml.mjs"),
};

const port = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;
port.onmessage = async ({ data: [name, benchmark] }) => {
  try {
    const result = await measure(await CONTENDERS[name](), name, benchmark, (stage) => port.postMessage({ stage }));
    port.postMessage({ result });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
