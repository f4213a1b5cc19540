import { learn, message, schema as readSchema, translate } from "../generated/full/glue.js";
import type { Schema } from "../generated/types.js";
import type { Language } from "./language.js";
import type { Experiment } from "./types.js";
import { loadEngine } from "./wasm.js";

const plain = new Map<string, string>();
const schemas = new Map<Language, Schema>();
let spoken: Language = "en";
let readChinese: () => Promise<string>;
let chinese: string | undefined;

/** Each entry point says where its Chinese catalogue comes from. English is inside the engine. */
export function carryChinese(read: () => Promise<string>): void {
  readChinese = read;
}

/** Starts the engine, and gives it a language's catalogue. */
export async function loadLanguage(language: Language): Promise<void> {
  const [catalogue] = await Promise.all([language === "zh" && !chinese && readChinese(), loadEngine()]);
  if (!catalogue) return;
  chinese = catalogue;
  learn(catalogue);
}

/** What a worker needs in order to speak a language that has been loaded. */
export const catalogueOf = (language: Language): string | undefined => (language === "zh" ? chinese : undefined);

/** Sets the language of `t` and `schema`. The labs on a page may differ, so each says its own before it renders. */
export function speak(language: Language): void {
  if (language !== spoken) translate(language === "zh");
  spoken = language;
}

export const spokenLanguage = (): Language => spoken;

/** A message from the catalogue. */
export function t(key: string, values?: Record<string, string | number>): string {
  if (values) return message(key, Object.entries(values).flat().map(String));
  if (!plain.has(spoken + key)) plain.set(spoken + key, message(key, []));
  return plain.get(spoken + key) as string;
}

/** A feature's name, as it is shown. Only those of the built-in data sets are translated. */
export function term({ data }: Experiment, name: string): string {
  const found = (data as { name?: string } | undefined)?.name && t(`term.${name}`);
  return found && !found.startsWith("term.") ? found : name;
}

export function schema(): Schema {
  if (!schemas.has(spoken)) schemas.set(spoken, readSchema() as Schema);
  return schemas.get(spoken) as Schema;
}
