import { html, nothing, type TemplateResult } from "lit";
import type { Cell, Sheet } from "../generated/types.js";
import type { Theme } from "./theme.js";

export function sheetTable({ caption, rows: [head = [], ...body] }: Sheet, theme: Theme): TemplateResult {
  const content = ({ marker, text }: Cell): TemplateResult =>
    html`${marker === null ? nothing : theme.marker(marker)}${text}`;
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
    <thead><tr>${head.map((cell) => html`<th scope="col">${content(cell)}</th>`)}</tr></thead>
    <tbody>${body.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}
