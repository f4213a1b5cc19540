import type {
  CrossValidation,
  Display,
  ModelSpec,
  OnlineRows,
  Source,
  Split,
  Step,
  Studies,
  Threshold,
} from "../generated/types.js";

export type Label = number | string;
/** A number, a category, or `null` for a missing value. */
export type Value = number | string | null;
/** An array of rows, or all the numbers row after row. */
export type Rows = readonly ArrayLike<Value>[] | { data: Float64Array; columns: number };

export interface Column {
  name: string;
  /** The cells or, beside `categories`, indices into them. NaN is missing too. */
  values: ArrayLike<Value>;
  categories?: string[] | null;
}

/** A column as the engine gives it. */
export interface CodedColumn extends Column {
  values: Float64Array;
  categories: string[] | null;
}

interface Inline {
  title?: string;
  /** Names the classes and fixes their colours, in this order. */
  legend?: { label: Label; name?: string }[];
}

export interface InlineRows extends Inline {
  x: Rows;
  /** Clustering needs no labels. */
  y?: ArrayLike<Value>;
  feature_names?: string[];
}

export interface InlineColumns extends Inline {
  columns: Column[];
  target?: number | string;
}

export interface Experiment extends Studies {
  version: 1;
  data: Source | InlineRows | InlineColumns;
  classes?: Label[];
  features?: (number | string)[];
  /** The feature that a regression predicts. By default, it predicts the label. */
  target?: number | string;
  split?: Split;
  steps?: Step[];
  model: ModelSpec;
  threshold?: Threshold;
  online?: OnlineRows;
  cross_validation?: CrossValidation;
  display?: Display;
}

export function cellsOf({ values, categories }: CodedColumn): Value[] {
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
export function toArray(values: Float64Array, start = 0, length = values.length): number[] {
  const numbers: number[] = new Array(length);
  for (let i = 0; i < length; i++) numbers[i] = values[start + i] as number;
  return numbers;
}
