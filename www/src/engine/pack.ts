/** A value as JSON, with its bulk numbers beside it in typed arrays. */
export type Packed = [json: string, buffers: Float64Array[]];

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

/** Copies cells into `target`. Returns false at anything that Rust should look at and describe. */
function copyNumbers(cells: ArrayLike<unknown>, target: Float64Array, start: number): boolean {
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (typeof cell === "number" ? Math.abs(cell) > 1e30 : cell !== null) return false;
    target[start + i] = (cell as number | null) ?? Number.NaN;
  }
  return true;
}

function flatten(rows: ArrayLike<unknown>): { data: Float64Array; columns: number } | undefined {
  const columns = isList(rows[0]) ? rows[0].length : 0;
  if (columns === 0 || rows.length * columns > 1e8) return undefined;
  const data = new Float64Array(rows.length * columns);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row) || row.length !== columns || !copyNumbers(row, data, i * columns)) return undefined;
  }
  return { data, columns };
}

export function pack(value: unknown): Packed {
  const buffers: Float64Array[] = [];
  // Rows that are fed online are few, and are read with the rest of the Experiment.
  const online = (value as { online?: unknown } | undefined)?.online;
  const json = JSON.stringify(value ?? null, function (key, item: unknown) {
    if (typeof item === "number" && !Number.isFinite(item)) return { non_finite: String(item) };
    if (!isList(item) || this === online) return item;
    const flat = key === "x" && flatten(item);
    if (flat) return flat;
    if (key === "data" || key === "values" || key === "y") {
      const numbers = item instanceof Float64Array ? item : new Float64Array(item.length);
      if (numbers === item || copyNumbers(item, numbers, 0)) return { buffer: buffers.push(numbers) - 1 };
    }
    return Array.isArray(item) ? item : Array.from(item);
  });
  return [json, buffers];
}
