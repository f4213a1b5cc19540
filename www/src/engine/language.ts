/** Each language's tag, and its name in itself. */
export const LANGUAGES = {
  en: { tag: "en", name: "English" },
  zh: { tag: "zh-Hans", name: "中文" },
} as const;

export type Language = keyof typeof LANGUAGES;

/** The language for a tag such as `zh-CN`, if there is one. */
export function languageOf(tag: string | null | undefined): Language | undefined {
  const code = tag?.toLowerCase().split(/[-_]/)[0] ?? "";
  return Object.hasOwn(LANGUAGES, code) ? (code as Language) : undefined;
}

export const browserLanguage = (): Language => navigator.languages.map(languageOf).find(Boolean) ?? "en";

/** Where a switch leads. */
export const otherThan = (language: Language): Language => (language === "en" ? "zh" : "en");
