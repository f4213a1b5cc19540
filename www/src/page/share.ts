import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { checkbox, dropdown, inputOf, type Option, segments, toggled } from "../controls/basic.js";
import { icon } from "../controls/icons.js";
import { LANGUAGES, type Language } from "../engine/language.js";
import { schema, t } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import { download } from "../figure/element.js";
import type { Report } from "../generated/types.js";
import { STUDIES } from "../panels/views.js";
import { type Challenge, faultIn } from "../state/challenge.js";
import { toFragment, toJson } from "../state/link.js";
import { DEFAULT_CONTROLS, DEFAULT_VIEWS } from "../state/offer.js";
import type { Session } from "../state/session.js";
import { pythonData, pythonScript } from "./files.js";
import { challengeForm } from "./goals.js";
import type { Importer } from "./importer.js";
import { besidePage, frameAddress, frameSnippet, scriptSnippet, standalonePage } from "./snippets.js";

const TABS = ["link", "embed", "python"] as const;
const VIEWS = [
  "surface",
  "scores",
  "curve",
  "arithmetic",
  "inside",
  "confusion",
  "weights",
  "pairs",
  "steps",
  "selection",
  "roc",
  ...STUDIES,
];
const CONTROLS = [
  "playback",
  "model.type",
  "data",
  "data.*",
  "features",
  "split.*",
  "steps",
  "axes",
  "confidence",
  "zoom",
  "draw",
  "export",
  "reset",
  "language",
  "study",
  "threshold",
];
const OFFERS = ["shown", "locked", "hidden"] as const;
type Offer = (typeof OFFERS)[number];

/** The Share dialog's contents: a link, a project file, a widget in three forms, and a Python script. */
export class Share {
  readonly #session: Session;
  readonly #importer: Importer;
  readonly #whole: Experiment;
  #tab: (typeof TABS)[number] = "link";
  readonly #report: Report | undefined;
  #challenge: Challenge;
  /** Without one, the widget follows its reader's browser. */
  #language: Language | undefined;
  #views: string[];
  readonly #offers = new Map<string, Offer>();
  /** Each is `undefined` while it is being made, and `null` if there can be none. */
  #link: string | null | undefined;
  #widgetFragment: string | null | undefined;
  #python: string | undefined;
  #pythonData: Uint8Array<ArrayBuffer> | undefined;
  #height = 560;
  #copied = "";

  constructor(session: Session, importer: Importer) {
    this.#session = session;
    this.#importer = importer;
    this.#whole = session.written();
    const { position, panel, view = "surface", challenge } = session.display;
    this.#report = session.readReport();
    this.#challenge = challenge && !faultIn(challenge) ? challenge : { goals: [] };
    const extras = [position !== undefined && "arithmetic", (panel === "inside" || panel === "roc") && panel];
    this.#views = view === "surface" ? VIEWS.filter((name) => [...DEFAULT_VIEWS, ...extras].includes(name)) : [view];
    const { params = [] } = schema().models.find(({ name }) => name === this.#whole.model.type) ?? {};
    for (const { name, rare, kind } of params)
      if (kind !== "structured") this.#offers.set(`model.${name}`, rare ? "hidden" : "shown");
    for (const control of CONTROLS) this.#offers.set(control, DEFAULT_CONTROLS.includes(control) ? "shown" : "hidden");
    this.#refresh();
  }

  get #widget(): Experiment {
    const named = (wanted: Offer): string[] =>
      [...this.#offers].filter(([, offer]) => offer === wanted).map(([name]) => name);
    return {
      ...this.#whole,
      display: {
        ...this.#whole.display,
        panel: undefined,
        views: this.#views,
        controls: named("shown"),
        locked: named("locked"),
        challenge: this.#challenge.goals.length ? this.#challenge : undefined,
      },
    };
  }

  async #refresh(): Promise<void> {
    const [link, widget] = await Promise.all([toFragment(this.#whole), toFragment(this.#widget)]);
    this.#link = link ? `${besidePage(location.pathname)}#${link}` : null;
    this.#widgetFragment = widget ?? null;
    this.#copied = "";
    this.#session.notify();
  }

  /** Takes the height that the preview asks for. */
  readonly onMessage = ({ data, origin }: MessageEvent): void => {
    if (origin !== location.origin || data?.subject !== "lti.frameResize" || !(data.height > 0)) return;
    this.#height = data.height;
    this.#session.notify();
  };

  /** Text to copy. It is always shown too, since a frame may be denied the clipboard. */
  #copyable(key: string, text: string, rows: number): TemplateResult {
    const copy = async (): Promise<void> => {
      await navigator.clipboard?.writeText(text).then(
        () => (this.#copied = key),
        () => {},
      );
      this.#session.notify();
    };
    return html`<div class="field"><div class="row"><span class="title">${t(`share.${key}`)}</span>
        <button class="small" @click=${copy}>${t(this.#copied === key ? "share.copied" : "share.copy")}</button></div>
      <textarea readonly rows=${rows} wrap=${key === "python" ? "off" : "soft"} aria-label=${t(`share.${key}`)} .value=${text} @focus=${(event: Event) => inputOf(event).select()}></textarea></div>`;
  }

  #saveButton(key: string, save: () => Promise<void> | void): TemplateResult {
    return html`<div class="field"><button @click=${() => this.#importer.attempt(async () => save())}>${icon("save")}${t(`share.${key}`)}</button>
      <p class="help">${t(`share.${key}_help`)}</p></div>`;
  }

  #tooLarge(): TemplateResult {
    return html`<div class="notice"><p>${t("share.too_large")}</p></div>`;
  }

  #linkTab(): TemplateResult {
    return html`${this.#link === null ? this.#tooLarge() : html`${this.#copyable("link", this.#link ?? "", 4)}<p class="help">${t("share.link_help")}</p>`}
      ${this.#saveButton("project", () => download("project.separatrix.json", toJson(this.#whole), "application/json"))}`;
  }

  #embedTab(): TemplateResult {
    const fragment = this.#widgetFragment;
    const { params = [] } = schema().models.find(({ name }) => name === this.#whole.model.type) ?? {};
    const view = (name: string): TemplateResult =>
      checkbox(t(`share.view_${name}`), this.#views.includes(name), (isOn) => {
        this.#views = toggled(VIEWS, this.#views, name, isOn);
        this.#refresh();
      });
    const offer = ([name, chosen]: [string, Offer]): TemplateResult => {
      const label = params.find((param) => `model.${param.name}` === name)?.label ?? t(`share.control_${name}`);
      return html`<label class="row"><span class="title">${label}</span>${dropdown(
        label,
        OFFERS.map((offer): Option<Offer> => [offer, t(`share.${offer}`)]),
        chosen,
        (offer) => {
          this.#offers.set(name, offer);
          this.#refresh();
        },
      )}</label>`;
    };
    const saveFile = async (): Promise<void> => {
      const response = await fetch("widget.js").catch(() => undefined);
      if (!response?.ok) throw new Error(t("page.not_loaded"));
      download("separatrix.html", standalonePage(this.#widget, this.#language, await response.text()), "text/html");
    };
    const address = frameAddress(fragment ?? "", this.#language ?? this.#session.language);
    // Moving the frame's own address keeps the previews out of the page's history.
    const preview = (frame: HTMLIFrameElement | undefined): void => frame?.contentWindow?.location.replace(address);
    const languages: Option<Language | undefined>[] = [
      [undefined, t("share.readers_language")],
      ...Object.entries(LANGUAGES).map(([code, { name }]): Option<Language> => [code as Language, name]),
    ];
    const setLanguage = (language: Language | undefined): void => {
      this.#language = language;
      this.#refresh();
    };
    const setChallenge = (challenge: Challenge): void => {
      this.#challenge = challenge;
      this.#refresh();
    };
    return html`<div class="embed">
      <div class="stack choices"><h3>${t("page.views")}</h3><div class="two">${VIEWS.map(view)}</div>
        <h3>${t("challenge.title")}</h3>${challengeForm(this.#challenge, this.#report, setChallenge)}
        <h3>${t("share.controls")}</h3><div class="field">${[...this.#offers].map(offer)}</div>
        <label class="row"><span class="title">${t("share.language")}</span>${dropdown(t("share.language"), languages, this.#language, setLanguage)}</label></div>
      <div class="stack">
        ${
          fragment
            ? html`${this.#copyable("script", scriptSnippet(this.#widget, this.#language), 2)}${this.#copyable("frame", frameSnippet(frameAddress(fragment, this.#language), this.#height), 2)}
              <iframe title=${t("share.preview")} height=${this.#height} ${whenChanged(address, preview)}></iframe>`
            : fragment === null
              ? this.#tooLarge()
              : nothing
        }
        ${this.#saveButton("file", saveFile)}
      </div>
    </div>`;
  }

  #pythonTab(): TemplateResult {
    const data = this.#pythonData;
    return html`${this.#copyable("python", this.#python ?? t("page.working"), 22)}
      ${data ? this.#saveButton("data", () => download("data.csv", data, "text/csv")) : nothing}`;
  }

  async #open(tab: (typeof TABS)[number]): Promise<void> {
    this.#tab = tab;
    this.#session.notify();
    if (tab !== "python" || this.#python) return;
    await this.#importer.attempt(async (signal) => {
      [this.#python, this.#pythonData] = await Promise.all([
        pythonScript(this.#whole, signal),
        pythonData(this.#whole, signal),
      ]);
    });
    this.#session.notify();
  }

  render(): TemplateResult {
    const tabs = TABS.map((tab): Option<typeof tab> => [tab, t(`share.tab_${tab}`)]);
    return html`${segments(t("share.title"), tabs, this.#tab, (tab) => this.#open(tab), "tabs")}
      ${this.#tab === "link" ? this.#linkTab() : this.#tab === "embed" ? this.#embedTab() : this.#pythonTab()}`;
  }
}

/** Calls `use` with the element once it is in the page, and again whenever `key` changes. */
function whenChanged(key: string, use: (frame: HTMLIFrameElement | undefined) => void): unknown {
  return guard([key], () => ref((frame) => queueMicrotask(() => use(frame as HTMLIFrameElement | undefined))));
}
