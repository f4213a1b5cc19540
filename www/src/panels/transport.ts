import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { dropdown, inputOf, type Option } from "../controls/basic.js";
import { iconButton } from "../controls/icons.js";
import { t } from "../engine/text.js";
import { type Player, SPEEDS } from "../state/player.js";
import type { Session } from "../state/session.js";

/** Play, pause, step and scrub, in the model's own unit. */
export function transport(session: Session, player: Player): TemplateResult {
  const { first = 0, total = 0, unit: [unit, perEpoch] = ["step", null] } = session.scene?.playback ?? {};
  const { position } = player;
  const name = (unit: string): string => t(`unit.${unit}`, { count: 1 });
  const epoch = perEpoch ? Math.ceil(position / perEpoch) : 0;
  const place =
    perEpoch && position
      ? t("play.in_epoch", {
          epoch,
          epochs: Math.ceil(total / perEpoch),
          steps: perEpoch,
          count: position - (epoch - 1) * perEpoch,
        })
      : t("play.place", { unit: name(unit), count: position, total });
  const paused = (action: () => void) => (): void => {
    player.pause();
    action();
  };
  const scrub = (event: Event): void =>
    paused(() => player.seek(inputOf(event).valueAsNumber, event.type === "input"))();
  const set = (change: Partial<Player>): void => {
    Object.assign(player, change);
    session.notify();
  };
  const speeds = SPEEDS.map((speed): Option<number> => [speed, t("play.per_second", { count: speed })]);
  return html`<fieldset class="transport" aria-label=${t("play.title")} ?disabled=${total === 0}>
    <div class="row keys">
      ${iconButton(
        "first",
        t("play.first"),
        paused(() => player.seek(0)),
      )}
      ${iconButton(
        "back",
        t("play.back"),
        paused(() => player.step(-1)),
      )}
      ${iconButton(player.isPlaying ? "pause" : "play", t(player.isPlaying ? "play.pause" : "play.play"), () => player.toggle())}
      ${iconButton(
        "forward",
        t("play.forward"),
        paused(() => player.step(1)),
      )}
      ${iconButton(
        "last",
        t("play.last"),
        paused(() => player.seek(null)),
      )}
    </div>
    <input type="range" aria-label=${t("play.position")} aria-valuetext=${place} min=${first} max=${total}
      .value=${live(String(position))} @input=${scrub} @change=${scrub} />
    <span class="place help">${total ? place : ""}</span>
    ${
      perEpoch
        ? dropdown(
            t("play.unit"),
            [
              [false, name(unit)],
              [true, name("epoch")],
            ],
            player.byEpoch,
            (byEpoch) => set({ byEpoch }),
          )
        : nothing
    }
    ${dropdown(t("play.speed"), speeds, player.speed, (speed) => set({ speed }))}
  </fieldset>`;
}
