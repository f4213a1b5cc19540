const FOCUSABLE = ":is(button, select, input, summary):not(:disabled)";

/** When the focused control goes away or is disabled, moves focus to its nearest neighbour, and not to the page's top. */
export class FocusKeeper {
  /** The focused element, and then its ancestors. */
  #path: EventTarget[] = [];

  constructor(root: ShadowRoot) {
    root.addEventListener("focusin", (event) => (this.#path = event.composedPath()));
    // Whoever leaves a control that is still there has chosen to.
    const forget = (): void => {
      if (!this.#isLost && !root.activeElement) this.#path = [];
    };
    root.addEventListener("focusout", () => queueMicrotask(forget));
    new MutationObserver(() => this.#restore()).observe(root, {
      subtree: true,
      childList: true,
      attributeFilter: ["disabled"],
    });
  }

  get #isLost(): boolean {
    const [focused] = this.#path as Element[];
    return !!focused && (!focused.isConnected || focused.matches(":disabled"));
  }

  #restore(): void {
    if (!this.#isLost) return;
    const around = this.#path as Element[];
    this.#path = [];
    const near = around.flatMap((place) =>
      place.isConnected ? [...place.querySelectorAll<HTMLElement>(FOCUSABLE)] : [],
    );
    near.find((control) => control.offsetParent)?.focus({ preventScroll: true });
  }
}
