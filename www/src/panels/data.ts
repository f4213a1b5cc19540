import { html, nothing, type TemplateResult } from "lit";
import { checkbox, dropdown, fold, type Option, type Part, toggled } from "../controls/basic.js";
import { type Form, paramControls, type Values } from "../controls/params.js";
import { schema, t, term } from "../engine/text.js";
import type { Experiment } from "../engine/types.js";
import { sketch } from "../figure/sketch.js";
import type { Surroundings } from "../figure/view.js";
import { thumbnail } from "../generated/full/glue.js";
import { choosePreset, PRESETS, SPLIT } from "../state/choices.js";
import { chosenFeatures, FRESH_PLOT, taskOf } from "../state/model.js";
import type { Session } from "../state/session.js";

const MOST_LISTED = 200;

const sourceOf = (data: Experiment["data"] | undefined): Form["component"] | undefined =>
  schema().sources.find(({ name }) => name === (data as Values | undefined)?.name);

/** The built-in data sets, by picture. */
export function dataTiles({ session, theme }: Surroundings): TemplateResult {
  const tile = (preset: (typeof PRESETS)[number]): TemplateResult => {
    const source = sourceOf(preset.data);
    const draw = (...size: [number, number, number]): Uint8Array =>
      thumbnail(JSON.stringify({ version: 1, model: { type: "SVC" }, ...preset, target: null }), ...size);
    return html`<button class="tile" title=${source?.help ?? ""} aria-pressed=${source === sourceOf(session.experiment.data)} @click=${() => choosePreset(session, preset)}>
      ${sketch(preset, [52, 32], theme, draw)}<span>${source?.label}</span>
    </button>`;
  };
  return html`<div class="tiles" role="group" aria-label=${t("page.data")}>${PRESETS.map(tile)}</div>`;
}

/** A generated data set's size, noise and seed. */
export function sourceControls(session: Session, access?: Form["access"]): Part {
  const component = sourceOf(session.experiment.data);
  if (!component?.params.length) return nothing;
  const change = (data: Values, live?: boolean): void => {
    const { features: _features, classes: _classes, ...rest } = session.experiment;
    session.set(
      { ...rest, data: data as Experiment["data"], display: { ...session.display, axes: null, held: null } },
      live,
    );
  };
  return paramControls({ component, values: session.experiment.data as Values, change, access });
}

/** What a regression predicts: the label column, if it holds numbers, or one of the features. */
export function targetPicker(session: Session): Part {
  const { scene, experiment } = session;
  if (!scene || taskOf(experiment.model) !== "regression") return nothing;
  const numeric = scene.features.filter(({ categories }) => !categories);
  const options = numeric.map(({ name }): Option<unknown> => [name, term(experiment, name)]);
  options.unshift([null, scene.numeric_label ?? "–"]);
  const chosen = typeof experiment.target === "number" ? scene.features[experiment.target]?.name : experiment.target;
  const choose = (target: unknown): void => {
    const isOnlyFeature = chosenFeatures(experiment, scene).every((name) => name === target);
    session.patch({ target, ...(isOnlyFeature && { features: null }), display: FRESH_PLOT });
  };
  return html`<div class="row"><span class="title">${t("page.target")} <code>target</code></span>
    ${dropdown(t("page.target"), options, chosen ?? null, choose)}</div>`;
}

export function featureFold({ session, theme }: Surroundings, offersClasses = true): TemplateResult {
  const { features = [], classes = [] } = session.scene ?? {};
  const [names, labels] = [features.map(({ name }) => name), classes.map(({ label }) => label)];
  const [chosen, kept] = [
    chosenFeatures(session.experiment, session.scene),
    Array.isArray(session.experiment.classes) ? session.experiment.classes : labels,
  ];
  const choose = (features: string[] | null): void => session.patch({ features, display: FRESH_PLOT });
  const feature = (name: string): TemplateResult =>
    checkbox(
      term(session.experiment, name),
      chosen.includes(name),
      (isOn) => choose(toggled(names, chosen, name, isOn)),
      chosen.length === 1 && chosen[0] === name,
    );
  const group = ({ label, name, style }: (typeof classes)[number]): TemplateResult =>
    checkbox(html`${theme.marker(style % 50)}${name}`, kept.includes(label), (isOn) =>
      session.patch({ classes: toggled(labels, kept, label, isOn) }),
    );
  return fold(
    t(offersClasses ? "page.features_and_classes" : "page.features"),
    t("page.feature_count", { chosen: chosen.length, all: names.length }),
    html`<div class="row"><span class="title">${offersClasses ? t("page.features") : nothing}</span>
        <button class="small" ?disabled=${chosen.length === names.length} @click=${() => choose(null)}>${t("page.use_all")}</button></div>
      <div class="checks">${names.slice(0, MOST_LISTED).map(feature)}</div>
      ${offersClasses && classes.length ? html`<span class="title">${t("page.classes")}</span><div class="checks">${classes.map(group)}</div>` : nothing}`,
  );
}

/** The parameters of `split` or `cross_validation`, behind a switch. */
export function sectionControls(
  session: Session,
  key: "split" | "cross_validation",
  access?: Form["access"],
): TemplateResult {
  const [component, values] = [schema()[key], session.experiment[key]];
  const change = (values: Values, live?: boolean): void => session.set({ ...session.experiment, [key]: values }, live);
  const toggle = (isOn: boolean): void =>
    session.patch({ [key]: isOn ? (key === "split" ? SPLIT : { shuffle: true }) : null });
  return html`${access ? nothing : html`<div class="field">${checkbox(component.label, !!values, toggle)}<p class="help">${component.help}</p></div>`}
    ${values ? paramControls({ component, values, change, access }) : nothing}`;
}

export function splitFold(session: Session): TemplateResult {
  const size = session.experiment.split && (session.experiment.split.test_size ?? 0.25);
  const state = !size ? t("page.no_split") : size < 1 ? `${Math.round(size * 100)}%` : String(size);
  return fold(
    t("page.test_rows"),
    state,
    html`${sectionControls(session, "split")}${sectionControls(session, "cross_validation")}`,
  );
}

export function sourceFold(session: Session): Part {
  const controls = sourceControls(session);
  return controls === nothing
    ? nothing
    : fold(t("page.source"), t("page.row_count", { count: session.scene?.rows ?? 0 }), controls);
}
