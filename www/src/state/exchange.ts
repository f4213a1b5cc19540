import type { Language } from "../engine/language.js";
import { pack } from "../engine/pack.js";
import { type Connection, connect } from "../engine/pool.js";
import type { Picture, Update, Viewport } from "../engine/protocol.js";
import { type PackedReport, unpackReport } from "../engine/report.js";
import { speak, t } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import { loadFullBuild } from "../engine/wasm.js";
import type { Content, Display, Report, Scene } from "../generated/types.js";
import { Crew } from "./crew.js";
import { mergePatch } from "./patch.js";

/** A request gets this long to draw before a newer one replaces it, so that dragging never starves the picture. */
const GRACE_MS = 100;

/** A few steps, such as one huge tree, cannot pause. A worker that is deaf for this long to other work is replaced. */
const DEAF_MS = 2500;
/** Such a step cannot report its progress either. */
const QUIET_MS = 400;

/** An element that shows a view. */
export interface Watcher {
  viewport: Viewport;
  show(content: Content, picture: Picture | null): void;
}

interface Listeners {
  /** Anything that controls or panels show has changed. */
  change(): void;
  /** The user has finished a change. */
  commit(): void;
  /** The full picture of the current Experiment is on the canvas. */
  drawn(report: () => Report): void;
  failed(message: string): void;
}

/** Keeps a worker at work on the latest Experiment, and holds the engine's latest word on it. */
export class Exchange {
  experiment: Experiment;
  /** The language of everything that the engine says. */
  language: Language = "en";
  scene: Scene | undefined;
  /** Set while work is taking long enough to be worth showing. */
  progress: { share: number | undefined } | undefined;
  /** Whether the scene is the present Experiment's. */
  isSettled = false;
  /** Why the picture is not being brought up to date, if it is not. */
  halt: "cancelled" | "crashed" | "not_loaded" | undefined;

  protected readonly listeners: Partial<Listeners>[] = [];
  readonly #watchers = new Map<string, Watcher>();
  readonly #questions = new Map<number, PromiseWithResolvers<unknown>>();
  #connection: Connection | undefined;
  #crew: Crew | undefined;
  #sentData: unknown;
  /** What the views of studies have added to the report. */
  #findings: Record<string, unknown> = {};
  #report: PackedReport | null = null;
  #pointer: Display["point"];
  #request = 0;
  #question = 0;
  /** The view whose arrival completes the picture. */
  #lead = "";
  #grace: ReturnType<typeof setTimeout> | undefined;
  #deaf: ReturnType<typeof setTimeout> | undefined;
  #quiet: ReturnType<typeof setTimeout> | undefined;
  #sentWork = "";
  #isStale = false;
  #crashes = 0;

  constructor(experiment: Experiment) {
    this.experiment = experiment;
  }

  get display(): Display {
    return this.experiment?.display ?? {};
  }

  /** The report of the latest scene, if it has one. It is parsed anew each time. */
  readReport(): Report | undefined {
    return this.#report ? unpackReport(this.#report) : undefined;
  }

  listen(listeners: Partial<Listeners>): void {
    this.listeners.push(listeners);
  }

  /** Takes a language that has been loaded, and has everything worded again. */
  setLanguage(language: Language): void {
    speak(language);
    if (language === this.language) return;
    this.language = language;
    this.close();
    this.refresh();
  }

  /** A new Experiment gets a fresh chance, whatever the last one did to its worker. */
  protected replace(experiment: Experiment): void {
    this.experiment = experiment;
    this.#crashes = 0;
    this.refresh();
  }

  /** Whether some view is about a point of the plot. */
  get usesPoint(): boolean {
    return ["inside", "arithmetic", "compare"].some((name) => this.#watchers.has(name));
  }

  /** Lets the pointer stand in for `display.point`, without changing the Experiment. */
  hover(pointer: Display["point"]): void {
    if (String(pointer) === String(this.#pointer)) return;
    this.#pointer = pointer;
    this.refresh();
  }

  watch(name: string, watcher: Watcher): void {
    this.#watchers.set(name, watcher);
    this.refresh();
  }

  unwatch(name: string, watcher: Watcher): void {
    if (this.#watchers.get(name) === watcher) this.#watchers.delete(name);
  }

  refresh(): void {
    if (!this.#isStale) queueMicrotask(() => this.#grace ?? this.#send());
    this.#isStale = true;
    this.isSettled = false;
    this.halt = undefined;
    this.notify();
  }

  cancel(): void {
    this.#connection?.send({ kind: "cancel" });
    this.#stop("cancelled");
    this.#awaitEar();
  }

  ask<Answer>(query: object): Promise<Answer> {
    if (!this.#connection) return Promise.reject(new Error(t("view.no_model")));
    return new Promise((resolve, reject) => {
      this.#questions.set(++this.#question, { resolve, reject } as PromiseWithResolvers<unknown>);
      this.#connection?.send({ kind: "ask", question: this.#question, query: pack(query) });
    });
  }

  /** Frees the worker's side. The next change opens it again. */
  close(): void {
    this.#connection?.close();
    this.#crew?.close();
    this.#connection = this.#crew = undefined;
    this.#stop(undefined);
    for (const question of this.#questions.values()) question.reject(new Error(t("view.no_model")));
    this.#questions.clear();
  }

  notify(): void {
    for (const listeners of this.listeners) listeners.change?.();
  }

  #awaitEar(): void {
    this.#deaf ??= setTimeout(() => {
      this.#crashes = 0;
      this.#connection?.abandon();
    }, DEAF_MS);
  }

  #stop(halt: Exchange["halt"]): void {
    for (const timer of [this.#grace, this.#deaf, this.#quiet]) clearTimeout(timer);
    this.#grace = this.#deaf = this.progress = undefined;
    this.#isStale = false;
    this.halt = halt;
    this.notify();
  }

  #send(): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
    if (!this.#isStale) return;
    this.#isStale = false;
    if (this.#watchers.size === 0) return;

    const { data, ...rest } = this.experiment ?? {};
    const isNew = !this.#connection;
    this.#connection ??= connect(this.language, (update) => this.#receive(update));
    this.#crew ??= new Crew(this.#connection, this.language);
    const hasNewData = isNew || data !== this.#sentData;
    if (hasNewData) {
      this.#connection.sendData(data);
      this.#crew.setData(data);
    }
    this.#sentData = data;
    const work = pack({ ...rest, display: null })[0];
    // Only work that is no longer wanted may be thrown away, and a new worker needs time to start.
    if (!isNew && (hasNewData || work !== this.#sentWork) && this.progress) this.#awaitEar();
    this.#sentWork = work;
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => this.#receive({ kind: "progress", share: this.progress?.share }), QUIET_MS);

    const isMain = (name: string): number => Number(name === "surface" || name === this.display.view);
    const views = [...this.#watchers].sort(([a], [b]) => isMain(b) - isMain(a));
    this.#lead = views[0]?.[0] ?? "";
    const experiment = pack(
      mergePatch({ ...rest, data: data && {} }, this.#pointer ? { display: { point: this.#pointer } } : {}),
    )[0];
    this.#connection.send({
      kind: "request",
      request: ++this.#request,
      experiment,
      views: views.map(([name, { viewport }]) => [name, viewport]),
    });
    this.#grace = setTimeout(() => this.#send(), GRACE_MS);
  }

  #receive(update: Update): void {
    speak(this.language);
    const isCurrent = "request" in update && update.request === this.#request;
    switch (update.kind) {
      case "scene":
        this.scene = update.scene;
        this.#report = update.report;
        this.#findings = {};
        break;
      case "view":
        if (update.content.finding) this.#findings[update.content.finding[0]] = update.content.finding[1];
        this.#watchers.get(update.name)?.show(update.content, update.picture);
        if (isCurrent && update.name === this.#lead && !update.isPreview) this.#finish();
        return;
      case "jobs":
        this.#crew?.offer(update.jobs);
        return;
      case "answer": {
        const question = this.#questions.get(update.question);
        this.#questions.delete(update.question);
        if (update.error) question?.reject(new Error(update.error));
        else question?.resolve(update.answer);
        return;
      }
      case "progress":
        this.progress = this.halt ? undefined : { share: update.share };
        break;
      case "taken":
        clearTimeout(this.#deaf);
        this.#deaf = undefined;
        return;
      case "idle":
        if (isCurrent) clearTimeout(this.#quiet);
        if (!isCurrent || !this.progress) return;
        this.progress = undefined;
        break;
      case "needsFullBuild":
        this.progress = { share: undefined };
        loadFullBuild().then(
          () => {
            this.close();
            this.refresh();
          },
          () => this.#stop("not_loaded"),
        );
        break;
      case "crashed":
        this.#recover();
    }
    this.notify();
  }

  #finish(): void {
    const isLatest = !this.#isStale;
    const [packed, findings, error] = [this.#report, this.#findings, this.scene?.error];
    this.#send();
    if (!isLatest) return;
    this.isSettled = true;
    // A large report takes time to parse, and most are never read.
    let report: Report | undefined;
    const read = (): Report => {
      report ??= { ...(packed && unpackReport(packed)), ...findings } as Report;
      return report;
    };
    for (const listeners of this.listeners) error ? listeners.failed?.(error.text) : listeners.drawn?.(read);
  }

  /** The fault may have been a neighbour's in the same worker, so one more try is fair. */
  #recover(): void {
    const { halt } = this;
    this.close();
    if (halt) {
      this.#stop(halt);
      return;
    }
    if (++this.#crashes < 2) {
      this.refresh();
      return;
    }
    this.#stop("crashed");
    for (const listeners of this.listeners) listeners.failed?.(t("page.crashed"));
  }
}
