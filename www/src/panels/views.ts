import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { dropdown, type Option, segments } from "../controls/basic.js";
import { t } from "../engine/text.js";
import "../figure/surface.js";
import type { Surroundings } from "../figure/view.js";
import type { Drawing } from "../state/drawing.js";
import { stepLabel, stepsOf } from "./prepare.js";

/** The views that choose among models. They never show a test score. */
export const STUDIES = ["compare", "folds", "learning", "validation", "grid", "resamples"];

/** Without a height, the figure fills what room it is given. */
export function view(lab: Surroundings, name: string, height?: number): unknown {
  if (name === "compare")
    return html`<separatrix-surface name="compare" .lab=${lab} .height=${height}></separatrix-surface>`;
  return keyed(name, html`<separatrix-view name=${name} .lab=${lab} .height=${height}></separatrix-view>`);
}

export function surface(lab: Surroundings, drawing: Drawing, ownsWheel: boolean): TemplateResult {
  return html`<separatrix-surface name="surface" .lab=${lab} .drawing=${drawing} .ownsWheel=${ownsWheel}></separatrix-surface>`;
}

export function beforeAndAfter(lab: Surroundings): TemplateResult {
  const { session } = lab;
  const options = stepsOf(session).map((step, i): Option<number> => [i, `${i + 1}. ${stepLabel(step)}`]);
  const chosen = Math.min(session.display.step ?? 0, options.length - 1);
  const menu = (options.length > 4 ? dropdown : segments)(t("page.step"), options, chosen, (step) =>
    session.patch({ display: { step } }),
  );
  return html`<div class="stack">${options.length > 1 ? menu : nothing}${view(lab, "before", 200)}${options.length ? view(lab, "after", 200) : nothing}</div>`;
}
