import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { type Option, type Part, segments } from "../controls/basic.js";
import { icon, iconButton } from "../controls/icons.js";
import { languageSwitch } from "../controls/language.js";
import { modelControls } from "../controls/params.js";
import { LANGUAGES, type Language } from "../engine/language.js";
import { t } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import type { Surroundings } from "../figure/view.js";
import type { ModelSpec } from "../generated/types.js";
import { challengePanel } from "../panels/challenge.js";
import { dataTiles, featureFold, sourceFold, splitFold, targetPicker } from "../panels/data.js";
import { axisPickers, confidenceToggle, drawToggle, drawTools, sliceNote, spacePicker } from "../panels/plot.js";
import { stepList } from "../panels/prepare.js";
import { notices, progress, scores } from "../panels/status.js";
import { transport } from "../panels/transport.js";
import { beforeAndAfter, STUDIES, surface, view } from "../panels/views.js";
import { FIRST_EXPERIMENT, setModel } from "../state/choices.js";
import { chosenFeatures, FRESH_PLOT, taskOf } from "../state/model.js";
import header from "../styles/masthead.css";
import styles from "../styles/page.css";
import study from "../styles/study.css";
import { LabBase } from "../widget/base.js";
import { Address } from "./address.js";
import { columnsPreview } from "./columns.js";
import { dialog, fileButton } from "./dialog.js";
import { Importer } from "./importer.js";
import { COMPARE_ADDRESS, COURSE_PLACES, masthead, type Place } from "./masthead.js";
import { Predictor } from "./predict.js";
import { preferredLanguage, remember, switchTheme } from "./preferences.js";
import { Share } from "./share.js";

const VIEWS = ["surface", "pairs", "steps", "selection"];
const PANELS = ["confusion", "roc", "inside", "weights", "predict"];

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
    this.#acceptFiles();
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

  #acceptFiles(): void {
    addEventListener("dragover", (event) => {
      event.preventDefault();
      this.isDropping = !!event.dataTransfer?.types.includes("Files");
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) this.isDropping = false;
    });
    const accept = (event: Event, transfer: DataTransfer | null): void => {
      // A spreadsheet copies a picture of its cells beside their text.
      const text = transfer?.getData("text/plain") ?? "";
      const file = text.trim().includes("\n") ? new File([text], t("table.pasted")) : transfer?.files[0];
      this.isDropping = false;
      if (!file) return;
      event.preventDefault();
      this.#importer.open(file);
    };
    addEventListener("drop", (event) => accept(event, event.dataTransfer));
    addEventListener("paste", (event) => {
      if (!(event.composedPath()[0] as Element).matches?.("textarea, input.number")) accept(event, event.clipboardData);
    });
  }

  #tabs(key: "view" | "panel", names: string[]): TemplateResult {
    const options = names.map((name): Option<string> => [name, t(`tab.${name}`)]);
    return segments(
      t(`page.${key}s`),
      options,
      this.session.display[key] ?? (names[0] as string),
      (name) => this.session.patch({ display: { [key]: name } }),
      "tabs",
    );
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

  /** Choosing among features means little while most are switched off. */
  #unusedFeatures(): Part {
    const { session } = this;
    const [chosen, all] = [
      chosenFeatures(session.experiment, session.scene).length,
      session.scene?.features.length ?? 0,
    ];
    if (chosen === all || this.#importer.data) return nothing;
    return html`<div class="toolbar"><span class="help">${t("table.some_features", { chosen, all })}</span>
      <button class="small" @click=${() => session.patch({ features: null, display: FRESH_PLOT })}>${t("page.use_all")}</button></div>`;
  }

  #stage(lab: Surroundings): TemplateResult {
    const { session, drawing } = this;
    const { view: name = "surface" } = session.display;
    const isSurface = name === "surface";
    const figure = isSurface
      ? surface(lab, drawing, true)
      : name === "steps"
        ? beforeAndAfter(lab)
        : view(lab, name, name === "pairs" ? undefined : 440);
    return html`<div class="stage">
      <div class="toolbar top">${this.#tabs("view", VIEWS)}<span class="gap"></span>${isSurface ? [confidenceToggle(session), drawToggle(drawing)] : nothing}</div>
      <div class="figure" data-view=${name}>${figure}${progress(session)}</div>
      <div class="under">
        ${isSurface ? transport(session, this.player) : nothing}
        ${isSurface ? html`${drawTools(lab, drawing)}<div class="toolbar axes">${axisPickers(session)}${spacePicker(session)}</div>${sliceNote(lab)}` : nothing}
        ${name === "selection" || name === "pairs" ? this.#unusedFeatures() : nothing}
        ${notices(lab, drawing, this.undo.can(-1) ? () => this.undo.go(-1) : undefined)}
      </div>
    </div>`;
  }

  /** Choosing a model. The test score waits in the playground until the choice is made. */
  #study(lab: Surroundings): TemplateResult {
    const { session } = this;
    return html`<div class="stage study">
      <div class="toolbar top">${this.#tabs("view", STUDIES)}<span class="gap"></span>
        <button @click=${() => session.patch({ display: { view: "surface" } })}>${t("page.test_it")}${icon("forward")}</button></div>
      ${notices(lab, this.drawing, this.undo.can(-1) ? () => this.undo.go(-1) : undefined, false)}
      <div class="figure">${view(lab, session.display.view as string, Math.min(520, innerWidth * 1.1))}</div>${progress(session)}
    </div>`;
  }

  #results(lab: Surroundings): TemplateResult {
    const { session } = this;
    const { panel = "confusion", position } = session.display;
    return html`<div class="side results">
      ${session.display.challenge ? html`<section>${challengePanel(session, this.judged)}</section>` : nothing}
      <section class="totals">${scores(session)}<p class="help status">${session.scene?.status}</p></section>
      <section class="curve">${view(lab, "curve", 170)}</section>
      ${position === undefined ? nothing : html`<section class="working">${view(lab, "arithmetic", 0)}</section>`}
      <section>${this.#tabs(
        "panel",
        PANELS.filter(
          (name) => name !== "roc" || panel === name || taskOf(session.experiment.model) === "classification",
        ),
      )}${panel === "predict" ? this.#predictor.render(lab) : view(lab, panel, 290)}</section>
      ${panel === "inside" ? html`<div class="at-hand">${transport(session, this.player)}</div>` : nothing}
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
    return html`${this.#header()}<main data-panel=${this.session.display.panel ?? nothing}>${this.#isStudying ? this.#study(lab) : this.#stage(lab)}${this.#controls(lab)}${this.#isStudying ? nothing : this.#results(lab)}</main>${this.#dialog(lab)}
      ${cancel ? html`<div class="veil busy whole"><div class="toast" role="status">${t("page.working")}<progress></progress><button @click=${cancel}>${t("page.cancel")}</button></div></div>` : nothing}
      ${this.isDropping ? html`<div class="veil whole drop"><div class="toast">${t("table.drop")}</div></div>` : nothing}`;
  }
}
