import type { Display } from "../generated/types.js";

export const DEFAULT_VIEWS = ["surface", "scores", "curve"];
export const DEFAULT_CONTROLS = [
  "model.*",
  "playback",
  "axes",
  "confidence",
  "zoom",
  "export",
  "reset",
  "language",
  "study",
  "threshold",
];

/** `featured` is shown even if it is usually folded away. */
export type Access = "featured" | "shown" | "locked" | "hidden";

export const listOf = (value: unknown, otherwise: string[]): string[] => (Array.isArray(value) ? value : otherwise);

/** `model` covers the type and its parameters, `model.*` the parameters alone, and `model.C` just that one. */
export function accessTo(control: string, { controls, locked }: Display): Access {
  const [section = "", name] = control.split(".");
  const covers = (list: string[]): boolean =>
    !!name && (list.includes(section) || (name !== "type" && list.includes(`${section}.*`)));
  const [shown, fixed] = [listOf(controls, DEFAULT_CONTROLS), listOf(locked, [])];
  if (fixed.includes(control) || (covers(fixed) && !shown.includes(control))) return "locked";
  return shown.includes(control) ? "featured" : covers(shown) ? "shown" : "hidden";
}
