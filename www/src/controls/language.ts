import { html, type TemplateResult } from "lit";
import { LANGUAGES, type Language, otherThan } from "../engine/language.js";

/** Names the other language in that language, for those who cannot read this one. */
export function languageSwitch(present: Language, choose: (language: Language) => void): TemplateResult {
  const other = otherThan(present);
  return html`<button class="quiet language" lang=${LANGUAGES[other].tag} @click=${() => choose(other)}>${LANGUAGES[other].name}</button>`;
}
