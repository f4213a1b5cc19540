import { html, nothing, type TemplateResult } from "lit";
import { schema, t } from "../engine/text.js";
import { newSeed } from "../generated/full/glue.js";
import type { ComponentSchema, Feature, ParamSchema } from "../generated/types.js";
import { startingModel, taskOf } from "../state/model.js";
import type { Access } from "../state/offer.js";
import { checkbox, dropdown, fold, inputOf, type Option, type Part, segments, toggled } from "./basic.js";
import { iconButton } from "./icons.js";
import { slider, stops, typedNumber } from "./slider.js";

export type Values = Record<string, unknown>;

/** A component's parameters, and how to change them. */
export interface Form {
  component: ComponentSchema;
  values: Values;
  change(values: Values, live?: boolean): void;
  /** The features that column parameters choose among. */
  features?: Feature[];
  /** How each parameter is offered. Without this, all are shown. */
  access?(name: string): Access;
}

const MOST_COLUMNS = 200;

export function paramControls(form: Form): TemplateResult {
  const { params } = form.component;
  const access = (param: ParamSchema): Access => form.access?.(param.name) ?? "shown";
  const applies = ({ only_when }: ParamSchema): boolean =>
    !only_when ||
    params.some((other) => other.name === only_when[0] && only_when[1].includes(current(form, other) as string));
  // Starting weights are set in the view of the neuron.
  const offered = params.filter(
    (param) => applies(param) && access(param) !== "hidden" && !param.name.endsWith("_init"),
  );
  const isFolded = (param: ParamSchema): boolean => param.rare && access(param) === "shown";
  const field = (param: ParamSchema): TemplateResult =>
    html`<fieldset class="field" data-param=${param.name} ?disabled=${access(param) === "locked"}>${control(form, param)}</fieldset>`;
  const rare = offered.filter(isFolded);
  return html`${offered.filter((param) => !isFolded(param)).map(field)}${rare.length ? fold(t("page.more"), "", rare.map(field)) : nothing}`;
}

/** A choice of model, with its parameters. */
export function modelControls(
  model: Values,
  change: (model: Values, live?: boolean) => void,
  access?: Form["access"],
): TemplateResult {
  const { models } = schema();
  const component = models.find(({ name }) => name === model.type);
  const picker = access?.("type") ?? "shown";
  return html`<fieldset class="field" ?disabled=${picker === "locked"} ?hidden=${picker === "hidden"}>
      ${dropdown(
        t("page.model"),
        models.map(({ name, label }): Option<unknown> => [name, label, t(`page.task_${taskOf({ type: name })}`)]),
        model.type,
        (type) => change(startingModel(type as string)),
      )}
      <p class="help">${component?.help} <code>${component?.name}</code></p>
    </fieldset>
    ${component ? paramControls({ component, values: model, change, access }) : nothing}`;
}

function current(form: Form, param: ParamSchema): unknown {
  return form.values[param.name] === undefined ? param.default : form.values[param.name];
}

function control(form: Form, param: ParamSchema): Part {
  const value = current(form, param);
  const set = (value: unknown, live = false): void => form.change({ ...form.values, [param.name]: value }, live);
  const isNamed = param.label.endsWith(` ${param.name}`);
  const title = html`<span class="title">${param.label} ${isNamed ? nothing : html`<code>${param.name}</code>`}</span>`;
  const help = html`<p class="help">${param.help}</p>`;
  switch (param.kind) {
    case "flag":
      return html`${checkbox(title, value === true, set)}${help}`;
    case "words":
      return html`<div class="row">${title}</div>${(param.options.length > 3 ? dropdown : segments)<unknown>(param.label, param.options, value, set)}${help}`;
    case "model":
      return html`<div class="row">${title}</div><div class="nested stack">${modelControls(value as Values, set)}</div>`;
    case "columns":
      return html`<div class="row">${title}</div>${columnPicker(form, param, set)}${help}`;
    case "structured":
      return html`<div class="row">${title}</div>${orderEditor(form, value)}${help}`;
    default:
      return html`<div class="row">${title}${numberBox(param, value, set)}</div>${numberSlider(form, param, value, set)}${help}`;
  }
}

/** Whatever is typed goes to the engine, whose message says what is wrong with it. */
function numberBox(param: ParamSchema, value: unknown, set: (value: unknown) => void): TemplateResult {
  const option = param.options.find(([word]) => word === value);
  const typed = (event: Event): void => {
    const text = inputOf(event).value.trim();
    const named = param.options.find(([, label]) => label === text);
    const number = typedNumber(text);
    set(text === "" ? undefined : named ? named[0] : Number.isFinite(number) ? number : text);
  };
  return html`${param.name === "random_state" ? iconButton("dice", t("page.new_seed"), () => set(newSeed())) : nothing}
    <input class="number" inputmode="decimal" aria-label=${param.label} placeholder="–" .value=${option ? "" : String(value)} @change=${typed} />`;
}

function numberSlider(
  form: Form,
  param: ParamSchema,
  value: unknown,
  set: (value: unknown, live?: boolean) => void,
): Part {
  const countsFeatures = ["k_features", "n_components"].includes(param.name) && form.features;
  const range = countsFeatures ? { min: 1, max: countsFeatures.length, log: false } : param.slider;
  if (!range && param.options.length === 0) return nothing;
  return html`<div class="row">
    ${range ? slider(param.label, stops(range, param.kind === "whole" || !!countsFeatures), value, set) : nothing}
    ${param.options.length ? segments<unknown>(param.label, param.options, value, set, "segments small") : nothing}
  </div>`;
}

function chosenColumns({ features = [], values }: Form, name: string): Feature[] {
  const given = values[name] as (string | number)[] | null | undefined;
  if (!given) return features.filter(({ categories }) => name === "subset" || categories);
  return given.flatMap((column) => features.filter((feature, i) => column === feature.name || column === i));
}

function columnPicker(form: Form, param: ParamSchema, set: (value: unknown) => void): TemplateResult {
  const all = (form.features ?? []).map(({ name }) => name);
  const chosen = chosenColumns(form, param.name).map(({ name }) => name);
  const change = (name: string, isOn: boolean): void => {
    const columns = toggled(all, chosen, name, isOn);
    // An order belongs to the columns that it was made for.
    if (form.values.categories) form.change({ ...form.values, columns, categories: undefined });
    else set(columns);
  };
  return html`<div class="checks">${all.slice(0, MOST_COLUMNS).map((name) => checkbox(name, chosen.includes(name), (isOn) => change(name, isOn)))}</div>`;
}

/** Each column's categories in a row. A click moves one a place earlier, or the first to the end. */
function orderEditor(form: Form, value: unknown): TemplateResult {
  const columns = chosenColumns(form, "columns");
  const orders = Array.isArray(value) ? (value as string[][]) : columns.map(({ categories }) => categories ?? []);
  const move = (column: number, place: number): void => {
    const order = orders[column] ?? [];
    const moved = order
      .toSpliced(place, 1)
      .toSpliced(place === 0 ? order.length : place - 1, 0, order[place] as string);
    form.change({ ...form.values, categories: orders.with(column, moved) });
  };
  const row = (
    { name }: Feature,
    column: number,
  ): TemplateResult => html`<div class="chips" role="group" aria-label=${name}>
    <span class="help">${name}</span>
    ${orders[column]?.map((category, place) => html`<button class="chip" title=${t("page.move_earlier")} @click=${() => move(column, place)}><small>${place}</small> ${category}</button>`)}
  </div>`;
  return html`${columns.map(row)}`;
}
