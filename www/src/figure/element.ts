import { LitElement } from "lit";

/** A second copy of the script on one page must not throw. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}

/** An element that lives inside a lab's shadow root and shares its styles. */
export class Inner extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

export function download(name: string, content: BlobPart, type: string): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([content], { type })),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
