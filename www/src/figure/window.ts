import type { Window } from "../engine/protocol.js";
import type { Point } from "../state/drawing.js";

/** A place in the plot as shares of its width and height, from the bottom left. */
export type Shares = [across: number, up: number];

export function valueAt([left, right, bottom, top]: Window, [across, up]: Shares): Point {
  return [left + across * (right - left), bottom + up * (top - bottom)];
}

/** Where a pointer is in the element that is listening to it, whatever CSS has done to that. */
export function sharesOf(event: MouseEvent): Shares {
  const { left, top, width, height } = (event.currentTarget as Element).getBoundingClientRect();
  return [(event.clientX - left) / width, 1 - (event.clientY - top) / height];
}

export const isInside = (shares: Shares): boolean => shares.every((share) => share >= 0 && share <= 1);

/** The window, scaled by `factor`, in which what was at `from` is now at `to`. */
export function moved(window: Window, from: Shares, to: Shares, factor: number): Window {
  const anchor = valueAt(window, from);
  const [width, height] = [(window[1] - window[0]) * factor, (window[3] - window[2]) * factor];
  const [left, bottom] = [anchor[0] - to[0] * width, anchor[1] - to[1] * height];
  const canResolve = (start: number, span: number): boolean =>
    span > Math.abs(start) * 1e-8 + 1e-100 && Math.abs(start) + span < 1e29;
  return canResolve(left, width) && canResolve(bottom, height) ? [left, left + width, bottom, bottom + height] : window;
}
