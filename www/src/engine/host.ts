import { Lab } from "../generated/full/glue.js";
import type { Addressed, Command, Update } from "./protocol.js";

/** A new request waits for at most this long. */
const SLICE_MS = 4;
const PROGRESS_MS = 80;

interface Entry {
  lab: Lab;
  request: number;
  reportedAt: number;
}

/** Runs labs in turns, and lets messages in between the turns. */
export class Host {
  readonly #labs = new Map<number, Entry>();
  readonly #busy = new Set<number>();
  readonly #turns = new MessageChannel();
  readonly #post: (update: Addressed<Update>) => void;
  readonly #prepare: (() => void) | undefined;
  #isScheduled = false;

  /** `prepare` comes before each piece of work, for a host that shares its thread. */
  constructor(post: (update: Addressed<Update>) => void, prepare?: () => void) {
    this.#prepare = prepare;
    this.#post = post;
    this.#turns.port1.onmessage = () => {
      this.#isScheduled = false;
      this.#guard(() => this.#takeTurn());
    };
  }

  receive([id, command]: Addressed<Command>): void {
    this.#guard(() => {
      const entry = this.#labs.get(id) ?? {
        lab: new Lab((update: Update) => this.#post([id, update])),
        request: 0,
        reportedAt: 0,
      };
      this.#labs.set(id, entry);
      if (command.kind === "request" || command.kind === "cancel") this.#post([id, { kind: "taken" }]);
      switch (command.kind) {
        case "numbers":
          return entry.lab.addNumbers(command.buffer, command.length, command.piece);
        case "data":
          return entry.lab.setData(command.json);
        case "close":
          this.#labs.delete(id);
          this.#busy.delete(id);
          return entry.lab.free();
        case "cancel":
          return entry.lab.cancel();
        case "supply":
          return entry.lab.supply(command.job, command.result);
        case "help":
          entry.lab.help(command.request, command.jobs);
          break;
        case "ask":
          entry.lab.ask(command.question, ...command.query);
          break;
        case "request": {
          const sizes = Float64Array.from(command.views.flatMap(([, viewport]) => viewport));
          entry.lab.request(
            command.request,
            command.experiment,
            command.views.map(([name]) => name),
            sizes,
          );
          entry.request = command.request;
          entry.reportedAt = performance.now();
        }
      }
      this.#busy.add(id);
      this.#schedule();
    });
  }

  /** After a panic or a failed allocation the instance is damaged, and has to be replaced. */
  #guard(work: () => void): void {
    try {
      this.#prepare?.();
      work();
    } catch (error) {
      console.error(error);
      this.#busy.clear();
      this.#post([0, { kind: "crashed" }]);
    }
  }

  #schedule(): void {
    if (this.#isScheduled || this.#busy.size === 0) return;
    this.#isScheduled = true;
    this.#turns.port2.postMessage(null);
  }

  #takeTurn(): void {
    const [id = 0] = this.#busy;
    const entry = this.#labs.get(id);
    this.#busy.delete(id);
    if (entry?.lab.work(SLICE_MS)) {
      this.#busy.add(id);
      if (performance.now() - entry.reportedAt > PROGRESS_MS) {
        entry.reportedAt = performance.now();
        this.#post([id, { kind: "progress", share: entry.lab.progress() }]);
      }
    } else if (entry) {
      this.#post([id, { kind: "idle", request: entry.request }]);
    }
    this.#schedule();
  }
}
