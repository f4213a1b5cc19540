import { createStore, delMany, get, keys, set } from "idb-keyval";
import { t } from "../engine/text.js";
import { piecesOf, takingTurns } from "../engine/turns.js";
import type { Experiment } from "../engine/types.js";
import { isRecord } from "../state/patch.js";

/** Tables too large for a link wait in this browser's storage. The oldest make room. */
const MOST_TABLES = 5;

const store = createStore("separatrix", "shelf");
const tableKeys = new WeakMap<object, string>();
/** Back and Forward work from here even where storage is blocked. */
const inMemory = new Map<string, Experiment>();

const newKey = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/** A copy of some data in which `change` has replaced each of the lists that hold its bulk numbers. */
async function withNumbers(data: unknown, change: (list: unknown) => Promise<unknown>): Promise<unknown> {
  if (!isRecord(data) || data instanceof Blob) return change(data);
  const copy = { ...data };
  for (const key of ["x", "data", "y", "values"]) if (key in data) copy[key] = await withNumbers(data[key], change);
  if (Array.isArray(data.columns)) {
    const columns: unknown[] = [];
    for (const column of data.columns) columns.push(await withNumbers(column, change));
    copy.columns = columns;
  }
  return copy;
}

/** Storage copies an array in one long task, and a blob in none. */
function toBlobs(data: unknown): Promise<unknown> {
  const giveWay = takingTurns();
  return withNumbers(data, async (list) => {
    if (!(list instanceof Float64Array)) return list;
    const blobs: Blob[] = [];
    for (const piece of piecesOf(list as Float64Array<ArrayBuffer>)) {
      blobs.push(new Blob([piece]));
      await giveWay();
    }
    return new Blob(blobs);
  });
}

const fromBlobs = (data: unknown): Promise<unknown> =>
  withNumbers(data, async (list) => (list instanceof Blob ? new Float64Array(await list.arrayBuffer()) : list));

/** Returns the key to find it by, and whether that will outlast the page. A table is stored once, however many states use it. */
export async function keep(experiment: Experiment): Promise<[key: string, isStored: boolean]> {
  const { data, ...rest } = experiment;
  const known = tableKeys.get(data);
  const table = known ?? newKey();
  const key = `${table}.${newKey()}`;
  tableKeys.set(data, table);
  inMemory.set(key, experiment);
  try {
    if (!known) {
      const all = await keys<string>(store);
      const old = all.filter((other) => !other.includes(".")).slice(0, 1 - MOST_TABLES);
      const isOld = (other: string): boolean => old.includes(other.split(".")[0] as string);
      for (const other of all.filter(isOld)) inMemory.delete(other);
      await delMany(all.filter(isOld), store);
      await set(table, await toBlobs(data), store);
    }
    await set(key, rest, store);
    return [key, true];
  } catch {
    tableKeys.delete(data);
    return [key, false];
  }
}

export async function recall(key: string): Promise<Experiment> {
  const remembered = inMemory.get(key);
  if (remembered) return remembered;
  const table = key.split(".")[0] as string;
  const [data, rest] = await Promise.all([get(table, store).then(fromBlobs), get(key, store)]).catch(() => []);
  if (!data || !rest) throw new Error(t("page.local_link"));
  tableKeys.set(data, table);
  return { ...rest, data };
}
