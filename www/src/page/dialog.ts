import { html, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { inputOf } from "../controls/basic.js";
import { iconButton } from "../controls/icons.js";
import { t } from "../engine/text.js";

let shown: HTMLDialogElement | undefined;

function showModal(element: Element | undefined): void {
  if (element) shown = element as HTMLDialogElement;
  queueMicrotask(() => element?.isConnected && (element as HTMLDialogElement).showModal());
}

/** A modal dialog that is open for as long as it is rendered. */
export function dialog(title: string, close: () => void, body: unknown, size = ""): TemplateResult {
  // Closing it the browser's way gives focus back to whatever opened it.
  return html`<dialog class=${size} aria-label=${title} ${ref(showModal)} @close=${close}>
    <div class="heading"><h2>${title}</h2>${iconButton("close", t("page.close"), () => shown?.close())}</div>
    <div class="stack">${body}</div>
  </dialog>`;
}

export function fileButton(label: unknown, open: (file: File) => void): TemplateResult {
  const change = (event: Event): void => {
    const [file] = inputOf(event).files ?? [];
    if (file) open(file);
    // So that choosing the same file again is noticed.
    inputOf(event).value = "";
  };
  return html`<label class="button">${label}<input type="file" class="unseen" @change=${change} /></label>`;
}
