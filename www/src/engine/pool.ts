import { Host } from "./host.js";
import type { Language } from "./language.js";
import { pack } from "./pack.js";
import type { Addressed, Command, Update } from "./protocol.js";
import { catalogueOf, speak } from "./text.js";
import { piecesOf, takingTurns } from "./turns.js";
import { workerModule } from "./wasm.js";

type Listener = (update: Update) => void;

interface Channel {
  send(command: Addressed<Command>, transfer?: Transferable[]): void;
  stop(): void;
}

const MOST_WORKERS = Math.max(1, Math.min(4, navigator.hardwareConcurrency || 2));
const ownUrl = (document.currentScript as HTMLScriptElement | null)?.src;

function startWorker(
  url: string,
  setup: { module: WebAssembly.Module; catalogue: string | undefined },
  receive: (update: Addressed<Update>) => void,
): Promise<Channel> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(url);
    // A host's policy refuses a worker with an event, not an exception.
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(event);
    };
    worker.onmessage = () => {
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = () => receive([0, { kind: "crashed" }]);
      resolve({
        send: (command, transfer) => worker.postMessage(command, { transfer }),
        stop: () => worker.terminate(),
      });
    };
    worker.postMessage(setup);
  });
}

/** A worker from a blob; where the host forbids that, from this script's address; and else this thread. */
async function openChannel(language: Language, receive: (update: Addressed<Update>) => void): Promise<Channel> {
  const setup = { module: await workerModule(), catalogue: catalogueOf(language) };
  const blob = URL.createObjectURL(new Blob([`(${runWorker})()`], { type: "text/javascript" }));
  try {
    return await startWorker(blob, setup, receive).catch(() =>
      ownUrl ? startWorker(ownUrl, setup, receive) : Promise.reject(),
    );
  } catch {
    // The lab is still running when it posts, so replies must wait until it returns.
    const host = new Host(
      (update) => queueMicrotask(() => receive(update)),
      () => speak(language),
    );
    return { send: (command) => host.receive(command), stop: () => {} };
  } finally {
    URL.revokeObjectURL(blob);
  }
}

/** A worker speaks one language for life, so nothing that it has cached can be in another. */
class Member {
  readonly listeners = new Map<number, Listener>();
  readonly language: Language;
  readonly channel: Promise<Channel>;

  constructor(language: Language) {
    this.language = language;
    this.channel = openChannel(language, ([lab, update]) =>
      update.kind === "crashed" ? this.crash() : this.listeners.get(lab)?.(update),
    );
  }

  retire(): void {
    members.delete(this);
    this.channel.then((channel) => channel.stop());
  }

  crash(): void {
    const listeners = [...this.listeners.values()];
    this.listeners.clear();
    this.retire();
    for (const listener of listeners) listener({ kind: "crashed" });
  }
}

const members = new Set<Member>();
let lastLab = 0;

export interface Connection {
  /** Stands for the worker that it is on. */
  readonly worker: object;
  send(command: Command): void;
  /** A large table goes in pieces, so the page stays responsive. Later commands wait for it. */
  sendData(data: unknown): void;
  close(): void;
  /** Ends its worker as if that had crashed. */
  abandon(): void;
}

/** Opens a lab on the least crowded of the workers that a page's widgets share. */
export function connect(language: Language, listener: Listener): Connection {
  return connectBeside([], language, listener) as Connection;
}

/** The same, on a worker that none of the others is on, if there can be one. */
export function connectBeside(others: Connection[], language: Language, listener: Listener): Connection | undefined {
  const speakers = (): Member[] => [...members].filter((member) => member.language === language);
  if (speakers().length < MOST_WORKERS) members.add(new Member(language));
  const free = speakers().filter((member) => others.every(({ worker }) => worker !== member));
  const [member] = free.sort((a, b) => a.listeners.size - b.listeners.size);
  if (!member) return undefined;
  const lab = ++lastLab;
  member.listeners.set(lab, listener);
  let queue: Promise<unknown> = member.channel;
  const enqueue = (work: (channel: Channel) => unknown): void => {
    queue = queue.then(() => member.channel).then(work);
  };
  const send = (command: Command): void => enqueue((channel) => channel.send([lab, command]));
  return {
    worker: member,
    abandon: () => member.crash(),
    send,
    sendData(data) {
      const [json, buffers] = pack(data);
      enqueue(async (channel) => {
        const giveWay = takingTurns();
        for (const [buffer, numbers] of buffers.entries()) {
          for (const view of piecesOf(numbers)) {
            const piece = view.slice();
            channel.send([lab, { kind: "numbers", buffer, length: numbers.length, piece }], [piece.buffer]);
            await giveWay();
          }
        }
      });
      send({ kind: "data", json });
    },
    close() {
      send({ kind: "close" });
      if (member.listeners.delete(lab) && member.listeners.size === 0) member.retire();
    },
  };
}
