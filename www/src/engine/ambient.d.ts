/** A compressed WebAssembly module, in base64. */
declare module "*.wasm.xz" {
  const packed: string;
  export default packed;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The bundled `engine/worker.ts`, which the build puts at the top of every script that uses the pool. */
declare function runWorker(): void;

/** The widget's engine, with its Chinese catalogue as a section named `zh`, packed and in base64. */
declare const PACKED_ENGINE: string;

/** The module that unpacks it, deflated and in base64. */
declare const UNPACKER: string;
