import type { Experiment } from "../engine/types.js";

const VIEWS = ["pairs", "steps", "selection", "compare", "folds", "learning", "validation", "grid", "resamples"];
const PANELS = ["inside", "weights", "roc"];

/** The address of a widget's Experiment in the playground, on the tabs that show what the widget does. */
export function playgroundFragment(experiment: Experiment): string {
  const { views, controls: _controls, locked: _locked, challenge: _challenge, ...rest } = experiment.display ?? {};
  const view = views?.includes("surface") ? undefined : views?.find((name) => VIEWS.includes(name));
  const display = { ...rest, view, panel: views?.find((name) => PANELS.includes(name)) };
  return `#${encodeURIComponent(JSON.stringify({ ...experiment, display }))}`;
}

/** Wires up what stands under a widget. Its link follows the reader's changes. */
export function wireLinks(frame: Element): void {
  const lab = frame.querySelector("separatrix-lab") as Element & { experiment?: Experiment; reset?(): void };
  const link = frame.querySelector("[data-playground]") as HTMLAnchorElement;
  const update = (): void => {
    if (lab.experiment) link.hash = playgroundFragment(lab.experiment);
  };
  for (const type of ["drawn", "failed"]) lab.addEventListener(type, update);
  update();
  frame.querySelector("[data-reset]")?.addEventListener("click", () => lab.reset?.());
}
