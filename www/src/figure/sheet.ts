import { html, nothing, type TemplateResult } from "lit";
import type { Action, Cell, Sheet } from "../generated/types.js";
import type { Theme } from "./theme.js";

/** Chinese can break between any two characters, which ruins a heading as short as this. */
const SHORT = 6;

/** Lets a name such as `total_phenols` wrap between its words. */
const breakable = (text: string): unknown =>
  text.includes("_") ? text.split(/(?<=_)/).map((word) => html`${word}<wbr />`) : text;

/** `handler` gives what a click on a cell does, if the reader may do it. */
export function sheetTable(
  { caption, rows: [head = [], ...body] }: Sheet,
  theme: Theme,
  handler?: (action: Action) => (() => void) | undefined,
): TemplateResult {
  const isIdle = (cell: Cell | undefined): boolean => !cell?.text || (!!cell.action && !handler?.(cell.action));
  // A column of buttons goes when none of them can be used.
  const isButtons = (column: number): boolean => column > 0 && body.some((row) => row[column]?.action);
  const isShown = head.map((_, column) => !isButtons(column) || !body.every((row) => isIdle(row[column])));
  const shownOf = (row: Cell[]): Cell[] => row.filter((_, column) => isShown[column] ?? true);
  const content = ({ marker, text, action }: Cell): unknown => {
    const shown = typeof marker === "number" ? html`${theme.marker(marker)}${breakable(text)}` : breakable(text);
    const click = action && handler?.(action);
    return action && click
      ? html`<button class="link" title=${action.label} aria-label=${action.label} @click=${click}>${shown}</button>`
      : shown;
  };
  const tint = ({ heat }: Cell): string =>
    heat
      ? `background: color-mix(in srgb, var(${heat > 0 ? "--accent" : "--danger"}) ${Math.abs(heat) * 24}%, var(--paper))`
      : "";
  const cell = (cell: Cell, column: number): TemplateResult =>
    column === 0
      ? html`<th scope="row" .style=${tint(cell)}>${content(cell)}</th>`
      : html`<td .style=${tint(cell)}>${content(cell)}</td>`;
  const heading = (cell: Cell): TemplateResult =>
    cell.text
      ? html`<th scope="col" class=${cell.text.length <= SHORT ? "short" : nothing} aria-sort=${cell.sorted ?? nothing}>${content(cell)}</th>`
      : html`<td></td>`;
  return html`<div class="sheet" tabindex="0"><table>
    ${caption ? html`<caption>${caption}</caption>` : nothing}
    <thead><tr>${shownOf(head).map(heading)}</tr></thead>
    <tbody>${body.map((row) => html`<tr>${shownOf(row).map(cell)}</tr>`)}</tbody>
  </table></div>`;
}
