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
