import type { CodedColumn, Value } from "./types.js";

/** In an array that also holds `null`, every number is an object. Equal short numbers can at least share one. */
export class SharedNumbers {
  #keys = new Float64Array(0);
  #numbers: Value[] = [];

  /** The values, with `null` for NaN. */
  cellsOf(values: Float64Array): Value[] {
    if (this.#keys.length === 0) {
      this.#keys = new Float64Array(2 ** Math.min(17, Math.ceil(Math.log2(values.length)))).fill(Number.NaN);
      this.#numbers = nulls(this.#keys.length);
    }
    const [keys, numbers, cells] = [this.#keys, this.#numbers, nulls(values.length)];
    for (let i = 0; i < values.length; i++) {
      const value = values[i] as number;
      const digits = Math.floor(value * 1e4 + 0.5);
      const slot = digits & (keys.length - 1);
      if (digits / 1e4 !== value) {
        if (!Number.isNaN(value)) cells[i] = value;
        continue;
      }
      if (keys[slot] !== value || value === 0) numbers[slot] = keys[slot] = value;
      cells[i] = numbers[slot] as number;
    }
    return cells;
  }
}

const nulls = (length: number): Value[] => new Array(length).fill(null);

export function cellsOf({ values, categories }: Omit<CodedColumn, "name">, shared = new SharedNumbers()): Value[] {
  if (!categories) return values.includes(Number.NaN) ? shared.cellsOf(values) : toArray(values);
  // Text that has been a property's name counts as long-lived, so the collector need not track each cell that holds it.
  const words = categories.map((text, code) => (code < 1000 ? Object.keys({ [text]: 0 })[0] : text));
  const cells = nulls(values.length);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) cells[i] = words[(values[i] as number) | 0] as string;
  }
  return cells;
}

/** A loop that sees only numbers keeps them unboxed, which is many times faster than `Array.from`. */
export function toArray(values: Float64Array): number[] {
  // An array's first item decides how it is stored.
  const numbers = [0.5];
  numbers.length = values.length;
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
