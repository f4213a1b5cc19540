import type { Experiment } from "../engine/types.js";
import type { Session } from "./session.js";

const MOST_STATES = 200;

/** Undo and redo. Experiments are never changed in place, so a state is just a reference. */
export class Undo {
  readonly #session: Session;
  #states: Experiment[];
  #position = 0;

  constructor(session: Session) {
    this.#session = session;
    this.#states = [session.experiment];
    session.listen({ commit: () => this.#record() });
  }

  can(direction: -1 | 1): boolean {
    return this.#position + direction in this.#states;
  }

  go(direction: -1 | 1): void {
    if (!this.can(direction)) return;
    this.#position += direction;
    this.#session.set(this.#states[this.#position] as Experiment);
  }

  #record(): void {
    const { experiment } = this.#session;
    if (experiment === this.#states[this.#position]) return;
    this.#states = [...this.#states.slice(0, this.#position + 1), experiment].slice(-MOST_STATES);
    this.#position = this.#states.length - 1;
  }
}
