import type { CodedColumn, InlineColumns } from "../engine/types.js";
import { neededSteps } from "../generated/full/glue.js";
import type { Step } from "../generated/types.js";
import type { CodedTable, ReadError, ReadOptions } from "../reader/types.js";
import { chooseData, placeFor, SPLIT } from "../state/choices.js";
import { fromProject } from "../state/link.js";
import type { Session } from "../state/session.js";
import { readFile } from "./files.js";

/** Beyond this many rows, only linear models follow a slider. */
const MANY_ROWS = 5000;
const FEW_ROWS = 20;

export interface Reading {
  file: File;
  options: ReadOptions;
  table: CodedTable;
}

/** Brings files into the session. Nothing changes unless the whole file has been read. */
export class Importer {
  /** Why the latest file could not be opened, and how to try it again. */
  failure: { error: ReadError; retry(options: ReadOptions): void } | undefined;
  /** Present while a file is being read. */
  cancel: (() => void) | undefined;
  readonly #session: Session;
  readonly #readings = new WeakMap<object, Reading>();

  constructor(session: Session) {
    this.#session = session;
  }

  get data(): InlineColumns | undefined {
    const { data } = this.#session.experiment;
    return "columns" in data && Array.isArray(data.columns) ? data : undefined;
  }

  /** How the present table was read, unless it came from a link. */
  get reading(): Reading | undefined {
    return this.data && this.#readings.get(this.data.columns);
  }

  open(file: File, options: ReadOptions = {}): Promise<void> {
    if (/\.json$/i.test(file.name)) return this.attempt(async () => this.#session.set(await fromProject(file)));
    return this.read(file, options, (table, options) => {
      const before =
        this.reading?.file === file && this.reading.table.settings.sheet === table.settings.sheet
          ? this.data
          : undefined;
      const isSameShape = before?.columns.length === table.columns.length;
      this.#readings.set(table.columns, { file, options, table });
      const data = { title: file.name, columns: table.columns, target: isSameShape ? before.target : table.target };
      this.use(
        data,
        (name, index) => !table.ignored.includes(index) && (!isSameShape || !this.isLeftOut(before, name)),
        !before,
      );
    });
  }

  read(file: File, options: ReadOptions, use: (table: CodedTable, options: ReadOptions) => unknown): Promise<void> {
    return this.attempt(
      async (signal) => use(await readFile(file, options, signal), options),
      (options) => this.read(file, options, use),
    );
  }

  /** After a change of language, reads the file again for its notes alone. */
  async reword(): Promise<void> {
    const { reading } = this;
    if (!reading?.table.notes.length) return;
    // A file that has since been moved keeps the notes that it has.
    reading.table.notes = (await readFile(reading.file, reading.options).catch(() => reading.table)).notes;
    this.#session.notify();
  }

  /** Runs work whose failure is shown in a dialog. */
  async attempt(
    work: (signal: AbortSignal) => Promise<unknown>,
    retry: (options: ReadOptions) => void = () => {},
  ): Promise<void> {
    this.cancel?.();
    const control = new AbortController();
    const cancel = (): void => control.abort();
    [this.cancel, this.failure] = [cancel, undefined];
    this.#session.notify();
    try {
      await work(control.signal);
    } catch (error) {
      if (!control.signal.aborted) this.failure = { error: error as ReadError, retry };
    }
    if (this.cancel === cancel) this.cancel = undefined;
    this.#session.notify();
  }

  isLeftOut(data: InlineColumns, name: string): boolean {
    const { features } = this.#session.experiment;
    const others = data.columns.filter((column, index) => !isTarget(data, column.name, index));
    const index = others.findIndex((column) => column.name === name);
    return index >= 0 && !!features && !features.includes(name) && !features.includes(index);
  }

  /** Trains on a table's wanted columns. The same table keeps its steps, and gains any that it has come to need. */
  use(data: InlineColumns, isWanted: (name: string, index: number) => boolean, isNew = false): void {
    const { model, split, steps: own = [] } = this.#session.experiment;
    const used = featuresOf(data, isWanted);
    const features = used.map(({ name }) => name);
    const before = isNew ? undefined : this.data;
    const known = before ? needs(featuresOf(before, (name) => !this.isLeftOut(before, name))) : [];
    let steps = before ? own : [];
    for (const type of needs(used)) {
      if (!known.includes(type) && !steps.some((step) => step.type === type))
        steps = steps.toSpliced(placeFor(steps, type), 0, { type } as Step);
    }
    const rows = used[0]?.values.length ?? 0;
    chooseData(this.#session, {
      data,
      features,
      steps,
      model: isNew && (rows > MANY_ROWS || rows < FEW_ROWS) ? { type: "LogisticRegression" } : model,
      split: isNew ? (rows < FEW_ROWS ? undefined : SPLIT) : split,
    });
  }
}

/** The wanted columns other than the label, or all of those if none is wanted. */
function featuresOf(data: InlineColumns, isWanted: (name: string, index: number) => boolean): CodedColumn[] {
  const others = data.columns.filter(({ name }, index) => !isTarget(data, name, index));
  const wanted = data.columns.filter((column, index) => others.includes(column) && isWanted(column.name, index));
  return (wanted.length ? wanted : others).map(coded);
}

function needs(columns: CodedColumn[]): string[] {
  return neededSteps(
    columns.some(({ values }) => values.includes(Number.NaN)),
    columns.some(({ categories }) => categories),
  );
}

export function isTarget({ target }: InlineColumns, name: string, index: number): boolean {
  return target === index || target === name;
}

/** A column from a link or a project file has plain arrays. */
export function coded(column: InlineColumns["columns"][number]): CodedColumn {
  if (column.values instanceof Float64Array) return column as CodedColumn;
  const cells = Array.from(column.values);
  const spelled = [...new Set(cells.filter((cell) => typeof cell === "string"))];
  const codes = new Map(spelled.map((text, code) => [text, code]));
  const values = Float64Array.from(cells, (cell) =>
    typeof cell === "string" ? (codes.get(cell) as number) : (cell ?? Number.NaN),
  );
  return { name: column.name, values, categories: column.categories ?? (spelled.length ? spelled : null) };
}
