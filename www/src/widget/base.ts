import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { "page.no_wasm" as NO_WASM } from "../../../crate/locales/en/page.json";
import { "page.no_wasm" as NO_WASM_CHINESE } from "../../../crate/locales/zh/page.json";
import { LANGUAGES, type Language } from "../engine/language.js";
import { loadLanguage, speak } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import { loadEngine } from "../engine/wasm.js";
import { Theme, toRgb } from "../figure/theme.js";
import type { Surroundings } from "../figure/view.js";
import type { Report } from "../generated/types.js";
import { faultIn, isSolved } from "../state/challenge.js";
import { Drawing } from "../state/drawing.js";
import { Player } from "../state/player.js";
import { Session } from "../state/session.js";
import { Undo } from "../state/undo.js";
import access from "../styles/access.css";
import challenge from "../styles/challenge.css";
import controls from "../styles/controls.css";
import figures from "../styles/figures.css";
import tokens from "../styles/tokens.css";
import { announcer } from "./announcer.js";
import { FocusKeeper } from "./focus.js";

/** What the widget and the page share: a session, the engine's start-up, the theme, and the events. */
export abstract class LabBase extends LitElement {
  static override styles = [tokens, controls, figures, challenge, access].map(unsafeCSS);

  readonly session: Session;
  protected readonly drawing: Drawing;
  protected readonly undo: Undo;
  protected readonly player: Player;
  /** The step whose settings are showing. */
  protected openStep: number | undefined;
  /** The latest report, kept while there is a challenge to judge by it. */
  protected judged: Report | undefined;
  readonly #announcer: HTMLElement;
  #wasSolved = false;
  #theme: Theme | undefined;
  #failure: string | undefined;

  constructor(experiment: Experiment) {
    super();
    this.session = new Session(experiment);
    this.drawing = new Drawing(this.session);
    this.player = new Player(this.session);
    this.undo = new Undo(this.session);
    this.#announcer = announcer(this.session, () => this.player.isPlaying);
    this.session.listen({
      change: () => this.requestUpdate(),
      drawn: (read) => {
        this.#fire("drawn", Object.defineProperty({}, "report", { get: read, enumerable: true }));
        this.#judge(this.session.display.challenge ? read() : undefined);
      },
      failed: (message) => {
        this.#fire("failed", { message });
        this.#judge(undefined);
      },
    });
  }

  protected abstract allows(control: string): boolean;
  protected abstract layout(lab: Surroundings): TemplateResult;
  protected abstract wantedLanguage(): Language;

  /** Also takes up a change of theme or language. */
  protected async start(): Promise<void> {
    try {
      await this.ready();
    } catch {
      return this.fail(this.wantedLanguage() === "zh" ? NO_WASM_CHINESE : NO_WASM);
    }
    this.readTheme();
  }

  /** Once this has resolved, the engine runs and speaks this lab's language. */
  async ready(): Promise<void> {
    const language = this.wantedLanguage();
    const isLoaded = loadLanguage(language).then(
      () => true,
      () => false,
    );
    await loadEngine();
    // A catalogue that cannot be fetched leaves the words as they are.
    if ((await isLoaded) && language === this.wantedLanguage()) this.session.setLanguage(language);
  }

  #judge(report: Report | undefined): void {
    const { challenge } = this.session.display;
    const [wasSolved, message] = [this.#wasSolved, report && faultIn(challenge)];
    if (report !== this.judged) this.requestUpdate();
    this.judged = report;
    this.#wasSolved = isSolved(challenge, report);
    if (message) this.#fire("failed", { message });
    if (this.#wasSolved && !wasSolved) this.#fire("solved", { report });
  }

  /** Shows a message in place of everything, or with none, everything again. */
  fail(message: string | undefined): void {
    this.#failure = message;
    this.requestUpdate();
    if (message) this.updateComplete.then(() => this.#fire("failed", { message }));
  }

  /** Light text around the element means a dark page, however that page switches its theme. */
  protected readTheme(): void {
    const chosen = this.getAttribute("theme");
    const isDark = chosen ? chosen === "dark" : ((toRgb(getComputedStyle(this).color) >> 8) & 255) > 128;
    this.#theme = Theme.of(this, isDark, this.#theme);
    this.requestUpdate();
  }

  protected readonly setOpenStep = (step: number | undefined): void => {
    this.openStep = step;
    this.requestUpdate();
  };

  protected override firstUpdated(): void {
    new FocusKeeper(this.renderRoot as ShadowRoot);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.player.pause();
    this.session.close();
  }

  #fire(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #key(event: KeyboardEvent): void {
    const isTyping = (event.composedPath()[0] as Element).matches(
      "textarea, select, input:not([type=range], [type=checkbox])",
    );
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !isTyping) {
      event.preventDefault();
      this.undo.go(key === "y" || event.shiftKey ? 1 : -1);
    }
    // Single letters act only within the plot and the transport, so that speech input cannot set them off.
    const isAtPlot = (event.composedPath()[0] as Element).closest(".plane, .transport");
    if (isAtPlot && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey && this.allows("playback")) {
      if (key === "k") this.player.toggle();
      if (key === "j" || key === "l") this.player.step(key === "l" ? 1 : -1);
    }
    // A slide show would turn the page on the arrow keys meant for a slider.
    if (event.key !== "Escape") event.stopPropagation();
  }

  protected override render(): TemplateResult {
    const theme = this.#theme;
    speak(this.session.language);
    const body = this.#failure
      ? html`<div class="notice" data-kind="error" role="alert">${this.#failure}</div>`
      : theme && this.layout({ session: this.session, theme, allows: (control) => this.allows(control) });
    // The sensor's colours are the host's, and its transition tells us when they change.
    return html`<span class="sensor" @transitionend=${() => theme && this.readTheme()}></span>
      <div class="lab ${theme?.isDark ? "dark" : ""} ${body ? "" : "waiting"}" lang=${LANGUAGES[this.session.language].tag} @keydown=${this.#key}>${body ?? nothing}${this.#announcer}</div>`;
  }
}
