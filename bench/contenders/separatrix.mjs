// The shipped module.
import * as separatrix from "../../dist/separatrix.js";

await separatrix.init();

export const { readTable, run } = separatrix;
export const trainer =
  ({ model }) =>
  (x, y) =>
    separatrix.fit(model, x, y);
