// libsvm-js, in its wasm build.
export { nested as prepare } from "../load.mjs";

// In Node it would fetch its wasm from a file path, if it could.
if (globalThis.process) globalThis.fetch = undefined;
const SVM = await (await import("libsvm-js")).default;

export function trainer({ model, gamma }) {
  if (model.type !== "SVC") return undefined;
  const kernel = model.kernel === "poly" ? SVM.KERNEL_TYPES.POLYNOMIAL : SVM.KERNEL_TYPES.RBF;
  return (x, y) => {
    const svm = new SVM({ kernel, gamma, coef0: model.coef0 ?? 0, cost: 1, quiet: true });
    svm.train(x, y);
    return svm;
  };
}
