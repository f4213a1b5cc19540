import { html, type PropertyValues, type TemplateResult } from "lit";
import { define, Inner } from "./element.js";
import type { Theme } from "./theme.js";

type Source = (width: number, height: number, ratio: number) => Uint8Array;

/** A small picture of fixed size that needs no worker. It is made again only when its `key` changes. */
class Sketch extends Inner {
  static override properties = { key: {}, theme: {} };
  declare key: unknown;
  declare theme: Theme;
  source: Source | undefined;
  size: [width: number, height: number] = [0, 0];
  #bytes: Uint8Array | undefined;
  readonly #canvas = document.createElement("canvas");

  protected override render(): HTMLCanvasElement {
    return this.#canvas;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has("key")) this.#bytes = undefined;
    Object.assign(this.#canvas.style, { width: `${this.size[0]}px`, height: `${this.size[1]}px` });
    // One task each, so that a page of them does not hold up the main picture.
    setTimeout(() => {
      this.#bytes ??= this.source?.(...this.size, devicePixelRatio);
      if (this.#bytes) this.theme.palette.draw(this.#bytes, this.#canvas);
    });
  }
}

define("separatrix-sketch", Sketch);

export function sketch(key: unknown, size: Sketch["size"], theme: Theme, source: Source): TemplateResult {
  return html`<separatrix-sketch aria-hidden="true" .source=${source} .size=${size} .key=${key} .theme=${theme}></separatrix-sketch>`;
}
