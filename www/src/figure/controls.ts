import { html, nothing, type TemplateResult } from "lit";
import { dropdown, fold, inputOf, type Option, type Part, segments } from "../controls/basic.js";
import { numberRow } from "../controls/slider.js";
import { t } from "../engine/text.js";
import type { Action, Dial, List, Menu, Spot } from "../generated/types.js";
import type { Session } from "../state/session.js";

/** Applies an action with a value in place of its "#". */
export function fill(session: Session, { patch }: Action, value: unknown, isLive = false): void {
  session.patch(
    JSON.parse(JSON.stringify(patch), (_, item) => (item === "#" ? value : item)),
    isLive,
  );
}

export function menu(session: Session, { label, options, chosen }: Menu): TemplateResult {
  const listed = options.map((option, i): Option<number> => [i, option.label]);
  const isPrompt = Object.keys(options[0]?.patch ?? {}).length === 0;
  const isLong = options.length > 5 || options.some(({ label }) => label.length > 20);
  return (isPrompt || isLong ? dropdown : segments)(label, listed, chosen, (i) =>
    session.patch(options[i]?.patch ?? {}),
  );
}

export function dial(session: Session, { action, value, range, is_whole }: Dial): TemplateResult {
  return numberRow(action.label, range, value, (value, isLive) => fill(session, action, value ?? 0, isLive), is_whole);
}

/** What is no number goes to the engine as it is, whose message says so. */
export function list(session: Session, { action, values }: List): TemplateResult {
  const typed = (event: Event): void => {
    const items = inputOf(event)
      .value.split(/[\s,;，]+/)
      .filter(Boolean);
    fill(
      session,
      action,
      items.map((item) => (Number.isFinite(Number(item)) ? Number(item) : item)),
    );
  };
  return html`<label class="row list"><span>${action.label}</span>
    <input class="number" .value=${values.join(", ")} @change=${typed} /></label>`;
}

export function button(session: Session, action: Action): TemplateResult {
  return html`<button class="small" @click=${() => session.patch(action.patch)}>${action.label}</button>`;
}

/** A finger needs 24 px. Smaller spots stay for a mouse, and are also listed as ordinary buttons. */
const areSmall = (spots: Spot[]): boolean => spots.some(({ area }) => Math.min(area.width, area.height) < 24);

export function spotsOver(session: Session, spots: Spot[]): TemplateResult[] {
  const isListed = areSmall(spots);
  return spots.map(({ area, action }) => {
    const place = `left: ${area.left}px; top: ${area.top}px; width: ${area.width}px; height: ${area.height}px`;
    return html`<button class="spot" .style=${place} title=${action.label} aria-label=${action.label}
      aria-hidden=${isListed} tabindex=${isListed ? -1 : 0} @click=${() => session.patch(action.patch)}></button>`;
  });
}

export function spotList(session: Session, spots: Spot[]): Part {
  if (!areSmall(spots)) return nothing;
  return fold(
    t("page.spots"),
    "",
    html`<div class="chips">${spots.map(({ action }) => button(session, action))}</div>`,
  );
}

/** Lies over the figure, and turns a dial to the value nearest the pointer. The dial's slider does it by keyboard. */
export function track(session: Session, { action, track }: Dial): TemplateResult {
  const follow = (event: PointerEvent): void => {
    const surface = event.currentTarget as Element;
    if (event.type === "pointerdown") surface.setPointerCapture(event.pointerId);
    if (!surface.hasPointerCapture(event.pointerId)) return;
    const gap = ([[x, y]]: Dial["track"][number]): number => Math.hypot(x - event.offsetX, y - event.offsetY);
    fill(session, action, track.reduce((best, other) => (gap(other) < gap(best) ? other : best))[1], true);
  };
  return html`<div class="track" @pointerdown=${follow} @pointermove=${follow} @lostpointercapture=${() => session.commit()}></div>`;
}
