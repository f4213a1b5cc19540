import { html, nothing, type TemplateResult } from "lit";
import { dropdown, type Option, type Part, segments } from "../controls/basic.js";
import { icon, iconButton } from "../controls/icons.js";
import { numberRow } from "../controls/slider.js";
import { t, term } from "../engine/text.js";
import type { Surroundings } from "../figure/view.js";
import type { Held } from "../generated/types.js";
import { type Drawing, TOOLS, type Tool } from "../state/drawing.js";
import { FRESH_PLOT, taskOf } from "../state/model.js";
import type { Session } from "../state/session.js";
import { stepsOf } from "./prepare.js";

/** When the model has just the two plotted features, choosing another for an axis trains on that one instead. */
export function axisPickers(session: Session): Part {
  const { plot, features = [] } = session.scene ?? {};
  const isRegression = taskOf(session.experiment.model) === "regression";
  if (!plot || (isRegression ? plot.choices.length : plot.axes.length) < 2) return nothing;
  const retrains = plot.held_count === 0 && !plot.is_prepared;
  const names = retrains ? features.filter(({ categories }) => !categories).map(({ name }) => name) : plot.choices;
  const choose = (axis: number, name: string): void => {
    const axes = plot.axes.includes(name) ? plot.axes.toReversed() : plot.axes.with(axis, name);
    session.patch({ ...(retrains && { features: axes }), display: { axes, window: null } });
  };
  const picker = (
    key: string,
    axis: number,
  ): TemplateResult => html`<label class="axis"><span aria-hidden="true">${axis ? "↑" : "→"}</span>
    ${dropdown(
      t(key),
      names.map((name): Option<string> => [name, term(session.experiment, name)]),
      plot.axes[axis] as string,
      (name) => choose(axis, name),
    )}</label>`;
  return html`${picker("page.x_axis", 0)}${isRegression ? nothing : picker("page.y_axis", 1)}`;
}

export function spacePicker(session: Session): Part {
  const { plot } = session.scene ?? {};
  if (!plot || stepsOf(session).length === 0) return nothing;
  const spaces = ["input", "prepared"].map((space): Option<string> => [space, t(`page.space_${space}`)]);
  return dropdown(t("page.space"), spaces, plot.is_prepared ? "prepared" : "input", (space) =>
    session.patch({ display: { ...FRESH_PLOT, space } }),
  );
}

export function confidenceToggle(session: Session): Part {
  if (taskOf(session.experiment.model) !== "classification") return nothing;
  const { confidence = false } = session.display;
  return html`<button class="quiet" aria-pressed=${confidence} @click=${() => session.patch({ display: { confidence: !confidence } })}>
    ${icon("shade")}${t("page.confidence")}</button>`;
}

export function drawToggle(drawing: Drawing): TemplateResult {
  const isOn = !!drawing.tool && drawing.isPossible;
  return html`<button class="quiet" aria-pressed=${isOn} ?disabled=${!drawing.isPossible} title=${drawing.isPossible ? "" : t("draw.impossible")}
    @click=${() => drawing.choose(isOn ? undefined : "add")}>${icon("pencil")}${t("draw.edit")}</button>`;
}

export function drawTools({ theme, session }: Surroundings, drawing: Drawing): Part {
  if (!drawing.tool || !drawing.isPossible) return nothing;
  const choose = (style: number): void => {
    drawing.brush = style;
    drawing.choose(drawing.tool === "move" || drawing.tool === "erase" ? "add" : drawing.tool);
    session.notify();
  };
  const brush = ({ label, name }: Drawing["legend"][number], style: number): TemplateResult =>
    html`<button class="chip" aria-pressed=${style === drawing.brush} @click=${() => choose(style)}>${theme.marker(style)}${name ?? label}</button>`;
  return html`<div class="toolbar">
    ${segments(
      t("draw.tool"),
      TOOLS.map((tool): Option<Tool> => [tool, t(`draw.${tool}`)]),
      drawing.tool,
      (tool) => drawing.choose(tool),
    )}
    <div class="chips" role="group" aria-label=${t("draw.class")}>
      ${drawing.legend.map(brush)}${iconButton("add", t("draw.new_class"), () => drawing.addClass(), { disabled: !drawing.canAddClass })}
    </div>
    <button class="small" ?disabled=${session.scene?.rows === 0} @click=${() => drawing.startBlank()}>${t("draw.clear")}</button>
  </div>`;
}

/** Says that the plot is a slice, and lets the other features be moved. */
export function sliceNote(lab: Surroundings): Part {
  const { session } = lab;
  const { plot } = session.scene ?? {};
  if (!plot?.held_count) return nothing;
  const hold = (name: string, value: unknown, live = false): void =>
    session.patch({ display: { held: { [name]: value } } }, live);
  const control = ({ feature: { name, categories }, value, range }: Held): TemplateResult => {
    const label = term(session.experiment, name);
    const now = session.display.held?.[name] ?? value;
    return categories
      ? html`<div class="row"><span class="title">${label}</span>${dropdown<unknown>(
          label,
          categories.map((category) => [category, category]),
          now,
          (category) => hold(name, category),
        )}</div>`
      : numberRow(label, range, Number(now), (value, live) => hold(name, value, live));
  };
  const isMoved = Object.keys(session.display.held ?? {}).length > 0;
  const trainOnAxes = (): void => session.patch({ features: plot.axes, display: { axes: plot.axes, held: null } });
  return html`<div class="slice">
    <details><summary>${t(isMoved ? "page.slice_moved" : "page.slice", { count: plot.held_count })}</summary>
      <fieldset class="held" ?disabled=${!lab.allows("axes")}>${plot.held.map(control)}</fieldset>
      ${isMoved && lab.allows("axes") ? html`<button class="small" @click=${() => session.patch({ display: { held: null } })}>${t("page.medians")}</button>` : nothing}
    </details>
    ${!plot.is_prepared && lab.allows("features") ? html`<button class="small" @click=${trainOnAxes}>${t("page.train_on_axes")}</button>` : nothing}
  </div>`;
}
