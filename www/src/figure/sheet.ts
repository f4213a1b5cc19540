import { html, nothing, type TemplateResult } from "lit";
import type { Action, Cell, Sheet } from "../generated/types.js";
import type { Theme } from "./theme.js";

/** `handler` gives what a click on a cell does, if the reader may do it. */
export function sheetTable(
  { caption, rows: [head = [], ...body] }: Sheet,
  theme: Theme,
  handler?: (action: Action) => (() => void) | undefined,
): TemplateResult {
  const content = ({ marker, text, action }: Cell): TemplateResult => {
    const [shown, click] = [
      html`${typeof marker === "number" ? theme.marker(marker) : nothing}${text}`,
      action && handler?.(action),
    ];
    return action && click
      ? html`<button class="link" title=${action.label} aria-label=${action.label} @click=${click}>${shown}</button>`
      : shown;
  };
  const tint = ({ heat }: Cell): string =>
    heat
      ? `background: color-mix(in srgb, var(${heat > 0 ? "--accent" : "--danger"}) ${Math.abs(heat) * 24}%, transparent)`
      : "";
  const cell = (cell: Cell, column: number): TemplateResult =>
    column === 0
      ? html`<th scope="row" .style=${tint(cell)}>${content(cell)}</th>`
      : html`<td .style=${tint(cell)}>${content(cell)}</td>`;
  return html`<div class="sheet" tabindex="0"><table>
    ${caption ? html`<caption>${caption}</caption>` : nothing}
    <thead><tr>${head.map((cell) => (cell.text ? html`<th scope="col" aria-sort=${cell.sorted ?? nothing}>${content(cell)}</th>` : html`<td></td>`))}</tr></thead>
    <tbody>${body.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}
