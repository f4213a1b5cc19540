import { html, nothing, type TemplateResult } from "lit";
import { t } from "../engine/text.js";

/** A link in the header. One with `open` stays within this page. */
export interface Place {
  key: string;
  href: string;
  isCurrent?: boolean;
  open?(): void;
}

export const COMPARE_ADDRESS = "index.html#compare";

export const COURSE_PLACES: Place[] = [
  { key: "nav.lessons", href: "lessons/index.html" },
  { key: "nav.gallery", href: "gallery.html" },
];

function link({ key, href, isCurrent, open }: Place): TemplateResult {
  const click = (event: MouseEvent): void => {
    if (!open || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open();
  };
  return html`<a href=${href} aria-current=${isCurrent ? "page" : nothing} @click=${click}>${t(key)}</a>`;
}

export function masthead(places: Place[], tools: unknown): TemplateResult {
  return html`<header class="masthead">
    <h1 class="brand"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="M3 21C14 21 10 3 21 3" /><circle cx="6" cy="8" r="2.6" /><rect x="15.5" y="13.5" width="5" height="5" /></svg><span>Separatrix</span></h1>
    <nav aria-label=${t("nav.site")}>${places.map(link)}</nav>
    <div class="tools">${tools}</div>
  </header>`;
}
