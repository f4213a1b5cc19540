import type { Experiment } from "../engine/types.js";
import { FIRST_EXPERIMENT } from "../state/choices.js";
import { fromFragment, toFragment } from "../state/link.js";
import type { Session } from "../state/session.js";
import { keep, recall } from "./shelf.js";

/** Changes that follow each other this closely share one step of the browser's history. */
const PAUSE_MS = 250;
const LOCAL = "local=";
const STARTS = new Map<string, Experiment>([
  ["", FIRST_EXPERIMENT],
  ["compare", { ...FIRST_EXPERIMENT, display: { view: "compare" } }],
]);

/** Keeps the address and the session in step, so that reloading, Back and Forward all work. */
export class Address {
  /** Whether the work is too large for the address, and could not be stored either. */
  isUnstored = false;
  readonly #session: Session;
  readonly #report: (error: Error) => void;
  /** The Experiment that the address stands for. */
  #shown: Experiment | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(session: Session, report: (error: Error) => void) {
    this.#session = session;
    this.#report = report;
    this.#shown = session.experiment;
    session.listen({
      commit: () => {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#write(), PAUSE_MS);
      },
    });
    addEventListener("popstate", () => this.read());
  }

  async read(): Promise<void> {
    clearTimeout(this.#timer);
    const fragment = location.hash.slice(1);
    try {
      const found = fragment.startsWith(LOCAL)
        ? await recall(fragment.slice(LOCAL.length))
        : (STARTS.get(fragment) ?? (await fromFragment(fragment)));
      if (fragment !== location.hash.slice(1)) return;
      this.#shown = found;
      this.#session.set(found);
    } catch (error) {
      this.#report(error as Error);
    }
  }

  async #write(): Promise<void> {
    const { experiment } = this.#session;
    if (experiment === this.#shown) return;
    const written = this.#session.written();
    const link = await toFragment(written);
    const [key, isStored] = link ? ["", true] : await keep(written);
    const fragment = link ?? LOCAL + key;
    if (experiment !== this.#session.experiment) return;
    this.#shown = experiment;
    this.isUnstored = !isStored;
    this.#session.notify();
    if (`#${fragment}` !== location.hash) history.pushState(null, "", `#${fragment}`);
  }
}
