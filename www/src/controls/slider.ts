import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Slider } from "../generated/types.js";
import { inputOf } from "./basic.js";

const IN_A_DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
const BOX_CHARACTERS = 8;
const tidy = (value: number): number => Number(value.toPrecision(12));

/** A comma is a decimal point only where it cannot be a thousands mark. */
export function typedNumber(text: string): number {
  return Number(text.replace("−", "-").replace(/^(-?0?),/, "$1."));
}

const knownStops = new Map<string, number[]>();

/** The round values that a slider stops at, so that each key press changes the number. Every redraw asks for them. */
export function stops(slider: Slider, isWhole: boolean): number[] {
  const key = String([slider.min, slider.max, slider.log, isWhole]);
  if (knownStops.size > 200) knownStops.clear();
  if (!knownStops.has(key)) knownStops.set(key, roundValues(slider, isWhole));
  return knownStops.get(key) as number[];
}

function roundValues({ min, max, log }: Slider, isWhole: boolean): number[] {
  const values: number[] = [];
  if (log) {
    for (let decade = Math.floor(Math.log10(min)); 10 ** decade <= max; decade++) {
      values.push(...IN_A_DECADE.map((digit) => tidy(digit * 10 ** decade)));
    }
  } else {
    const rough = (max - min) / 50 || 1;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = isWhole ? 1 : unit * (rough / unit >= 5 ? 5 : 1);
    const first = Math.ceil(tidy(min / step));
    for (let i = 0; i < 1000 && tidy((first + i) * step) <= max; i++) values.push(tidy((first + i) * step));
  }
  return values.filter((value) => value >= min && value <= max && (!isWhole || Number.isInteger(value)));
}

/** `change` gets each value of a drag as live, and then the last one again as final. */
export function slider(
  label: string,
  values: number[],
  value: unknown,
  change: (value: number, live: boolean) => void,
): TemplateResult {
  const isSet = typeof value === "number";
  const gap = (i: number): number => Math.abs((values[i] as number) - (value as number));
  const nearest = isSet ? values.reduce((best, _, i) => (gap(i) < gap(best) ? i : best), 0) : values.length >> 1;
  const report = (event: Event): void => change(values[inputOf(event).valueAsNumber] as number, event.type === "input");
  return html`<input type="range" class=${isSet ? "" : "unset"} aria-label=${label} aria-valuetext=${String(value)}
    min="0" max=${values.length - 1} .value=${live(String(nearest))} @input=${report} @change=${report} />`;
}

/** Up to four digits: as many as fit in a number box. */
function brief(value: number): string {
  const spellings = [4, 3, 2, 1].flatMap((digits) => {
    const rounded = Number(value.toPrecision(digits));
    return [String(rounded), rounded.toExponential()].map((text) => text.replace("e+", "e"));
  });
  return spellings.find((text) => text.length <= BOX_CHARACTERS) ?? String(value);
}

/** A named slider with a box to type in. An empty box gives `null`, and what is no number is put back. */
export function numberRow(
  label: string,
  [min, max]: [number, number],
  value: number,
  change: (value: number | null, live?: boolean) => void,
  isWhole = false,
): TemplateResult {
  const shown = brief(value);
  const typed = (event: Event): void => {
    const box = inputOf(event);
    const number = typedNumber(box.value);
    if (!box.value.trim()) change(null);
    else if (Number.isFinite(number)) change(number);
    else box.value = shown;
  };
  return html`<div class="row"><span class="title" title=${label}>${label}</span>
    ${slider(label, stops({ min, max, log: false }, isWhole), value, change)}
    <input class="number dial" aria-label=${label} .value=${shown} @change=${typed} /></div>`;
}
