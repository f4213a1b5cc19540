import type { CodedColumn, Value } from "./types.js";

export function cellsOf({ values, categories }: Omit<CodedColumn, "name">): Value[] {
  // An array's first item decides how it is stored. Each loop keeps to one way, and numbers stay unboxed.
  if (!categories) {
    const numbers = [0.5];
    numbers.length = values.length;
    let i = 0;
    for (; i < values.length && !Number.isNaN(values[i]); i++) numbers[i] = values[i] as number;
    if (i === values.length) return numbers;
  }
  // Text that has been a property's name counts as long-lived, so the collector need not track each cell that holds it.
  const words = categories?.map((text, code) => (code < 1000 ? Object.keys({ [text]: 0 })[0] : text));
  const cells: Value[] = [null];
  cells.length = values.length;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] as number;
    cells[i] = Number.isNaN(value) ? null : (words?.[value | 0] ?? value);
  }
  return cells;
}

/** A loop that sees only numbers keeps them unboxed, which is many times faster than `Array.from`. */
export function toArray(values: Float64Array): number[] {
  const numbers: number[] = new Array(values.length);
  for (let i = 0; i < values.length; i++) numbers[i] = values[i] as number;
  return numbers;
}

export function inRows(values: Float64Array, width: number): number[][] {
  const rows: number[][] = new Array(values.length / width);
  for (let i = 0; i < rows.length; i++) {
    const row: number[] = new Array(width);
    for (let j = 0; j < width; j++) row[j] = values[i * width + j] as number;
    rows[i] = row;
  }
  return rows;
}
