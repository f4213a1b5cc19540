import { createStore, delMany, get, keys, set } from "idb-keyval";
import { t } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";

/** Tables too large for a link wait in this browser's storage. The oldest make room. */
const MOST_TABLES = 5;

const store = createStore("separatrix", "shelf");
const tableKeys = new WeakMap<object, string>();
/** Back and Forward work from here even where storage is blocked. */
const inMemory = new Map<string, Experiment>();

const newKey = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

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
      await set(table, data, store);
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
  const [data, rest] = await Promise.all([get(table, store), get(key, store)]).catch(() => []);
  if (!data || !rest) throw new Error(t("page.local_link"));
  tableKeys.set(data, table);
  return { ...rest, data };
}
