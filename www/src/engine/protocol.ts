import type { Area, Content, Scene } from "../generated/types.js";
import type { Packed } from "./pack.js";
import type { PackedReport } from "./report.js";

export type Viewport = [width: number, height: number, ratio: number];
export type Window = [left: number, right: number, bottom: number, top: number];

/** A figure's bytes, which only Rust reads, and where its plot lies. */
export interface Picture {
  bytes: Uint8Array;
  width: number;
  height: number;
  area: Area;
  window: Window;
}

export type Command =
  | { kind: "numbers"; buffer: number; length: number; piece: Float64Array }
  | { kind: "data"; json: string }
  | { kind: "request"; request: number; experiment: string; views: [name: string, viewport: Viewport][] }
  | { kind: "ask"; question: number; query: Packed }
  | { kind: "help"; request: number; jobs: string }
  | { kind: "supply"; job: string; result: string }
  | { kind: "cancel" }
  | { kind: "close" };

export type Update =
  | { kind: "scene"; request: number; scene: Scene; report: PackedReport | null }
  | { kind: "view"; request: number; name: string; content: Content; picture: Picture | null; isPreview: boolean }
  | { kind: "answer"; question: number; answer?: unknown; error?: string }
  | { kind: "jobs"; jobs: string }
  | { kind: "done"; request: number; job: string; result: string }
  | { kind: "taken" }
  | { kind: "progress"; share: number | undefined }
  | { kind: "idle"; request: number }
  | { kind: "needsFullBuild" }
  | { kind: "crashed" };

/** Several labs share a worker, so each message says which it is for. */
export type Addressed<Message> = [lab: number, message: Message];
