// What the reader has chosen, which every page of the site follows.
import { browserLanguage, type Language, languageOf } from "../engine/language.js";

/** Storage may be blocked. A choice then lasts until the page is closed. */
const fallback = new Map<string, string>();

export function remembered(name: string): string {
  try {
    return fallback.get(name) ?? localStorage.getItem(`separatrix-${name}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`separatrix-${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}

const { style } = document.documentElement;
style.colorScheme = remembered("theme");

/** Switches between light and dark. Choosing the system's own scheme goes back to following it. */
export function switchTheme(): void {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === opposite ? "" : opposite;
  remember("theme", style.colorScheme);
}

export const preferredLanguage = (): Language => languageOf(remembered("language")) ?? browserLanguage();
