import { html, nothing } from "lit";
import type { Part } from "../controls/basic.js";
import { iconButton } from "../controls/icons.js";
import type { Window } from "../engine/protocol.js";
import { t } from "../engine/text.js";
import type { Area, Probe } from "../generated/types.js";
import type { Drawing, Point } from "../state/drawing.js";
import { define } from "./element.js";
import { View } from "./view.js";
import { isInside, moved, type Shares, sharesOf, valueAt } from "./window.js";

const CENTRE: Shares = [0.5, 0.5];
const REACH_PX = 10;
const KEY_STEP = 0.02;
const ARROWS: Record<string, Shares> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The decision surface, which can be probed, panned, zoomed and drawn on by pointer or keyboard. */
export class Surface extends View {
  static override properties = { ...View.properties, drawing: { attribute: false } };
  declare drawing: Drawing | undefined;
  /** Whether the wheel zooms even before the plot has been clicked. A widget must not trap its page's scrolling. */
  ownsWheel = false;

  readonly #pointers = new Map<number, Shares>();
  #hasDragged = false;
  /** A point has been lifted by a key or a tap, and the next one drops it. */
  #isHolding = false;
  /** The latest click, which the zoom buttons go to, so that no place needs a drag to reach. */
  #anchor = CENTRE;
  #cursor: Shares | undefined;
  #showsCursor = false;
  #isTouched = false;
  #probe: Probe | undefined;
  #probing: "no" | "yes" | "again" = "no";
  #settle: ReturnType<typeof setTimeout> | undefined;

  get #window(): Window {
    return this.lab.session.display.window ?? this.content?.panes?.[1] ?? this.picture?.window ?? [0, 1, 0, 1];
  }

  /** A comparison has many, which all show the same window. */
  get #areas(): Area[] {
    if (this.name !== "surface") return this.content?.panes?.[0] ?? [];
    return this.picture ? [this.picture.area] : [];
  }

  get #tool(): Drawing | undefined {
    const { drawing } = this;
    if (drawing) drawing.window = this.#window;
    return drawing?.tool && drawing.isPossible ? drawing : undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("scroll", this.#scrolled, true);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("scroll", this.#scrolled, true);
  }

  /** A finger never leaves the plot, so its readout goes when the page moves on. */
  readonly #scrolled = (): void => {
    if (this.#isTouched && this.#cursor && !this.#isHolding) this.#point(undefined);
  };

  override show(...shown: Parameters<View["show"]>): void {
    super.show(...shown);
    if (this.#cursor) this.#ask();
  }

  #place(shares: Shares): [at: Point, reach: Point] {
    const [left, right, bottom, top] = this.#window;
    const { width = 1, height = 1 } = this.#areas[0] ?? {};
    // On a large plot, a point must not be able to lie between two steps of the keyboard.
    const reach = (side: number): number => Math.max(REACH_PX / side, 0.75 * KEY_STEP);
    return [valueAt(this.#window, shares), [(right - left) * reach(width), (top - bottom) * reach(height)]];
  }

  /** Moves the probe. */
  #point(shares: Shares | undefined): void {
    this.#cursor = shares && isInside(shares) ? shares : undefined;
    const { session } = this.lab;
    session.hover(this.#cursor && session.usesPoint && !this.#tool ? this.#place(this.#cursor)[0] : undefined);
    this.requestUpdate();
    this.#ask();
  }

  /** Only one question is out at a time. */
  async #ask(): Promise<void> {
    if (this.#probing !== "no" || !this.#cursor || (this.#tool && !this.#showsCursor)) {
      if (this.#probing === "yes") this.#probing = "again";
      return;
    }
    this.#probing = "yes";
    const [at, reach] = this.#place(this.#cursor);
    this.#probe = await this.lab.session.ask<Probe>({ ask: "probe", at, reach }).catch(() => undefined);
    const hasMoved = (this.#probing as string) === "again";
    this.#probing = "no";
    this.requestUpdate();
    if (hasMoved) this.#ask();
  }

  #zoom(from: Shares, to: Shares, factor: number): void {
    if (!this.lab.allows("zoom")) return;
    this.lab.session.patch({ display: { window: moved(this.#window, from, to, factor) } }, true);
    clearTimeout(this.#settle);
    this.#settle = setTimeout(() => this.lab.session.commit(), 400);
  }

  #down(event: PointerEvent): void {
    const shares = sharesOf(event);
    if (event.button !== 0 || !isInside(shares)) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, shares);
    this.#hasDragged = false;
    this.#isTouched = event.pointerType === "touch";
    this.#showsCursor = this.#isTouched;
    if (this.#isHolding) this.#tool?.move(...this.#place(shares));
    else if (this.#pointers.size === 1) this.#tool?.down(...this.#place(shares));
    this.#point(shares);
  }

  #move(event: PointerEvent): void {
    const [from, to] = [this.#pointers.get(event.pointerId), sharesOf(event)];
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const gap = (a: Shares, b: Shares): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!from) {
      this.#showsCursor = this.#isHolding;
      this.#point(to);
      return;
    }
    // A finger never lands quite still.
    if (!this.#hasDragged && gap(from, to) < 0.01) return;
    this.#hasDragged = true;
    this.#pointers.set(event.pointerId, to);
    this.#point(undefined);
    if (other) this.#zoom(other, other, gap(from, other) / gap(to, other));
    else if (!this.#tool) this.#zoom(from, to, 1);
    else if (isInside(to)) this.#tool.move(...this.#place(to));
  }

  #up(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId)) return;
    const [tool, isTap] = [this.#tool, !this.#hasDragged && event.type === "pointerup"];
    this.#isHolding = isTap && !this.#isHolding && !!tool?.hasLifted;
    if (isTap) this.#anchor = sharesOf(event);
    if (this.#isHolding) this.#showsCursor = true;
    else if (tool) tool.up();
    else if (isTap) this.#pin(sharesOf(event));
    this.requestUpdate();
  }

  #pin(shares: Shares): void {
    const { session } = this.lab;
    const point = this.#place(shares)[0].map((value) =>
      Number(value.toPrecision(this.lab.session.display.window ? 10 : 4)),
    );
    if (this.name !== "surface") return;
    if (session.usesPoint) session.patch({ display: { point, node: null } });
    // A finger never leaves, so it must not go on overriding the point.
    session.hover(undefined);
  }

  #wheel(event: WheelEvent): void {
    const shares = sharesOf(event);
    const isMeant = (this.ownsWheel && innerWidth > 900) || event.ctrlKey || this.matches(":focus-within");
    if (!isMeant || !isInside(shares) || !this.lab.allows("zoom")) return;
    event.preventDefault();
    this.#zoom(
      shares,
      shares,
      Math.exp(Math.max(-0.3, Math.min(0.3, event.deltaY * (event.ctrlKey || event.deltaMode ? 0.01 : 0.002)))),
    );
  }

  #key(event: KeyboardEvent): void {
    const [arrow, cursor, tool] = [ARROWS[event.key], this.#cursor ?? CENTRE, this.#tool];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && event.shiftKey) {
      this.#zoom([0.5 + arrow[0] * 0.1, 0.5 + arrow[1] * 0.1], CENTRE, 1);
    } else if (arrow) {
      const next = [0, 1].map((axis) =>
        Math.max(0, Math.min(1, (cursor[axis] as number) + (arrow[axis] as number) * KEY_STEP)),
      ) as Shares;
      if (this.#isHolding) tool?.move(...this.#place(next));
      this.#point(next);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!this.#isHolding) tool?.down(...this.#place(cursor));
      this.#isHolding = !!tool?.hasLifted && !this.#isHolding;
      if (!this.#isHolding) tool?.up();
      if (!tool) this.#pin(cursor);
      this.#point(cursor);
    } else if (event.key === "Escape" && this.#cursor) {
      this.#leave(event);
    } else if ("+=-".includes(event.key)) {
      this.#zoom(cursor, cursor, event.key === "-" ? 1.5 : 1 / 1.5);
    } else {
      return;
    }
    this.#showsCursor = true;
    this.#isTouched = false;
    this.#ask();
    event.preventDefault();
  }

  #leave(event: Event): void {
    if ((event as PointerEvent).pointerType === "touch") return;
    if (this.#isHolding) this.#tool?.up();
    this.#isHolding = false;
    this.#point(undefined);
  }

  #readout([across, up]: Shares): Part {
    if (!this.#probe || (this.#tool && !this.#showsCursor)) return nothing;
    // Where it would hide the work, it is only spoken.
    const isUnseen = this.#tool || this.lab.session.usesPoint;
    const { predicted, confidence, place, row } = this.#probe;
    const side = `${across > 0.5 ? "right" : "left"}: min(calc(${(across > 0.5 ? 1 - across : across) * 100}% + 12px), calc(100% - 190px))`;
    const level = `${up > 0.5 ? "top" : "bottom"}: calc(${(up > 0.5 ? 1 - up : up) * 100}% + 12px)`;
    return html`<div class="probe ${isUnseen ? "unseen" : ""}" .style=${`${side}; ${level}`}>
      ${this.#isHolding ? t("draw.lifted") : nothing} <strong>${this.lab.theme.marker(predicted.style)}${predicted.name}</strong> ${confidence}
      ${place.map((line) => html`<div class="help">${line}</div>`)}${row ? html`<div>${row}</div>` : nothing}
    </div>`;
  }

  #zoomButtons(): Part {
    if (!this.lab.allows("zoom")) return nothing;
    const { session } = this.lab;
    const zoom = (factor: number): void => {
      this.#zoom(this.#anchor, CENTRE, factor);
      this.#anchor = CENTRE;
    };
    const reset = (): void => session.patch({ display: { window: null } });
    return html`${session.display.window ? iconButton("fit", t("page.zoom_fit"), reset) : nothing}
      ${iconButton("minus", t("page.zoom_out"), () => zoom(1.5))}
      ${iconButton("add", t("page.zoom_in"), () => zoom(1 / 1.5))}`;
  }

  protected override heading(): Part {
    return this.name === "surface" ? nothing : super.heading();
  }

  /** The keyboard needs only the first. */
  #plane({ left, top, width, height }: Area, isFirst: boolean): Part {
    const [cursor, isFree] = [this.#cursor, this.#tool || this.lab.session.display.window];
    const place = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    return html`<div class="plane ${this.#tool ? "drawing" : ""} ${isFree ? "free" : ""}" .style=${place}
        tabindex=${isFirst ? 0 : nothing} role=${isFirst ? "application" : nothing}
        aria-label=${isFirst ? t(this.#tool ? "page.plane_drawing" : "page.plane") : nothing}
        @pointerdown=${this.#down} @pointermove=${this.#move} @pointerup=${this.#up} @pointercancel=${this.#up}
        @pointerleave=${this.#leave} @blur=${this.#leave} @wheel=${this.#wheel} @keydown=${this.#key}>
        ${cursor && this.#showsCursor ? html`<div class="cursor ${this.#isHolding ? "holding" : ""}" .style=${`left: ${cursor[0] * 100}%; bottom: ${cursor[1] * 100}%`}></div>` : nothing}
        <div aria-live=${this.#showsCursor && isFirst ? "polite" : "off"}>${cursor ? this.#readout(cursor) : nothing}</div>
      </div>`;
  }

  protected override overlay(): Part {
    if (this.#areas.length === 0) return nothing;
    return html`${this.#areas.map((area, i) => this.#plane(area, i === 0))}
      <div class="corner">${this.name === "surface" ? this.figureTools() : nothing}</div><div class="corner zoom">${this.#zoomButtons()}</div>`;
  }
}

define("separatrix-surface", Surface);
