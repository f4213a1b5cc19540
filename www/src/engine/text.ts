import { message, schema as readSchema } from "../generated/full/glue.js";
import type { Schema } from "../generated/types.js";

const plain = new Map<string, string>();
let declared: Schema | undefined;

/** A message from the catalogue. */
export function t(key: string, values?: Record<string, string | number>): string {
  if (values) return message(key, Object.entries(values).flat().map(String));
  if (!plain.has(key)) plain.set(key, message(key, []));
  return plain.get(key) as string;
}

export function schema(): Schema {
  declared ??= readSchema() as Schema;
  return declared;
}
