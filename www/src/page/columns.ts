import { html, nothing, type TemplateResult } from "lit";
import { dropdown, type Option, type Part } from "../controls/basic.js";
import { cellsOf } from "../engine/arrays.js";
import { t } from "../engine/text.js";
import type { CodedColumn, Column } from "../engine/types.js";
import { sketch } from "../figure/sketch.js";
import type { Surroundings } from "../figure/view.js";
import { profile } from "../generated/full/glue.js";
import { stepLabel, stepsOf } from "../panels/prepare.js";
import type { ReadOptions } from "../reader/types.js";
import { coded, type Importer, isTarget, type Reading } from "./importer.js";

const PAGE = 25;
const HISTOGRAM: [number, number] = [96, 24];
const ENCODINGS = [
  "UTF-8",
  "UTF-16LE",
  "UTF-16BE",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "GBK",
  "Big5",
  "Shift_JIS",
  "EUC-KR",
];

const profiles = new WeakMap<Column, { column: CodedColumn; missing: number; histogram: Uint8Array }>();

function profileOf(given: Column): NonNullable<ReturnType<typeof profiles.get>> {
  if (!profiles.has(given)) {
    const column = coded(given);
    profiles.set(given, { column, ...profile(column.values, !!column.categories, ...HISTOGRAM, devicePixelRatio) });
  }
  return profiles.get(given) as ReturnType<typeof profileOf>;
}

/** How the file was read. Changing a setting reads it again. */
function settings(importer: Importer, { file, options, table }: Reading): TemplateResult {
  const setting = <Key extends Exclude<keyof ReadOptions, "kinds">>(
    key: Key,
    choices: Option<ReadOptions[Key]>[],
  ): Part => {
    const value = table.settings[key] as ReadOptions[Key] | null;
    if (value === null) return nothing;
    const listed: typeof choices = choices.some(([choice]) => choice === value)
      ? choices
      : [[value, String(value)], ...choices];
    const reread = (choice: ReadOptions[Key]): void =>
      void importer.open(file, key === "sheet" ? { sheet: choice as string } : { ...options, [key]: choice });
    return html`<label class="field"><span class="title">${t(`table.${key}`)}</span>${dropdown(t(`table.${key}`), listed, value, reread)}</label>`;
  };
  const named = (names: string[]): Option<string>[] => names.map((name) => [name, name]);
  return html`<div class="read-settings">
      ${setting("sheet", named(table.sheets))}
      ${setting("header", [
        [true, t("table.header_yes")],
        [false, t("table.header_no")],
      ])}
      ${setting("delimiter", [
        [",", t("table.comma")],
        [";", t("table.semicolon")],
        ["\t", t("table.tab")],
        [" ", t("table.spaces")],
        ["|", "|"],
      ])}
      ${setting("decimal", [
        [".", "1.5"],
        [",", "1,5"],
      ])}
      ${setting("encoding", named(ENCODINGS))}
    </div>
    ${table.notes.map((note) => html`<div class="notice" data-kind="note"><p>${note}</p></div>`)}`;
}

/** Each column's kind, missing cells and histogram, and what it is used for. */
export function columnsPreview(
  lab: Surroundings,
  importer: Importer,
  page: number,
  turnTo: (page: number) => void,
): Part {
  const { data, reading } = importer;
  if (!data) return nothing;
  const row = (given: Column, index: number): TemplateResult => {
    const { column, missing, histogram } = profileOf(given);
    const { name } = column;
    const role = isTarget(data, name, index) ? "label" : importer.isLeftOut(data, name) ? "ignored" : "feature";
    const setRole = (role: string): void =>
      importer.use(role === "label" ? { ...data, target: index } : data, (other) =>
        other === name ? role === "feature" : !importer.isLeftOut(data, other),
      );
    const roles = (role === "label" ? ["label"] : ["feature", "label", "ignored"]).map(
      (role): Option<string> => [role, t(`table.${role}`)],
    );
    const kind = column.categories ? "text" : "number";
    const kinds = (["number", "text"] as const).map((kind): Option<typeof kind> => [kind, t(`table.${kind}`)]);
    const setKind = (kind: "number" | "text"): void =>
      void (
        reading &&
        importer.open(reading.file, { ...reading.options, kinds: { ...reading.options.kinds, [index]: kind } })
      );
    const first = cellsOf({ ...column, values: column.values.subarray(0, 3) }).map((cell) => cell ?? "–");
    return html`<tr class=${role}>
      <th scope="row">${name}<div class="help">${first.join(", ")}</div></th>
      <td>${dropdown(t("table.role_of", { name }), roles, role, setRole)}</td>
      <td><fieldset ?disabled=${!reading}>${dropdown(t("table.kind_of", { name }), kinds, kind, setKind)}</fieldset></td>
      <td>${missing}</td>
      <td>${sketch(given, HISTOGRAM, lab.theme, () => histogram)}
        ${column.categories ? html`<div class="help">${t("table.categories", { count: column.categories.length })}</div>` : nothing}</td>
    </tr>`;
  };
  const pages = Array.from(
    { length: Math.ceil(data.columns.length / PAGE) },
    (_, i): Option<number> => [i, `${i * PAGE + 1}–${Math.min(data.columns.length, (i + 1) * PAGE)}`],
  );
  const start = Math.min(page, pages.length - 1) * PAGE;
  const steps = stepsOf(lab.session).map(stepLabel).join(" → ");
  return html`<p>${t("table.shape", { rows: data.columns[0]?.values.length ?? 0, columns: data.columns.length })} ${steps && t("table.steps", { steps })}</p>
    ${reading ? settings(importer, reading) : nothing}
    ${lab.session.scene?.error ? html`<div class="notice" data-kind="error"><p>${lab.session.scene.error.text}</p></div>` : nothing}
    ${pages.length > 1 ? dropdown(t("table.columns"), pages, start / PAGE, turnTo) : nothing}
    <div class="sheet columns" tabindex="0"><table>
      <thead><tr>${["column", "role", "kind", "missing", "values"].map((key) => html`<th scope="col">${t(`table.${key}`)}</th>`)}</tr></thead>
      <tbody>${data.columns.slice(start, start + PAGE).map((column, i) => row(column, start + i))}</tbody>
    </table></div>`;
}
