// The shipped module.
import * as separatrix from "../../dist/separatrix.js";

await separatrix.init();

export const { readCodedTable, readTable, run } = separatrix;
export const trainer =
  ({ model }) =>
  (x, y) =>
    separatrix.fit(model, x, y);
