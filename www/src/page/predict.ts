import { html, nothing, type TemplateResult } from "lit";
import { inputOf, type Part } from "../controls/basic.js";
import { icon } from "../controls/icons.js";
import { cellsOf } from "../engine/arrays.js";
import { t, term } from "../engine/text.js";
import type { CodedColumn, Column, Value } from "../engine/types.js";
import { sheetTable } from "../figure/sheet.js";
import type { Surroundings } from "../figure/view.js";
import type { Cell, Feature, Sheet } from "../generated/types.js";
import type { Session } from "../state/session.js";
import { fileButton } from "./dialog.js";
import { saveCsv } from "./files.js";
import type { Importer } from "./importer.js";

const MOST_TYPED = 60;
const SHOWN_ROWS = 8;

interface Answer {
  columns: CodedColumn[];
  notes: string[];
}

/** Text that is not a number goes to the engine as it is, and the engine says so. */
const typedValue = ({ categories }: Feature, text: string): Value =>
  text === "" ? null : !categories && Number.isFinite(Number(text)) ? Number(text) : text;

/** Predicts a typed row or a file of rows, and follows the model as it changes. */
export class Predictor {
  readonly #session: Session;
  readonly #importer: Importer;
  readonly #typed = new Map<string, string>();
  #file: { name: string; columns: CodedColumn[] } | undefined;
  #answer: Answer | Error | undefined;
  #data: unknown;
  #asked = 0;

  constructor(session: Session, importer: Importer) {
    this.#session = session;
    this.#importer = importer;
    session.listen({ drawn: () => this.#predict(), failed: () => this.#predict() });
  }

  get #features(): Feature[] {
    return this.#session.scene?.inputs[0] ?? [];
  }

  #cell({ name }: Feature, index: number): string {
    return this.#typed.get(name) ?? String(this.#session.scene?.example[index] ?? "");
  }

  async #predict(): Promise<void> {
    if (this.#data !== this.#session.experiment.data) {
      this.#data = this.#session.experiment.data;
      this.#file = undefined;
      this.#typed.clear();
    }
    if (this.#session.display.panel !== "predict") return;
    const typed = this.#features.map(
      (feature, i): Column => ({ name: feature.name, values: [typedValue(feature, this.#cell(feature, i).trim())] }),
    );
    const asked = ++this.#asked;
    const answer = await this.#session
      .ask<Answer>({ ask: "predict", columns: this.#file?.columns ?? typed })
      .catch((error: Error) => error);
    if (asked !== this.#asked) return;
    this.#answer = answer;
    this.#session.notify();
  }

  #use(file: { name: string; columns: CodedColumn[] } | undefined): void {
    this.#file = file;
    this.#answer = undefined;
    this.#predict();
  }

  #field(feature: Feature, index: number): TemplateResult {
    const type = (event: Event): void => {
      this.#typed.set(feature.name, inputOf(event).value);
      this.#predict();
    };
    return html`<label class="row"><span class="title">${term(this.#session.experiment, feature.name)}</span>
      <input class="number wide" list=${feature.categories ? `categories-${index}` : nothing} .value=${this.#cell(feature, index)} @input=${type} />
      <datalist id="categories-${index}">${feature.categories?.map((category) => html`<option value=${category}></option>`)}</datalist></label>`;
  }

  #result({ theme }: Surroundings): Part {
    const answer = this.#answer;
    if (!answer) return nothing;
    if (answer instanceof Error) return html`<div class="notice" data-kind="error"><p>${answer.message}</p></div>`;
    const classes = this.#session.scene?.classes ?? [];
    const cell = (value: unknown, column: number): Cell => ({
      text: column > 0 && typeof value === "number" ? value.toFixed(3) : String(value ?? "–"),
      marker: column === 0 ? (classes.find(({ name }) => name === String(value))?.style ?? null) : null,
      heat: 0,
      action: null,
      sorted: null,
    });
    const shown = answer.columns.map((column) => cellsOf({ ...column, values: column.values.subarray(0, SHOWN_ROWS) }));
    const body = (shown[0] ?? []).map((_, row) => shown.map((cells, column) => cell(cells[row], column)));
    const rows = [answer.columns.map(({ name }) => cell(name, 1)), ...body];
    const count = answer.columns[0]?.values.length ?? 0;
    const sheet: Sheet = this.#file
      ? {
          caption: t(count > SHOWN_ROWS ? "predict.some" : "predict.file", {
            name: this.#file.name,
            shown: SHOWN_ROWS,
            count,
          }),
          rows: rows.map((cells, row) => [cell(row ? String(row) : t("predict.row"), 1), ...cells]),
        }
      : { caption: "", rows };
    return html`<div class="prediction" aria-live="polite">${sheetTable(sheet, theme)}${answer.notes.map((note) => html`<p class="help">${note}</p>`)}</div>`;
  }

  render(lab: Surroundings): TemplateResult {
    const [session, importer, file, answer] = [this.#session, this.#importer, this.#file, this.#answer];
    const open = (file: File): void =>
      void importer.read(file, {}, ({ columns }) => this.#use({ name: file.name, columns }));
    const savePredictions = (): void =>
      void importer.attempt(() =>
        saveCsv("predictions.csv", [...(file?.columns ?? []), ...(answer as Answer).columns]),
      );
    const savePrepared = (): void =>
      void importer.attempt(async () =>
        saveCsv("prepared.csv", (await session.ask<Answer>({ ask: "prepared" })).columns),
      );
    return html`<div class="stack">
      ${this.#result(lab)}
      ${file ? nothing : html`<div class="typed">${this.#features.slice(0, MOST_TYPED).map((feature, i) => this.#field(feature, i))}</div>`}
      <div class="chips">
        ${fileButton(html`${icon("open")}${t("predict.open")}`, open)}
        ${
          file
            ? html`<button ?disabled=${!answer || answer instanceof Error} @click=${savePredictions}>${icon("save")}${t("predict.save")}</button>
              <button @click=${() => this.#use(undefined)}>${t("predict.type")}</button>`
            : nothing
        }
        <button @click=${savePrepared}>${icon("save")}${t("predict.save_prepared")}</button>
      </div>
      ${
        session.experiment.split
          ? html`<div class="field"><button @click=${() => session.patch({ split: null })}>${t("predict.refit")}</button><p class="help">${t("predict.refit_help")}</p></div>`
          : nothing
      }
    </div>`;
  }
}
