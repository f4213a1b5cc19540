import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { dropdown, inputOf, type Option } from "../controls/basic.js";
import { icon, iconButton } from "../controls/icons.js";
import { typedNumber } from "../controls/slider.js";
import { t } from "../engine/text.js";
import type { Report } from "../generated/types.js";
import { type Challenge, type Goal, isShare, isSolved, MEASURES, measured } from "../state/challenge.js";

const BOUNDS = ["at_least", "at_most"] as const;
const tidy = (value: number): number => Number(value.toPrecision(10));

/** A goal to start from: every row right, or a little less of whatever else is measured. */
function firstGoal(measure: string, report: Report | undefined): Goal {
  if (isShare(measure)) return { measure, at_least: 1 };
  if (measure.endsWith("r2")) return { measure, at_least: 0.95 };
  const now = measured({ measure }, report) ?? 1;
  return { measure, at_most: Number.isInteger(now) ? Math.floor(now * 0.8) : Number((now * 0.8).toPrecision(2)) };
}

/** The Share dialog's form for a challenge. It offers the measures that `report` has. */
export function challengeForm(
  challenge: Challenge,
  report: Report | undefined,
  change: (challenge: Challenge) => void,
): TemplateResult {
  const { text = "", goals } = challenge;
  const available = Object.keys(MEASURES).filter((measure) => measured({ measure }, report) !== undefined);
  const row = (goal: Goal, i: number): TemplateResult => {
    const { measure } = goal;
    const bound = goal.at_least === undefined ? "at_most" : "at_least";
    const [limit, scale] = [goal[bound] ?? 0, isShare(measure) ? 100 : 1];
    const set = (goal: Goal): void => change({ ...challenge, goals: goals.with(i, goal) });
    const typed = (event: Event): void => {
      const number = typedNumber(inputOf(event).value.replace("%", "").trim() || "none") / scale;
      set(Number.isFinite(number) ? { ...goal, [bound]: tidy(scale > 1 ? Math.min(number, 1) : number) } : goal);
    };
    const measures = [...new Set([...available, measure])].map((name): Option<string> => [name, t(`measure.${name}`)]);
    const bounds = BOUNDS.map((name): Option<string> => [name, t(`share.${name}`)]);
    return html`<div class="goal" role="group" aria-label=${t("share.goal", { number: i + 1 })}>
      ${dropdown(t("share.measure"), measures, measure, (name) => set(firstGoal(name, report)))}
      ${dropdown(t("share.bound"), bounds, bound, (name) => set({ measure, [name]: limit }))}
      <input class="number" inputmode="decimal" aria-label=${t("share.limit")} .value=${live(tidy(limit * scale) + (scale > 1 ? "%" : ""))} @change=${typed} />
      ${iconButton("close", t("share.remove_goal"), () => change({ ...challenge, goals: goals.toSpliced(i, 1) }))}
    </div>`;
  };
  const next = ["test_accuracy", ...available].find(
    (name) => available.includes(name) && !goals.some(({ measure }) => measure === name),
  );
  const reword = (event: Event): void => change({ goals, text: inputOf(event).value.trim() || undefined });
  return html`${goals.map(row)}
    ${goals.length ? html`<textarea class="plain" rows="2" aria-label=${t("share.task")} placeholder=${t("share.task")} .value=${text} @change=${reword}></textarea>` : html`<p class="help">${t("share.challenge_help")}</p>`}
    <div role="status">${goals.length && isSolved(challenge, report) ? html`<p class="notice">${t("share.already_solved")}</p>` : nothing}</div>
    <button ?disabled=${!next} @click=${() => next && change({ ...challenge, goals: [...goals, firstGoal(next, report)] })}>${icon("add")}${t("share.add_goal")}</button>`;
}
