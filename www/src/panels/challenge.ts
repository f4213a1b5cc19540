import { html, nothing, type TemplateResult } from "lit";
import type { Part } from "../controls/basic.js";
import { icon } from "../controls/icons.js";
import { t } from "../engine/text.js";
import type { Report } from "../generated/types.js";
import { faultIn, type Goal, isMet, isShare, isSolved, measured } from "../state/challenge.js";
import type { Session } from "../state/session.js";

function shown({ measure }: Goal, value: number | undefined): string {
  if (value === undefined) return "–";
  if (isShare(measure)) return `${Number((value * 100).toFixed(1))}%`;
  return Math.abs(value) < 1e6
    ? String(Number.isInteger(value) ? value : Number(value.toPrecision(4)))
    : value.toExponential(1);
}

function goalLine(goal: Goal, report: Report | undefined): TemplateResult {
  const limits = (["at_least", "at_most"] as const).flatMap((bound) =>
    goal[bound] === undefined ? [] : t(`challenge.${bound}`, { limit: shown(goal, goal[bound]) }),
  );
  const isDone = isMet(goal, report);
  return html`<li class="row ${isDone ? "met" : ""}">
    <span class="tick" role="img" aria-label=${t(isDone ? "challenge.met" : "challenge.unmet")}>${isDone ? icon("tick") : nothing}</span>
    <span class="gap">${t("challenge.goal", { measure: t(`measure.${goal.measure}`), limits: limits.join(", ") })}</span>
    <strong>${shown(goal, measured(goal, report))}</strong></li>`;
}

/** The author's goals, each beside what the latest report gives. */
export function challengePanel({ display: { challenge } }: Session, report: Report | undefined): Part {
  if (!challenge) return nothing;
  const fault = faultIn(challenge);
  if (fault) return html`<div class="notice" data-kind="error" role="alert">${fault}</div>`;
  const { text, goals } = challenge;
  const isDone = isSolved(challenge, report);
  const count = goals.filter((goal) => isMet(goal, report)).length;
  return html`<div class="challenge ${isDone ? "solved" : ""}" role="group" aria-label=${t("challenge.title")}>
    <div class="row"><strong class="gap">${t("challenge.title")}</strong>
      <span class="verdict" role="status">${isDone ? t("challenge.solved") : t("challenge.progress", { count, goals: goals.length })}</span></div>
    ${text ? html`<p>${text}</p>` : nothing}
    <ol>${goals.map((goal) => goalLine(goal, report))}</ol>
  </div>`;
}
