import { html, type TemplateResult } from "lit";
import { Palette } from "../generated/full/glue.js";

const CUSTOM_COLOURS = ["background", "text", "accent", ...Array.from({ length: 15 }, (_, style) => `class-${style}`)];

let probe: OffscreenCanvasRenderingContext2D | null | undefined;

/** Any CSS colour as 0xRRGGBB, or -1 for none. */
export function toRgb(colour: string): number {
  if (!colour) return -1;
  probe ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!probe) return -1;
  probe.reset();
  probe.fillStyle = colour;
  probe.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = probe.getImageData(0, 0, 1, 1).data;
  return (red << 16) | (green << 8) | blue;
}

/** The colours that figures are drawn in. */
export class Theme {
  readonly palette: Palette;
  readonly isDark: boolean;
  readonly #key: string;
  readonly #markers: { colour: string; points: string }[] = [];

  private constructor(isDark: boolean, colours: string[]) {
    this.isDark = isDark;
    this.#key = `${isDark}${colours}`;
    this.palette = new Palette(isDark, Int32Array.from(colours, toRgb));
  }

  /** Reads an element's `--separatrix-*` properties. Returns `previous` if nothing has changed. */
  static of(element: Element, isDark: boolean, previous?: Theme): Theme {
    const style = getComputedStyle(element);
    const colours = CUSTOM_COLOURS.map((name) => style.getPropertyValue(`--separatrix-${name}`).trim());
    return previous && previous.#key === `${isDark}${colours}` ? previous : new Theme(isDark, colours);
  }

  marker(style: number): TemplateResult {
    this.#markers[style] ??= this.palette.marker(style) as { colour: string; points: string };
    const { colour, points } = this.#markers[style];
    return html`<svg class="marker" viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true"><polygon points=${points} fill=${colour} /></svg>`;
  }
}
