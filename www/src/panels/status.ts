import { html, nothing, type TemplateResult } from "lit";
import type { Part } from "../controls/basic.js";
import { t } from "../engine/text.js";
import { allowsAction, type Surroundings } from "../figure/view.js";
import type { Action, Notice } from "../generated/types.js";
import type { Drawing } from "../state/drawing.js";
import type { Session } from "../state/session.js";

export function scores({ scene }: Session): TemplateResult {
  const shown = scene?.scores.length
    ? scene.scores
    : [{ name: t("score.train_accuracy"), value: "–", detail: "", baseline: "" }];
  return html`<dl class="scores">
    ${shown.map(({ name, value, detail, baseline }) => html`<div><dt>${name}</dt><dd><strong>${value}</strong><div class="help">${detail}</div><div class="help">${baseline}</div></dd></div>`)}
  </dl>`;
}

/** Lies over the figures while they are out of date. */
export function progress(session: Session): Part {
  if (session.halt) {
    return html`<div class="veil"><div class="toast" role="status">${t(`page.${session.halt}`)}
      <button @click=${() => session.refresh()}>${t("page.resume")}</button></div></div>`;
  }
  if (!session.progress) return nothing;
  return html`<div class="veil busy"><div class="toast" role="status">${t("page.working")}
    <progress aria-label=${t("page.working")} value=${session.progress.share ?? nothing}></progress>
    <button @click=${() => session.cancel()}>${t("page.cancel")}</button></div></div>`;
}

/** What went wrong and what to do about it, or else how training ended. `undo` is one more way out of an error. */
export function notices(lab: Surroundings, drawing: Drawing, undo?: () => void, showsTestRows = true): TemplateResult {
  const { scene } = lab.session;
  const remedy = (action: Action): TemplateResult =>
    html`<button class="small" @click=${() => lab.session.patch(action.patch)}>${action.label}</button>`;
  const notice = ({
    kind,
    text,
    remedies,
  }: Notice): TemplateResult => html`<div class="notice" data-kind=${kind} role=${kind === "error" ? "alert" : nothing}>
    <p>${text}</p>
    <div class="chips">${remedies.filter((action) => allowsAction(lab, action)).map(remedy)}
      ${kind === "error" && undo ? html`<button class="small" @click=${undo}>${t("page.undo")}</button>` : nothing}</div>
  </div>`;
  const told = scene?.notices.filter(({ kind }) => showsTestRows || kind !== "overfitting") ?? [];
  const hint = { kind: "note", text: t("draw.hint"), remedies: [] };
  const all = drawing.isBlank ? [hint] : [scene?.error ?? [], told].flat();
  return html`<div class="notices" aria-live="polite">${all.map(notice)}</div>`;
}
