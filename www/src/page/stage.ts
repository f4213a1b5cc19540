// The parts of the page that show what was learned: the large figure, and the results beside it.
import { html, nothing, type TemplateResult } from "lit";
import { type Option, type Part, segments } from "../controls/basic.js";
import { icon } from "../controls/icons.js";
import { t } from "../engine/text.js";
import type { Surroundings } from "../figure/view.js";
import type { Report } from "../generated/types.js";
import { challengePanel } from "../panels/challenge.js";
import { axisPickers, confidenceToggle, drawToggle, drawTools, sliceNote, spacePicker } from "../panels/plot.js";
import { notices, progress, scores } from "../panels/status.js";
import { transport } from "../panels/transport.js";
import { beforeAndAfter, STUDIES, surface, view } from "../panels/views.js";
import type { Drawing } from "../state/drawing.js";
import { chosenFeatures, FRESH_PLOT, taskOf } from "../state/model.js";
import type { Player } from "../state/player.js";
import type { Session } from "../state/session.js";
import type { Undo } from "../state/undo.js";
import type { Predictor } from "./predict.js";

const VIEWS = ["surface", "pairs", "steps", "selection"];
const PANELS = ["confusion", "roc", "inside", "weights", "predict"];

/** The page's state, as these parts need it. */
export interface Desk {
  lab: Surroundings;
  drawing: Drawing;
  player: Player;
  undo: Undo;
}

function tabs(session: Session, key: "view" | "panel", names: string[]): TemplateResult {
  const options = names.map((name): Option<string> => [name, t(`tab.${name}`)]);
  const choose = (name: string): void => session.patch({ display: { [key]: name } });
  return segments(t(`page.${key}s`), options, session.display[key] ?? (names[0] as string), choose, "tabs");
}

function noticesWithUndo({ lab, drawing, undo }: Desk, showsTestRows: boolean): TemplateResult {
  return notices(lab, drawing, undo.can(-1) ? () => undo.go(-1) : undefined, showsTestRows);
}

/** Choosing among features means little while most are switched off. */
function unusedFeatures(session: Session): Part {
  const chosen = chosenFeatures(session.experiment, session.scene).length;
  const all = session.scene?.features.length ?? 0;
  if (chosen === all) return nothing;
  return html`<div class="toolbar"><span class="help">${t("table.some_features", { chosen, all })}</span>
    <button class="small" @click=${() => session.patch({ features: null, display: FRESH_PLOT })}>${t("page.use_all")}</button></div>`;
}

/** In the reader's own table, a column that is switched off was set aside for a reason. */
export function stage(desk: Desk, isOwnTable: boolean): TemplateResult {
  const { lab, drawing, player } = desk;
  const { session } = lab;
  const { view: name = "surface" } = session.display;
  const isSurface = name === "surface";
  const figure = isSurface
    ? surface(lab, drawing, true)
    : name === "steps"
      ? beforeAndAfter(lab)
      : view(lab, name, name === "pairs" ? undefined : 440);
  return html`<div class="stage">
    <div class="toolbar top">${tabs(session, "view", VIEWS)}<span class="gap"></span>${isSurface ? [confidenceToggle(session), drawToggle(drawing)] : nothing}</div>
    <div class="figure" data-view=${name}>${figure}${progress(session)}</div>
    <div class="under">
      ${isSurface ? transport(session, player) : nothing}
      ${isSurface ? html`${drawTools(lab, drawing)}<div class="toolbar axes">${axisPickers(session)}${spacePicker(session)}</div>${sliceNote(lab)}` : nothing}
      ${(name === "selection" || name === "pairs") && !isOwnTable ? unusedFeatures(session) : nothing}
      ${noticesWithUndo(desk, true)}
    </div>
  </div>`;
}

/** Choosing a model. The test score waits in the playground until the choice is made. */
export function studyStage(desk: Desk): TemplateResult {
  const { session } = desk.lab;
  return html`<div class="stage study">
    <div class="toolbar top">${tabs(session, "view", STUDIES)}<span class="gap"></span>
      <button @click=${() => session.patch({ display: { view: "surface" } })}>${t("page.test_it")}${icon("forward")}</button></div>
    ${noticesWithUndo(desk, false)}
    <div class="figure">${view(desk.lab, session.display.view as string, Math.min(520, innerWidth * 1.1))}</div>${progress(session)}
  </div>`;
}

export function results({ lab, player }: Desk, judged: Report | undefined, predictor: Predictor): TemplateResult {
  const { session } = lab;
  const { panel = "confusion", position, challenge } = session.display;
  const hasRoc = panel === "roc" || taskOf(session.experiment.model) === "classification";
  const panels = PANELS.filter((name) => name !== "roc" || hasRoc);
  return html`<div class="side results">
    ${challenge ? html`<section>${challengePanel(session, judged)}</section>` : nothing}
    <section class="totals">${scores(session)}<p class="help status">${session.scene?.status}</p></section>
    <section class="curve">${view(lab, "curve", 170)}</section>
    <section>${tabs(session, "panel", panels)}${panel === "predict" ? predictor.render(lab) : view(lab, panel, 290)}</section>
    ${position === undefined ? nothing : html`<section class="working">${view(lab, "arithmetic", 0)}</section>`}
    ${panel === "inside" ? html`<div class="at-hand">${transport(session, player)}</div>` : nothing}
  </div>`;
}
