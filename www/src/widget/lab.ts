import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import type { Part } from "../controls/basic.js";
import { iconButton } from "../controls/icons.js";
import { languageSwitch } from "../controls/language.js";
import { modelControls } from "../controls/params.js";
import { browserLanguage, type Language, languageOf } from "../engine/language.js";
import { t } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import type { Surroundings } from "../figure/view.js";
import type { ModelSpec } from "../generated/types.js";
import { challengePanel } from "../panels/challenge.js";
import { dataTiles, featureFold, sectionControls, sourceControls, targetPicker } from "../panels/data.js";
import { axisPickers, confidenceToggle, drawToggle, drawTools, sliceNote } from "../panels/plot.js";
import { stepList } from "../panels/prepare.js";
import { notices, progress, scores } from "../panels/status.js";
import { transport } from "../panels/transport.js";
import { beforeAndAfter, surface, view } from "../panels/views.js";
import { FIRST_EXPERIMENT, setModel } from "../state/choices.js";
import { type Access, accessTo, DEFAULT_VIEWS, listOf } from "../state/offer.js";
import { isRecord } from "../state/patch.js";
import styles from "../styles/widget.css";
import { LabBase } from "./base.js";

const connected = new Set<Lab>();
/** A reader who switches one lab's language means all of them. */
let readersLanguage: Language | undefined;

/** `<separatrix-lab>`: the views and controls that its author chose, in whatever room it has. */
export class Lab extends LabBase {
  static override styles = [...LabBase.styles, unsafeCSS(styles)];

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit finalises the class in its own getter.
    return [...super.observedAttributes, "experiment", "theme", "lang"];
  }

  /** What Reset goes back to. */
  #authored: Experiment = FIRST_EXPERIMENT;
  #hasStarted = false;
  readonly #visibility = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#begin(),
    { rootMargin: "200px" },
  );

  constructor() {
    super(FIRST_EXPERIMENT);
  }

  get experiment(): Experiment {
    return this.session.experiment;
  }

  set experiment(experiment: Experiment) {
    if (!isRecord(experiment)) {
      this.ready().then(() => this.fail(t("page.not_an_experiment")));
      return;
    }
    this.fail(undefined);
    // Its owner may have changed the rows in place, so they count as new.
    this.#authored =
      isRecord(experiment.data) && !("name" in experiment.data)
        ? { ...experiment, data: { ...(experiment.data as object) } as Experiment["data"] }
        : experiment;
    this.session.set(this.#authored);
  }

  reset(): void {
    this.session.set(this.#authored);
  }

  override attributeChangedCallback(name: string, _previous: string | null, value: string | null): void {
    if (name !== "experiment") {
      if (this.#hasStarted) this.start();
      return;
    }
    try {
      this.experiment = value === null ? FIRST_EXPERIMENT : JSON.parse(value);
    } catch (error) {
      this.ready().then(() => this.fail(`experiment: ${t("error.not_json", { cause: (error as Error).message })}`));
    }
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A property that was set before the script loaded hides the accessor.
    if (Object.hasOwn(this, "experiment")) {
      const { experiment } = this;
      Reflect.deleteProperty(this, "experiment");
      this.experiment = experiment;
    }
    this.#visibility.observe(this);
    connected.add(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#visibility.disconnect();
    connected.delete(this);
  }

  protected wantedLanguage(): Language {
    return readersLanguage ?? languageOf(this.lang) ?? browserLanguage();
  }

  #switchAll(language: Language): void {
    readersLanguage = language;
    for (const lab of connected) if (lab.#hasStarted) lab.start();
  }

  #begin(): void {
    this.#visibility.disconnect();
    this.#hasStarted = true;
    this.start();
  }

  #access(control: string): Access {
    return accessTo(control, this.session.display);
  }

  protected allows(control: string): boolean {
    // Unless the author has chosen the controls, a remedy may change the steps or the features.
    const isOpen =
      !this.session.display.controls && ["steps", "features"].includes(control) && this.#access(control) !== "locked";
    return isOpen || ["featured", "shown"].includes(this.#access(control));
  }

  #offer(control: string, content: () => unknown): Part {
    const access = this.#access(control);
    return access === "hidden"
      ? nothing
      : html`<fieldset class="offer" ?disabled=${access === "locked"}>${content()}</fieldset>`;
  }

  #controls(lab: Surroundings): TemplateResult {
    const { session } = this;
    const within = (section: string) => (name: string) => this.#access(`${section}.${name}`);
    // Leaving out the hard class would solve most challenges.
    const offersClasses = !session.display.challenge;
    return html`<div class="controls">
      ${this.#offer("data", () => dataTiles(lab))}${sourceControls(session, within("data"))}
      ${this.#offer("features", () => [featureFold(lab, offersClasses), targetPicker(session)])}${sectionControls(session, "split", within("split"))}
      ${this.#offer("steps", () => stepList(session, this.openStep, this.setOpenStep))}
      ${modelControls(session.experiment.model ?? {}, (model, live) => setModel(session, model as ModelSpec, live), within("model"))}
    </div>`;
  }

  #figure(lab: Surroundings, name: string): unknown {
    if (name === "scores") return scores(this.session);
    if (name === "steps") return beforeAndAfter(lab);
    if (name === "pairs") return view(lab, name);
    if (name !== "surface") return view(lab, name, name === "curve" ? 170 : name === "arithmetic" ? 0 : 320);
    return html`${surface(lab, this.drawing, false)}${drawTools(lab, this.drawing)}${sliceNote(lab)}`;
  }

  protected layout(lab: Surroundings): TemplateResult {
    const { session } = this;
    const chosen = listOf(session.display.views, DEFAULT_VIEWS);
    const lead = chosen.find((name) => name !== "scores") ?? "confusion";
    const isPlot = chosen.includes("surface");
    const hasChoice = (session.scene?.plot?.choices.length ?? 0) > 2 || this.#access("features") !== "hidden";
    return html`<div class="widget">
      <div class="work"><div class="lead">
        ${this.#figure(lab, lead)}${progress(session)}
        ${this.#offer("playback", () => transport(session, this.player))}
        <div class="toolbar">
          ${isPlot && hasChoice ? this.#offer("axes", () => axisPickers(session)) : nothing}<span class="gap"></span>
          ${isPlot ? [this.#offer("confidence", () => confidenceToggle(session)), this.#offer("draw", () => drawToggle(this.drawing))] : nothing}
          ${this.#offer("language", () => languageSwitch(session.language, (language) => this.#switchAll(language)))}
          ${this.#offer("reset", () => iconButton("reset", t("page.reset"), () => this.reset(), { disabled: session.experiment === this.#authored }))}
        </div>
      </div>
      ${this.#controls(lab)}${notices(lab, this.drawing)}</div>
      <div class="task">${challengePanel(session, this.judged)}</div>
      <div class="rest">${chosen.filter((name) => name !== lead).map((name) => this.#figure(lab, name))}</div>
    </div>`;
  }
}
