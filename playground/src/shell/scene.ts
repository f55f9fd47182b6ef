import type { Section } from './panel.ts';

/** The length of every scene's step, in seconds. */
export const stepTime = 1 / 60;

/** What the page gives a scene. */
export interface Host {
  /** Fills the stage. */
  canvas: HTMLCanvasElement;
  /** Aborts when the scene is left. */
  signal: AbortSignal;
  /** Adds a section to the panel. */
  section: (title: string) => Section;
  /** Asks for a `draw`. Steps and controls ask for their own. */
  redraw: () => void;
}

export interface Scene {
  advance(steps: number): void | Promise<void>;
  /** Starts again with the present settings. */
  reset(): void;
  draw(): void;
  /** The state as plain data. */
  inspect(): unknown;
  dispose(): void;
}
