import { html, nothing, type TemplateResult } from "lit";

const PATHS = {
  add: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  close: "M4 4l8 8M12 4l-8 8",
  tick: "M4.5 8.3l2.4 2.4 4.6-5.2",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  dice: "M3 3h10v10H3zM5.8 5.8h.1M10.2 10.2h.1M8 8h.1",
  save: "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10",
  table: "M2.5 3h11v10h-11zM2.5 6.5h11M2.5 9.8h11M6.5 3v10",
  open: "M8 11V3M4.5 6L8 2.5 11.5 6M3 13.5h10",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  reset: "M3 3v3.5h3.5M3.2 6.3A5.2 5.2 0 113 9.5",
  theme: "M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM8 2.5v11M8 5l4.5 0M8 8h5.5M8 11h4.5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  back: "M10 4L6 8l4 4",
  forward: "M6 4l4 4-4 4",
  first: "M4 4v8M11.5 4l-4 4 4 4",
  last: "M12 4v8M4.5 4l4 4-4 4",
  pencil: "M3 13l.7-3L11 2.7 13.3 5 6 12.3zM9.7 4l2.3 2.3",
  shade: "M2.5 2.5h11v11h-11zM2.5 9L9 2.5M2.5 13.5l11-11M7 13.5L13.5 7",
} as const;

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

export function iconButton(
  name: Icon,
  label: string,
  click: () => void,
  state: { disabled?: boolean; pressed?: boolean } = {},
): TemplateResult {
  return html`<button class="quiet square" title=${label} aria-label=${label} aria-pressed=${state.pressed ?? nothing}
    ?disabled=${state.disabled} @click=${click}>${icon(name)}</button>`;
}
