import type { Session } from "./session.js";

/** Units a second. */
export const SPEEDS = [1, 3, 10, 30, 100];

/** Moves `display.position` through training. Each frame waits for the last to be drawn. */
export class Player {
  isPlaying = false;
  speed = 3;
  /** Where a model has both, whether a step is an epoch rather than a row. */
  byEpoch = false;
  readonly #session: Session;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #movedAt = 0;

  constructor(session: Session) {
    this.#session = session;
    session.listen({ drawn: () => this.#schedule(), failed: () => this.pause() });
  }

  get #total(): number {
    return this.#session.scene?.playback?.total ?? 0;
  }

  get position(): number {
    const first = this.#session.scene?.playback?.first ?? 0;
    return Math.max(first, Math.min(this.#total, Math.floor(this.#session.display.position ?? Infinity)));
  }

  /** Without a position, it shows the finished model. */
  seek(position: number | null, live = false): void {
    this.#session.patch(
      { display: { position: position && Math.max(0, Math.min(this.#total, position)), node: null } },
      live,
    );
  }

  step(units: number, live = false): void {
    const stride = (this.byEpoch && this.#session.scene?.playback?.unit[1]) || 1;
    this.seek(((units > 0 ? Math.floor : Math.ceil)(this.position / stride) + units) * stride, live);
  }

  toggle(): void {
    if (this.isPlaying) {
      this.pause();
      return;
    }
    this.isPlaying = true;
    this.#movedAt = performance.now();
    if (this.position < this.#total) this.step(1, true);
    else this.seek(0, true);
  }

  pause(): void {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    clearTimeout(this.#timer);
    this.#session.commit();
    this.#session.notify();
  }

  #schedule(): void {
    if (this.position >= this.#total) this.pause();
    if (!this.isPlaying) return;
    // With reduced motion, it goes as fast but shows a still picture a second.
    const shortest = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1000 : 16;
    const interval = Math.max(shortest, 1000 / this.speed);
    const advance = (): void => {
      const elapsed = Math.min(performance.now() - this.#movedAt, interval + 200);
      this.#movedAt = performance.now();
      this.step(Math.max(1, Math.round((elapsed * this.speed) / 1000)), true);
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(advance, this.#movedAt + interval - performance.now());
  }
}
