import type { Language } from "../engine/language.js";
import { type Connection, connectBeside } from "../engine/pool.js";
import type { Update } from "../engine/protocol.js";

/** Helpers hold a copy of the data, so they do not wait long for more work. */
const IDLE_MS = 10_000;

interface Helper {
  connection: Connection;
  dataVersion?: number;
}

/** Labs on the other workers, which take a lab's jobs from the far end of its list. It would manage without them. */
export class Crew {
  readonly #lead: Connection;
  readonly #language: Language;
  #helpers: Helper[] = [];
  #data: unknown;
  #dataVersion = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  constructor(lead: Connection, language: Language) {
    this.#lead = lead;
    this.#language = language;
  }

  /** Results for earlier data are dropped from here on. */
  setData(data: unknown): void {
    this.#data = data;
    this.#dataVersion++;
  }

  /** One job a line. With none, the helpers stop. */
  offer(lines: string): void {
    const jobs = lines ? lines.split("\n").reverse() : [];
    clearTimeout(this.#idle);
    if (jobs.length) this.#hire(jobs.length);
    else this.#idle = setTimeout(() => this.close(), IDLE_MS);
    for (const [place, helper] of this.#helpers.entries()) {
      if (jobs.length && helper.dataVersion !== this.#dataVersion) {
        helper.connection.sendData(this.#data);
        helper.dataVersion = this.#dataVersion;
      }
      const share = jobs.filter((_, i) => i % this.#helpers.length === place);
      helper.connection.send({ kind: "help", request: this.#dataVersion, jobs: share.join("\n") });
    }
  }

  close(): void {
    clearTimeout(this.#idle);
    for (const { connection } of this.#helpers.splice(0)) connection.close();
  }

  #hire(most: number): void {
    while (this.#helpers.length < most) {
      const taken = [this.#lead, ...this.#helpers.map(({ connection }) => connection)];
      const connection = connectBeside(taken, this.#language, (update) => this.#receive(update));
      if (!connection) return;
      this.#helpers.push({ connection });
    }
  }

  #receive(update: Update): void {
    if (update.kind === "crashed") this.close();
    if (update.kind === "done" && update.request === this.#dataVersion)
      this.#lead.send({ kind: "supply", job: update.job, result: update.result });
  }
}
