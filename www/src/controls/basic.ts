import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export type Option<T> = [value: T, label: string, group?: string];
export type Part = TemplateResult | typeof nothing;

export const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

export function dropdown<T>(
  label: string,
  options: Option<T>[],
  chosen: T,
  choose: (value: T) => void,
): TemplateResult {
  const change = (event: Event): void => choose((options[Number(inputOf(event).value)] as Option<T>)[0]);
  const inGroup = (group: string | undefined): unknown[] =>
    options.map(([value, text, own], i) =>
      own === group ? html`<option value=${i} .selected=${live(value === chosen)}>${text}</option>` : nothing,
    );
  const groups = [...new Set(options.map(([, , group]) => group))];
  return html`<select aria-label=${label} @change=${change}>
    ${groups.map((group) => (group ? html`<optgroup label=${group}>${inGroup(group)}</optgroup>` : inGroup(group)))}
  </select>`;
}

/** A row of buttons, of which one is pressed. */
export function segments<T>(
  label: string,
  options: Option<T>[],
  chosen: T,
  choose: (value: T) => void,
  style = "segments",
): TemplateResult {
  return html`<div class=${style} role="group" aria-label=${label}>
    ${options.map(([value, text]) => html`<button aria-pressed=${value === chosen} @click=${() => choose(value)}>${text}</button>`)}
  </div>`;
}

export function checkbox(
  label: unknown,
  checked: boolean,
  change: (checked: boolean) => void,
  disabled = false,
): TemplateResult {
  return html`<label class="check">
    <input type="checkbox" .checked=${live(checked)} ?disabled=${disabled} @change=${(event: Event) => change(inputOf(event).checked)} />
    <span>${label}</span>
  </label>`;
}

export function fold(title: string, state: string, body: unknown): TemplateResult {
  return html`<details class="fold"><summary><span>${title}</span><span class="state">${state}</span></summary>
    <div class="stack">${body}</div></details>`;
}

/** Toggles an item in a list, keeping the order of `all`. */
export function toggled<T>(all: T[], chosen: T[], item: T, isOn: boolean): T[] {
  return all.filter((other) => (other === item ? isOn : chosen.includes(other)));
}
