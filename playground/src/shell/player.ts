import { part, setText } from './dom.ts';
import { showNotice } from './notice.ts';
import { type Scene, stepTime } from './scene.ts';
import type { Setting } from './settings.ts';
import { grouped, messageOf } from './text.ts';

// A late frame catches up with at most this many steps, in at most this many milliseconds. Past
// either, the scene runs slowly rather than the page.
const mostStepsInFrame = 4;
const frameBudget = 10;

/** Steps a scene at a fixed rate, and draws it when it has changed. A paused one costs nothing. */
export class Player {
  readonly #paused: Setting<boolean>;
  #scene: Scene | undefined;
  #steps = 0;
  #stepsOwed = 0;
  #stepCost = 0;
  #lastFrame = 0;
  #awaitsFrame = false;
  #isStale = false;
  #isStepping = false;

  constructor(paused: Setting<boolean>) {
    this.#paused = paused;
    paused.onChange(() => {
      this.#lastFrame = performance.now();
      this.redraw();
    });
  }

  get scene(): Scene | undefined {
    return this.#scene;
  }

  /** Takes over a scene, and disposes of the last. */
  play(scene: Scene | undefined): void {
    this.#scene?.dispose();
    this.#scene = scene;
    this.#isStepping = false;
    this.#steps = 0;
    this.redraw();
  }

  reset(): void {
    this.#scene?.reset();
    this.#steps = 0;
    this.redraw();
  }

  /** Pauses, and takes some steps. */
  async step(count = 1): Promise<void> {
    this.#paused.set(true);
    await this.#advance(count);
  }

  readonly redraw = (): void => {
    this.#isStale = true;
    this.#requestFrame();
  };

  #requestFrame(): void {
    if (!this.#awaitsFrame) requestAnimationFrame((now) => this.#frame(now));
    this.#awaitsFrame = true;
  }

  #frame(now: number): void {
    this.#awaitsFrame = false;
    if (!this.#scene) return;
    if (!this.#paused.value) {
      this.#requestFrame();
      this.#keepUp(now);
    }
    if (!this.#isStale) return;
    this.#isStale = false;
    this.#scene.draw();
    setText(part('#steps'), `Step ${grouped(this.#steps)}`);
  }

  #keepUp(now: number): void {
    const elapsed = (now - this.#lastFrame) / 1000 / stepTime;
    this.#lastFrame = now;
    this.#stepsOwed = Math.min(this.#stepsOwed + elapsed, mostStepsInFrame);
    // Rounding keeps to one step a frame at 60 Hz, however the frames' times jitter.
    const due = Math.round(this.#stepsOwed);
    if (this.#isStepping || due < 1) return;
    this.#stepsOwed -= due;
    void this.#advance(Math.min(due, Math.max(1, Math.floor(frameBudget / this.#stepCost))));
  }

  async #advance(count: number): Promise<void> {
    const scene = this.#scene;
    const start = performance.now();
    this.#isStepping = true;
    this.#steps += count;
    try {
      const pending = scene?.advance(count);
      if (pending) await pending;
    } catch (error) {
      this.#paused.set(true);
      showNotice(`The step failed: ${messageOf(error)}`);
    }
    if (scene !== this.#scene) return;
    this.#stepCost = (performance.now() - start) / count;
    this.#isStepping = false;
    this.redraw();
  }
}
