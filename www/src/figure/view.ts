import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Part } from "../controls/basic.js";
import { icon, iconButton } from "../controls/icons.js";
import type { Picture, Viewport } from "../engine/protocol.js";
import { speak, t } from "../engine/text.js";
import type { Action, Content } from "../generated/types.js";
import type { Watcher } from "../state/exchange.js";
import { listOf } from "../state/offer.js";
import type { Session } from "../state/session.js";
import { button, dial, list, menu, spotList, spotsOver, track } from "./controls.js";
import { define, download, Inner } from "./element.js";
import { arithmetic } from "./math.js";
import { sheetTable } from "./sheet.js";
import type { Theme } from "./theme.js";

const EXPORT_RATIO = 3;
/** A figure from a side panel or a phone is saved at the size of a slide. */
const NARROW = 600;
const SLIDE = [800, 450];

/** What a view needs from the lab around it. */
export interface Surroundings {
  session: Session;
  theme: Theme;
  /** Whether the reader may use a control, such as `zoom` or `model.C`. */
  allows(control: string): boolean;
}

/** The controls that cover the keys of an Experiment which have none of their own name. */
const COVERED_BY: Record<string, string> = {
  online: "playback",
  target: "features",
  compare: "study",
  cross_validation: "study",
  grid_search: "study",
  validation_curve: "study",
  learning_curve: "study",
};

/** An action is offered only if the reader may change what it changes. */
export function allowsAction(lab: Surroundings, { patch }: Action): boolean {
  return Object.entries(patch).every(([section, change]) =>
    section === "model"
      ? Object.keys(change).every((name) => lab.allows(`model.${name}`))
      : section === "display"
        ? !change.axes || lab.allows("axes")
        : lab.allows(COVERED_BY[section] ?? section),
  );
}

/** Shows one of the engine's views, and tells the session how large its figure should be. */
export class View extends Inner implements Watcher {
  static override properties = { name: {}, lab: { attribute: false }, height: { type: Number } };
  declare name: string;
  declare lab: Surroundings;
  /** The height to ask for. Without one, the figure fills the element. */
  declare height: number | undefined;

  viewport: Viewport = [0, 0, 1];
  protected content: Content | undefined;
  protected picture: Picture | null = null;
  protected readonly canvas = Object.assign(document.createElement("canvas"), { role: "img" });
  readonly #resizes = new ResizeObserver(() => this.#measure());
  #ratioQuery: MediaQueryList | undefined;
  #painted: Theme | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.viewport = [0, 0, 1];
    this.updateComplete.then(() => this.isConnected && this.#resizes.observe(this.box));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#ratioQuery?.removeEventListener("change", this.#measure);
    this.lab.session.unwatch(this.name, this);
  }

  protected get box(): HTMLElement {
    return this.querySelector(".box") as HTMLElement;
  }

  readonly #measure = (): void => {
    const { offsetWidth, offsetHeight } = this.box;
    if (offsetWidth === 0) return;
    // A slide show may scale its slides with CSS.
    const scale = Math.round((this.box.getBoundingClientRect().width / offsetWidth) * 20) / 20;
    const viewport: Viewport = [offsetWidth, this.height ?? offsetHeight, devicePixelRatio * scale];
    this.#ratioQuery?.removeEventListener("change", this.#measure);
    this.#ratioQuery = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#ratioQuery.addEventListener("change", this.#measure);
    if (viewport.every((length, i) => length === this.viewport[i])) return;
    this.viewport = viewport;
    this.lab.session.watch(this.name, this);
  };

  show(content: Content, picture: Picture | null): void {
    this.content = content;
    this.picture = picture;
    this.#paint();
    this.requestUpdate();
  }

  #paint(): void {
    const { canvas, picture } = this;
    this.#painted = this.lab.theme;
    canvas.ariaLabel = this.content?.summary ?? "";
    canvas.hidden = !picture;
    if (!picture) {
      canvas.width = 0;
      return;
    }
    this.lab.theme.palette.draw(picture.bytes, canvas);
    canvas.style.width = `${picture.width}px`;
    canvas.style.height = `${picture.height}px`;
  }

  protected override willUpdate(): void {
    speak(this.lab.session.language);
  }

  protected override updated(_changed: PropertyValues): void {
    if (this.#painted !== this.lab.theme) this.#paint();
  }

  /** Draws the figure anew, at three times its size, so that it is fit for a slide whatever the screen. */
  async save(format: "svg" | "png"): Promise<void> {
    const name = `separatrix-${this.name}.${format}`;
    const { bytes } = await this.lab.session.ask<Picture>({
      ask: "figure",
      view: this.name,
      size: [...(this.viewport[0] < NARROW ? SLIDE : this.viewport.slice(0, 2)), EXPORT_RATIO],
    });
    if (format === "svg") return download(name, this.lab.theme.palette.svg(bytes) ?? "", "image/svg+xml");
    const canvas = document.createElement("canvas");
    this.lab.theme.palette.draw(bytes, canvas);
    canvas.toBlob((blob) => blob && download(name, blob, blob.type));
  }

  /** The figure as a table, and as a file. */
  protected figureTools(): Part {
    if (!this.picture) return nothing;
    const { session } = this.lab;
    const shown = listOf(session.display.tables, []);
    const pressed = shown.includes(this.name);
    const tables = pressed ? shown.filter((name) => name !== this.name) : [...shown, this.name];
    const toggle = (): void => session.patch({ display: { tables } });
    return html`${this.#saveMenu()}${iconButton("table", t("page.show_table"), toggle, { pressed })}`;
  }

  #saveMenu(): Part {
    if (!this.lab.allows("export")) return nothing;
    const graph = this.content?.download;
    const choose = (event: Event, format: "svg" | "png"): void => {
      (event.target as Element).closest("details")?.removeAttribute("open");
      this.save(format);
    };
    return html`<details class="menu"><summary title=${t("page.save_figure")} aria-label=${t("page.save_figure")}>${icon("save")}</summary>
      <div>${(["svg", "png"] as const).map((format) => html`<button class="quiet" @click=${(event: Event) => choose(event, format)}>${t(`page.save_${format}`)}</button>`)}
        ${graph ? html`<button class="quiet" @click=${() => this.#saveGraph(graph)}>${t("page.save_graphviz")}</button>` : nothing}</div>
    </details>`;
  }

  async #saveGraph(ask: string): Promise<void> {
    download("tree.dot", await this.lab.session.ask<string>({ ask }), "text/vnd.graphviz");
  }

  #allowed<Item extends { action: Action }>(items: Item[] | undefined): Item[] {
    return items?.filter(({ action }) => allowsAction(this.lab, action)) ?? [];
  }

  protected heading(): Part {
    const [{ session }, { title = "", menus = [] }] = [this.lab, this.content ?? {}];
    const offered = menus.filter(({ options }) => options.every((action) => allowsAction(this.lab, action)));
    return html`<div class="menus">${offered.map((one) => menu(session, one))}</div>
      <header>${title ? html`<h3 aria-level="2">${title}</h3>` : nothing}${this.figureTools()}</header>`;
  }

  protected overlay(): unknown {
    const [{ session }, { spots, dials }] = [this.lab, this.content ?? {}];
    const tracked = this.#allowed(dials).filter((one) => one.track.length > 0);
    return [spotsOver(session, this.#allowed(spots)), tracked.map((one) => track(session, one))];
  }

  /** A note's second line says what to click or drag, so it goes when the reader may do neither. */
  #note(): string {
    const { note = "", spots = [], dials = [] } = this.content ?? {};
    const [account = "", invitation] = note.split("\n");
    if (!invitation || this.#allowed([...spots, ...dials]).length === 0) return account;
    return `${account}${account.endsWith("。") ? "" : " "}${invitation}`;
  }

  protected override render(): TemplateResult {
    const { session, theme } = this.lab;
    const { sheets = [], buttons = [], dials, lists, listing, math = [] } = this.content ?? {};
    const note = this.#note();
    const height =
      this.height === undefined ? "" : `height: ${this.picture?.height ?? (this.content ? 0 : this.height)}px`;
    const offered = buttons.filter((action) => allowsAction(this.lab, action));
    const handler = (action: Action): (() => void) | undefined =>
      allowsAction(this.lab, action) ? () => session.patch(action.patch) : undefined;
    return html`${this.heading()}
      <div class="box ${this.height === undefined ? "fill" : ""}" .style=${height}>${this.canvas}${this.overlay()}</div>
      <div class="aside">
        ${math.length ? arithmetic(math) : nothing}
        ${this.#allowed(dials).map((one) => dial(session, one))}${this.#allowed(lists).map((one) => list(session, one))}
        ${spotList(session, this.#allowed(this.content?.spots))}
        ${note ? html`<p class="help">${note}</p>` : nothing}
        ${offered.length ? html`<div class="chips">${offered.map((action) => button(session, action))}</div>` : nothing}
        ${sheets.map((sheet) => sheetTable(sheet, theme, handler))}
        ${listing ? html`<div class="listing">${sheetTable(listing, theme)}</div>` : nothing}
      </div>`;
  }
}

define("separatrix-view", View);
