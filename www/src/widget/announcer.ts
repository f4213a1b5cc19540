import { STUDIES } from "../panels/views.js";
import { listOf } from "../state/offer.js";
import type { Session } from "../state/session.js";

/** A drag or a playback is told once, when it ends. */
const QUIET_MS = 600;

/** A live region that tells a screen reader the scores, once a change to them has settled. */
export function announcer(session: Session, isSilent: () => boolean): HTMLElement {
  const region = Object.assign(document.createElement("div"), { className: "unseen announcer", ariaLive: "polite" });
  let timer: ReturnType<typeof setTimeout> | undefined;
  let told: string | undefined;
  const words = (): string => {
    const { scores = [], status = "" } = session.scene ?? {};
    // A study is chosen without seeing the test score, which comes second.
    const isStudy = STUDIES.some((name) => listOf(session.display.views, [session.display.view ?? ""]).includes(name));
    const shown = isStudy && session.experiment.split ? scores.toSpliced(1, 1) : scores;
    return [...shown.map(({ name, value }) => `${name} ${value}`), status].join(". ");
  };
  const tell = (): void => {
    if (isSilent() || words() === told) return;
    told = words();
    region.textContent = told;
  };
  session.listen({
    drawn() {
      // The first picture is no change, and a page may have many.
      told ??= words();
      clearTimeout(timer);
      timer = setTimeout(tell, QUIET_MS);
    },
  });
  return region;
}
