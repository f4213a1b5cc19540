import type { CodedColumn } from "../engine/types.js";

export interface ReadOptions {
  sheet?: string;
  /** A space means any run of white space. */
  delimiter?: string;
  decimal?: "." | ",";
  header?: boolean;
  encoding?: string;
  /** By column index. */
  kinds?: Record<number, "number" | "text">;
}

export interface TableInfo {
  /** The suggested label column. */
  target: number;
  /** Columns that look like ids or free text. */
  ignored: number[];
  /** Whatever was skipped or assumed. */
  notes: string[];
  sheets: string[];
  /** How the file was read. A setting that its format lacks is `null`. */
  settings: { format: "delimited" | "xlsx" | "arff" | "libsvm" } & {
    [Key in keyof Omit<ReadOptions, "kinds">]-?: ReadOptions[Key] | null;
  };
}

export interface CodedTable extends TableInfo {
  columns: CodedColumn[];
}

/** An ambiguous file's error offers ways to read it. */
export interface ReadError extends Error {
  choices?: { label: string; options: ReadOptions }[];
}
