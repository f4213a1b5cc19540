import { fromFragment } from "../state/link.js";
import type { Lab } from "./lab.js";

/** Fills `embed.html`: one widget, showing what the address describes. */
export function fillFrame(lab: Lab): void {
  lab.lang = new URLSearchParams(location.search).get("lang") ?? "";
  const open = async (): Promise<void> => {
    if (location.hash.length < 2) return;
    await lab.ready();
    await fromFragment(location.hash.slice(1)).then(
      (experiment) => Object.assign(lab, { experiment }),
      (error: Error) => lab.fail(error.message),
    );
  };
  addEventListener("hashchange", open);
  open().finally(() => (document.querySelector("main") ?? document.body).append(lab));

  // Canvas and other course platforms size the frame by this message.
  const report = (): void =>
    parent.postMessage({ subject: "lti.frameResize", height: Math.ceil(lab.getBoundingClientRect().height) }, "*");
  new ResizeObserver(report).observe(lab);
}
