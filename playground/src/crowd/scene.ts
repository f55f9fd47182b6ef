import type { BroadMethod, Vec } from 'carom/2d';
import { clamp } from '../plane/vectors.ts';
import { element, setText } from '../shell/dom.ts';
import { pixelOf } from '../shell/drag.ts';
import { showNotice } from '../shell/notice.ts';
import type { Readout } from '../shell/panel.ts';
import type { Host, Scene } from '../shell/scene.ts';
import type { Setting } from '../shell/settings.ts';
import { grouped, messageOf } from '../shell/text.ts';
import { Chart } from './chart.ts';
import type { Setup, Snapshot } from './crowd.ts';
import { CrowdView } from './view.ts';
import type { Order, Report } from './worker.ts';

const mostBalls = 200_000;

// The methods that grow faster than the count are held to about the time of the largest sweep.
const methods: Record<BroadMethod, { cap: number; summary: string }> = {
  sweep: { cap: mostBalls, summary: 'Sweep and prune in strips, with SIMD.' },
  axes: { cap: 20_000, summary: 'The classic: a sorted list for each axis.' },
  quadtree: { cap: mostBalls, summary: 'A tree of quarters, built at each step.' },
  sectors: { cap: mostBalls, summary: 'Pairs within each sector of a BSP.' },
  brute: { cap: 10_000, summary: 'Every ball against every other.' },
};

const fieldArea = 1000 * 1000;

export default class CrowdScene implements Scene {
  readonly #host: Host;
  readonly #view: CrowdView;
  readonly #chart: Chart;
  readonly #count: Setting<number>;
  readonly #method: Setting<BroadMethod>;
  readonly #walls: Setting<boolean>;
  readonly #showCount: Readout;
  readonly #summary = element('p', { className: 'small' });
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

  #pointer: Vec | undefined;
  #snapshot: Snapshot | undefined;
  /** What the worker was last told, or nothing if it is to start again. */
  #setup: Setup | undefined;
  /** Ends when the worker has answered every order so far. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: Host) {
    this.#host = host;
    host.signal.addEventListener('abort', () => this.#worker.terminate());
    this.#view = new CrowdView(host.canvas, host.redraw);

    const crowd = host.section('The crowd');
    this.#count = crowd.slider({
      key: 'balls',
      label: 'Balls',
      initial: 5000,
      min: 10,
      max: mostBalls,
      logarithmic: true,
    });
    this.#walls = crowd.toggle({ key: 'walls', label: 'Walls', initial: true });
    this.#showCount = crowd.readout('In play');
    const broad = host.section('Broad phase');
    const names = Object.keys(methods) as BroadMethod[];
    this.#method = broad.choice({ key: 'method', label: 'Broad phase', initial: 'sweep', names });
    broad.add(this.#summary);
    this.#chart = new Chart(host.section('Each step'));

    for (const setting of [this.#count, this.#method, this.#walls])
      setting.onChange(() => this.#refresh());
    for (const type of ['pointerdown', 'pointermove'] as const)
      host.canvas.addEventListener(type, (event) => this.#follow(pixelOf(event)));
    const resizes = new ResizeObserver(() => this.#refresh());
    resizes.observe(host.canvas);
    host.signal.addEventListener('abort', () => resizes.disconnect());
    this.#refresh();
  }

  advance(steps: number): Promise<void> {
    const done = this.#queue.then(() => this.#order(steps));
    this.#queue = done.catch(() => (this.#setup = undefined));
    return done;
  }

  reset(): void {
    this.#setup = this.#pointer = undefined;
    this.#chart.clear();
    this.#refresh();
  }

  draw(): void {
    if (!this.#snapshot) return;
    this.#view.draw(this.#snapshot);
    this.#chart.draw();
    this.#showCount(this.#snapshot.positions.length / 2);
    this.#host.canvas.classList.toggle('walled', this.#walls.value);
  }

  async inspect(): Promise<unknown> {
    await this.#queue;
    return { ...this.#snapshot, method: this.#setup?.method };
  }

  dispose(): void {
    this.#view.dispose();
  }

  #follow({ x, y }: Vec): void {
    const scale = this.#fieldSize().x / this.#host.canvas.clientWidth;
    this.#pointer = { x: scale * x, y: scale * y };
  }

  /** The field has the stage's shape, within reason, and always the same area. */
  #fieldSize(): Vec {
    const { clientWidth, clientHeight } = this.#host.canvas;
    const aspect = clamp(clientWidth / Math.max(clientHeight, 1), 0.2, 5);
    return {
      x: Math.round(Math.sqrt(fieldArea * aspect)),
      y: Math.round(Math.sqrt(fieldArea / aspect)),
    };
  }

  #refresh(): void {
    this.advance(0).catch((error: unknown) =>
      showNotice(`The crowd could not be made: ${messageOf(error)}`),
    );
  }

  /** Settings are read only when the worker is free, so a slider's passing values are skipped. */
  async #order(steps: number): Promise<void> {
    const method = this.#method.value;
    const count = Math.min(this.#count.value, methods[method].cap);
    const setup = { count, method, walls: this.#walls.value, size: this.#fieldSize() };
    const changed = JSON.stringify(setup) !== JSON.stringify(this.#setup);
    const restart = count !== this.#setup?.count;
    this.#setup = setup;
    this.#describe(setup);
    if (!changed && steps === 0) return;

    const report = await this.#ask({
      setup: changed ? setup : undefined,
      restart,
      steps,
      pointer: this.#pointer,
    });
    this.#snapshot = report.snapshot;
    for (const stats of report.steps) this.#chart.record(stats);
    if (!this.#host.signal.aborted) this.#host.redraw();
  }

  #describe({ count, method }: Setup): void {
    const isCapped = count < this.#count.value;
    const text = isCapped
      ? `Capped at ${grouped(count)} balls: with more, ${method} is too slow.`
      : methods[method].summary;
    setText(this.#summary, text);
    this.#summary.classList.toggle('warning', isCapped);
  }

  #ask(order: Order): Promise<Report> {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<Report | string>) => {
        if (typeof data === 'string') reject(new Error(data));
        else resolve(data);
      };
      this.#worker.onerror = () => reject(new Error('its worker did not start'));
      this.#worker.postMessage(order);
    });
  }
}
