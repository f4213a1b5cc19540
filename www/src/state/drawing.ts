import { t } from "../engine/text.js";
import type { CodedColumn, InlineRows, Label } from "../engine/types.js";
import { chooseData } from "./choices.js";
import { isRecord } from "./patch.js";
import type { Session } from "./session.js";

export type Point = [x: number, y: number];

/** What a pointer or the keyboard does on the surface. `reach` is about a fingertip, along each axis. */
export interface Gesture {
  down(at: Point, reach: Point): void;
  move(at: Point, reach: Point): void;
  up(): void;
}

export const TOOLS = ["add", "spray", "move", "relabel", "erase"] as const;
export type Tool = (typeof TOOLS)[number];

interface Drawn extends InlineRows {
  x: Point[];
  y: Label[];
  legend: { label: Label; name?: string }[];
}

const MOST_POINTS = 20_000;
const MOST_CLASSES = 50;

/** Edits the points of any data set of two numeric features. The first edit turns it into inline rows. */
export class Drawing implements Gesture {
  tool: Tool | undefined;
  /** The place in the legend of the class that is being drawn. */
  brush = 0;
  readonly #session: Session;
  /** The rows on show, and the choices that they came from. */
  #rows: { source: unknown[]; data: Drawn } | undefined;
  /** The data on which the tool was taken up. Choosing other data puts it down. */
  #origin: unknown;
  #held = -1;
  #last: Point = [0, 0];
  /** The plot's present range, which must not move under the pointer. */
  window: number[] | undefined;

  constructor(session: Session) {
    this.#session = session;
    const commit = (): void => {
      if (this.tool && !this.hasPoints && session.experiment.data !== this.#origin) this.choose(undefined);
    };
    session.listen({ commit, drawn: () => this.#load(), failed: () => this.#load() });
  }

  /** Whether the data is a drawing, or rows like one. */
  get hasPoints(): boolean {
    const { data } = this.#session.experiment;
    return isRecord(data) && "x" in data;
  }

  /** Whether there is still too little to learn from. */
  get isBlank(): boolean {
    return !!this.tool && this.hasPoints && new Set((this.#session.experiment.data as Drawn).y).size < 2;
  }

  get isPossible(): boolean {
    const { plot, rows = 0 } = this.#session.scene ?? {};
    return !!plot && !plot.is_prepared && plot.axes.length === 2 && plot.held_count === 0 && rows <= MOST_POINTS;
  }

  /** Whether the Move tool has hold of a point. */
  get hasLifted(): boolean {
    return this.tool === "move" && this.#held >= 0;
  }

  get legend(): Drawn["legend"] {
    return this.#current()?.legend ?? [];
  }

  get canAddClass(): boolean {
    return this.legend.length < MOST_CLASSES;
  }

  choose(tool: Tool | undefined): void {
    this.tool = tool;
    if (!this.hasPoints) this.#origin = this.#session.experiment.data;
    this.#load();
    this.#session.notify();
  }

  startBlank(): void {
    const data: Drawn = {
      title: t("draw.title"),
      x: [],
      y: [],
      feature_names: ["x", "y"],
      legend: [{ label: "A" }, { label: "B" }],
    };
    chooseData(this.#session, { data, split: undefined, display: { view: "surface", window: [-3, 3, -3, 3] } });
    this.brush = 0;
    this.choose("add");
  }

  addClass(): void {
    const data = this.#current();
    if (!data) return;
    const isNumeric = typeof data.legend[0]?.label === "number";
    const candidate = (i: number): Label => (isNumeric ? i : i < 26 ? String.fromCharCode(65 + i) : `${i + 1}`);
    let index = 0;
    while (data.legend.some(({ label }) => label === candidate(index))) index++;
    this.brush = data.legend.length;
    this.#apply({ ...data, legend: [...data.legend, { label: candidate(index) }] });
    this.#session.commit();
  }

  down(at: Point, reach: Point): void {
    const near = this.#near(at, reach);
    this.#held = near.length ? near.reduce((best, other) => (other.distance < best.distance ? other : best)).row : -1;
    this.#last = at;
    if (this.tool === "add") this.#add([at]);
    else if (this.tool !== "move") this.move(at, reach);
  }

  move(at: Point, reach: Point): void {
    const data = this.#current();
    if (!data) return;
    const touched = new Set(this.#near(at, reach).map(({ row }) => row));
    const label = this.#label();
    switch (this.tool) {
      case "add":
        if (distance(at, this.#last, reach) > 1.5) this.#add([at]);
        break;
      case "spray":
        this.#add([0, 1, 2].map(() => scattered(at, reach)));
        break;
      case "move":
        if (this.#held >= 0) this.#apply({ ...data, x: data.x.with(this.#held, this.#asRow(at, data)) });
        break;
      case "relabel":
        if (touched.size) this.#apply({ ...data, y: data.y.map((own, row) => (touched.has(row) ? label : own)) });
        break;
      case "erase":
        if (touched.size)
          this.#apply({
            ...data,
            x: data.x.filter((_, row) => !touched.has(row)),
            y: data.y.filter((_, row) => !touched.has(row)),
          });
    }
  }

  up(): void {
    this.#held = -1;
    this.#session.commit();
  }

  #source(): unknown[] {
    const { data, features, classes } = this.#session.experiment;
    return [data, features, classes];
  }

  #current(): Drawn | undefined {
    return this.#source().every((part, i) => part === this.#rows?.source[i]) ? this.#rows?.data : undefined;
  }

  async #load(): Promise<void> {
    if (!this.tool || !this.#session.isSettled || !this.isPossible || this.#current()) return;
    const [source, classes, { data: given }] = [
      this.#source(),
      this.#session.scene?.classes ?? [],
      this.#session.experiment,
    ];
    const answer = await this.#session.ask<{ columns: CodedColumn[] }>({ ask: "rows" }).catch(() => undefined);
    const [first, second, styles] = answer?.columns ?? [];
    if (!first || !second || !styles) return;
    const listed = "legend" in given ? (given.legend ?? []) : [];
    const legend = [
      ...listed,
      ...classes.filter(({ style }) => style >= listed.length).map(({ label, name }) => ({ label, name })),
    ];
    const x = Array.from(first.values, (value, row): Point => [value, second.values[row] as number]);
    const y = Array.from(styles.values, (style) => legend[style]?.label ?? style);
    this.#rows = { source, data: { title: t("draw.title"), x, y, feature_names: [first.name, second.name], legend } };
    this.brush = Math.min(this.brush, legend.length - 1);
    this.#session.notify();
  }

  #label(): Label {
    return this.legend[this.brush]?.label ?? 0;
  }

  /** The axes may show the two features either way round. Digits finer than a pixel would only lengthen the link. */
  #asRow(at: Point, data: Drawn): Point {
    const [left = 0, right = 1, bottom = 0, top = 1] = this.window ?? [];
    const round = (value: number, span: number): number =>
      Number(value.toFixed(Math.min(100, Math.max(0, Math.ceil(3.3 - Math.log10(span))))));
    return this.#turn([round(at[0], right - left), round(at[1], top - bottom)], data);
  }

  #turn([x, y]: Point, data: Drawn): Point {
    return this.#session.scene?.plot?.axes[0] === data.feature_names?.[0] ? [x, y] : [y, x];
  }

  #near(at: Point, reach: Point): { row: number; distance: number }[] {
    const data = this.#current();
    const distances = data?.x.map((point, row) => ({ row, distance: distance(this.#turn(point, data), at, reach) }));
    return distances?.filter((entry) => entry.distance <= 1) ?? [];
  }

  #add(points: Point[]): void {
    const data = this.#current();
    if (!data || data.x.length + points.length > MOST_POINTS) return;
    this.#last = points[0] ?? this.#last;
    this.#apply({
      ...data,
      x: [...data.x, ...points.map((point) => this.#asRow(point, data))],
      y: [...data.y, ...points.map(() => this.#label())],
    });
  }

  #apply(data: Drawn): void {
    const { features: _features, classes: _classes, display, ...rest } = this.#session.experiment;
    const window = this.window as [number, number, number, number] | undefined;
    // A split is drawn afresh for each number of rows, so one new point would move every boundary.
    if (!this.hasPoints && data.x.length !== this.#current()?.x.length) rest.split = undefined;
    this.#session.set({ ...rest, data, display: { ...display, axes: this.#session.scene?.plot?.axes, window } }, true);
    this.#rows = { source: this.#source(), data };
  }
}

function distance(a: Point, b: Point, reach: Point): number {
  return Math.hypot((a[0] - b[0]) / reach[0], (a[1] - b[1]) / reach[1]);
}

function scattered([x, y]: Point, reach: Point): Point {
  const [angle, radius] = [Math.random() * 2 * Math.PI, 3 * Math.sqrt(Math.random())];
  return [x + Math.cos(angle) * radius * reach[0], y + Math.sin(angle) * radius * reach[1]];
}
