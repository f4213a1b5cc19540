import { html, nothing, type TemplateResult } from "lit";
import { dropdown, type Option, type Part } from "../controls/basic.js";
import { iconButton } from "../controls/icons.js";
import { paramControls, type Values } from "../controls/params.js";
import { schema, t } from "../engine/text.js";
import type { Step } from "../generated/types.js";
import { placeFor, setSteps } from "../state/choices.js";
import type { Session } from "../state/session.js";

export const stepsOf = (session: Session): Step[] =>
  Array.isArray(session.experiment.steps) ? session.experiment.steps : [];

export function stepLabel(step: Step): string {
  return schema().steps.find(({ name }) => name === step?.type)?.label ?? String(step?.type);
}

/** The steps in order. `open` is the one whose settings are showing. */
export function stepList(
  session: Session,
  open: number | undefined,
  setOpen: (step: number | undefined) => void,
): TemplateResult {
  const steps = stepsOf(session);
  const rearrange = (changed: Step[], step: number | undefined): void => {
    setSteps(session, changed, { step: step ?? null });
    setOpen(step);
  };
  const add = (type: string): void => {
    const place = placeFor(steps, type);
    const isWide = (session.scene?.inputs[place]?.length ?? 0) > 1;
    rearrange(steps.toSpliced(place, 0, { type, ...(type === "PCA" && isWide && { n_components: 2 }) } as Step), place);
  };

  const settings = (step: Step, i: number): Part => {
    const component = schema().steps.find(({ name }) => name === step.type);
    if (!component) return nothing;
    const change = (values: Values, live?: boolean): void => setSteps(session, steps.with(i, values as Step), {}, live);
    const move = (to: number): void => rearrange(steps.toSpliced(i, 1).toSpliced(to, 0, step), to);
    return html`<div class="stack settings">
      <p class="help">${component.help} <code>${component.name}</code></p>
      ${paramControls({ component, values: step, change, features: session.scene?.inputs[i] })}
      <div class="row">
        <button class="small" @click=${() => session.patch({ display: { view: "steps", step: i } })}>${t("page.before_after")}</button>
        <span class="gap"></span>
        ${iconButton("up", t("page.move_earlier"), () => move(i - 1), { disabled: i === 0 })}
        ${iconButton("down", t("page.move_later"), () => move(i + 1), { disabled: i === steps.length - 1 })}
      </div>
    </div>`;
  };
  const item = (step: Step, i: number): TemplateResult => html`<li class="step">
    <div class="row">
      <button class="quiet name" aria-expanded=${open === i} @click=${() => setOpen(open === i ? undefined : i)}>${stepLabel(step)}</button>
      ${iconButton("close", t("page.remove_step", { step: stepLabel(step) }), () => rearrange(steps.toSpliced(i, 1), undefined))}
    </div>
    ${open === i ? settings(step, i) : nothing}
  </li>`;

  const options = schema().steps.map(({ name, label }): Option<string> => [name, label]);
  return html`<ol class="steps">${steps.map(item)}
    <li class="adder">${dropdown(t("page.add_step"), [["", `+ ${t("page.add_step")}`], ...options], "", (type) => type && add(type))}</li></ol>`;
}
