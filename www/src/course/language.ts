import { LANGUAGES, otherThan } from "../engine/language.js";
import { preferredLanguage, remember } from "../page/preferences.js";

/** The style sheet hides whatever is not in the root's language. */
function show(): void {
  const language = preferredLanguage();
  const [{ tag }, other] = [LANGUAGES[language], LANGUAGES[otherThan(language)]];
  document.documentElement.lang = tag;
  document.title = document.querySelector("title")?.dataset[language] ?? document.title;
  for (const lab of document.querySelectorAll<HTMLElement>("separatrix-lab")) lab.lang = tag;
  const button = document.querySelector("[data-switch=language]");
  if (button) Object.assign(button, { lang: other.tag, textContent: other.name });
}

export function followLanguage(): void {
  show();
  // Parsing is done before deferred scripts run, so a widget never starts in the wrong language.
  document.addEventListener("readystatechange", show, { once: true });
  addEventListener("pageshow", show);
  addEventListener("click", ({ target }) => {
    if (!(target as Element).matches("[data-switch=language]")) return;
    remember("language", otherThan(preferredLanguage()));
    show();
  });
}
