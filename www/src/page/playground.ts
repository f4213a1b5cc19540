import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import type { Part } from "../controls/basic.js";
import { icon, iconButton } from "../controls/icons.js";
import { languageSwitch } from "../controls/language.js";
import { modelControls } from "../controls/params.js";
import { LANGUAGES, type Language } from "../engine/language.js";
import { t } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import type { Surroundings } from "../figure/view.js";
import type { ModelSpec } from "../generated/types.js";
import { dataTiles, featureFold, sourceFold, splitFold, targetPicker } from "../panels/data.js";
import { stepList } from "../panels/prepare.js";
import { STUDIES } from "../panels/views.js";
import { FIRST_EXPERIMENT, setModel } from "../state/choices.js";
import header from "../styles/masthead.css";
import styles from "../styles/page.css";
import study from "../styles/study.css";
import { LabBase } from "../widget/base.js";
import { Address } from "./address.js";
import { columnsPreview } from "./columns.js";
import { dialog, fileButton } from "./dialog.js";
import { acceptFiles } from "./dropping.js";
import { Importer } from "./importer.js";
import { COMPARE_ADDRESS, COURSE_PLACES, masthead, type Place } from "./masthead.js";
import { Predictor } from "./predict.js";
import { preferredLanguage, remember, switchTheme } from "./preferences.js";
import { Share } from "./share.js";
import { type Desk, results, stage, studyStage } from "./stage.js";

/** The whole page, built from the widget's parts. */
export class Playground extends LabBase {
  static override styles = [...LabBase.styles, unsafeCSS(header), unsafeCSS(styles), unsafeCSS(study)];
  static override properties = { columnPage: { state: true }, isDropping: { state: true }, share: { state: true } };

  /** Which page of the table's columns is open, if any is. */
  declare columnPage: number | undefined;
  declare isDropping: boolean;
  declare share: Share | undefined;
  readonly #importer = new Importer(this.session);
  readonly #predictor = new Predictor(this.session, this.#importer);
  readonly #address = new Address(this.session, (error) => this.#importer.attempt(() => Promise.reject(error)));

  constructor() {
    super(FIRST_EXPERIMENT);
    acceptFiles(
      (file) => this.#importer.open(file),
      (isOver) => (this.isDropping = isOver),
    );
    addEventListener("message", (event) => this.share?.onMessage(event));
    const opened = location.hash ? this.ready().then(() => this.#address.read()) : Promise.resolve();
    opened.finally(() => this.start());
  }

  get experiment(): Experiment {
    return this.session.experiment;
  }

  set experiment(experiment: Experiment) {
    this.session.set(experiment);
  }

  protected allows(): boolean {
    return true;
  }

  protected wantedLanguage(): Language {
    return preferredLanguage();
  }

  async #switchLanguage(language: Language): Promise<void> {
    remember("language", language);
    await this.start();
    if (this.session.language === language) this.#importer.reword();
    else this.#importer.attempt(() => Promise.reject(new Error(t("page.not_loaded"))));
  }

  protected override updated(): void {
    const { tag } = LANGUAGES[this.session.language];
    // Even the same value would restyle every element.
    if (document.documentElement.lang !== tag) document.documentElement.lang = tag;
  }

  get #isStudying(): boolean {
    return STUDIES.includes(this.session.display.view ?? "");
  }

  #header(): TemplateResult {
    const mode = (key: string, href: string, view: string, isCurrent: boolean): Place => ({
      key,
      href,
      isCurrent,
      open: () => isCurrent || this.session.patch({ display: { view } }),
    });
    const places = [
      mode("nav.playground", "index.html", "surface", !this.#isStudying),
      mode("nav.compare", COMPARE_ADDRESS, "compare", this.#isStudying),
      ...COURSE_PLACES,
    ];
    return masthead(
      places,
      html`
      ${iconButton("undo", t("page.undo"), () => this.undo.go(-1), { disabled: !this.undo.can(-1) })}
      ${iconButton("redo", t("page.redo"), () => this.undo.go(1), { disabled: !this.undo.can(1) })}
      ${iconButton("reset", t("page.reset"), () => this.session.set(FIRST_EXPERIMENT))}
      ${languageSwitch(this.session.language, (language) => this.#switchLanguage(language))}
      ${iconButton("theme", t("page.theme"), switchTheme)}
      <button class="primary" @click=${() => (this.share = new Share(this.session, this.#importer))}>${t("share.title")}</button>`,
    );
  }

  #ownTable(blank: TemplateResult): TemplateResult {
    const { data, reading } = this.#importer;
    const notes = reading?.table.notes.length ?? 0;
    return html`<div class="row own-table">
      ${fileButton(html`${icon("open")}${t(data ? "table.open_short" : "table.open")}`, (file) => this.#importer.open(file))}
      ${
        data
          ? html`<button class="table-name" aria-label=${t("table.columns")} @click=${() => (this.columnPage = 0)}><span>${data.title ?? t("table.columns")}</span>
            ${notes ? html`<span class="badge">${t("table.notes", { count: notes })}</span>` : nothing}</button>`
          : html`<span class="help gap">${t("table.or_drop")}</span>`
      }
      ${blank}
    </div>`;
  }

  #controls(lab: Surroundings): TemplateResult {
    const { session } = this;
    const draw = (): void => {
      if (this.drawing.hasPoints && this.drawing.isPossible) this.drawing.choose("add");
      else this.drawing.startBlank();
      // On a phone, the tools would lie behind the pinned plot.
      scrollTo(0, 0);
    };
    const blank = html`<button aria-pressed=${this.drawing.hasPoints} @click=${draw}>${icon("pencil")}${t("draw.blank")}</button>`;
    const heading = (number: number, key: string): TemplateResult =>
      html`<h2><span class="ordinal">${number}</span>${t(key)}</h2>`;
    return html`<div class="side controls">
      <section class="data">${heading(1, "page.data")}${dataTiles(lab)}${this.#ownTable(blank)}
        ${this.#address.isUnstored ? html`<div class="notice" role="status"><p>${t("page.unstored")}</p></div>` : nothing}
        <div>${sourceFold(session)}${featureFold(lab)}${splitFold(session)}</div></section>
      <section>${heading(2, "page.prepare")}${stepList(session, this.openStep, this.setOpenStep)}</section>
      <section>${heading(3, "page.model")}${modelControls(session.experiment.model, (model, live) => setModel(session, model as ModelSpec, live))}${targetPicker(session)}</section>
    </div>`;
  }

  #dialog(lab: Surroundings): Part {
    const importer = this.#importer;
    if (importer.failure) {
      const { error, retry } = importer.failure;
      const dismiss = (): void => {
        importer.failure = undefined;
        this.requestUpdate();
      };
      return html`${dialog(
        t("table.failed"),
        dismiss,
        html`<p role="alert">${error.message}</p>
        <div class="chips">${error.choices?.map(({ label, options }) => html`<button @click=${() => retry(options)}>${label}</button>`)}</div>
        <p class="help">${t("table.untouched")}</p>`,
      )}`;
    }
    if (this.share) return dialog(t("share.title"), () => (this.share = undefined), this.share.render(), "widest");
    if (this.columnPage === undefined || !importer.data) return nothing;
    const preview = columnsPreview(lab, importer, this.columnPage, (page) => (this.columnPage = page));
    return dialog(importer.data.title ?? t("table.columns"), () => (this.columnPage = undefined), preview, "wide");
  }

  protected layout(lab: Surroundings): TemplateResult {
    const { cancel } = this.#importer;
    const desk: Desk = { lab, drawing: this.drawing, player: this.player, undo: this.undo };
    const isStudying = this.#isStudying;
    return html`${this.#header()}
      <main data-panel=${this.session.display.panel ?? nothing}>
        ${isStudying ? studyStage(desk) : stage(desk, !!this.#importer.data)}
        ${this.#controls(lab)}
        ${isStudying ? nothing : results(desk, this.judged, this.#predictor)}
      </main>
      ${this.#dialog(lab)}
      ${cancel ? html`<div class="veil busy whole"><div class="toast" role="status">${t("page.working")}<progress></progress><button @click=${cancel}>${t("page.cancel")}</button></div></div>` : nothing}
      ${this.isDropping ? html`<div class="veil whole drop"><div class="toast">${t("table.drop")}</div></div>` : nothing}`;
  }
}
