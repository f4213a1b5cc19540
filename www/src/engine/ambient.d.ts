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

/** The widget's Chinese catalogue: JSON, deflated, in base64. The build makes it from `crate/locales/zh`. */
declare const WIDGET_CHINESE: string;
