// The last few seconds of the world's own statistics.
import type { WorldStats } from 'carom/2d';
import { context2d, element, fitCanvas } from '../shell/dom.ts';
import { faded, palette } from '../shell/palette.ts';
import type { Readout, Section } from '../shell/panel.ts';

type Measure = (stats: WorldStats) => number;

const stepsShown = 180;
// Times are averaged over this many steps, to keep them still enough to read.
const stepsAveraged = 20;

/** From the bottom of the stack up. */
const phases: { label: string; colour: string; measure: Measure }[] = [
  { label: 'Move and remove', colour: palette.blue, measure: (stats) => 1000 * stats.moveSeconds },
  { label: 'Sort', colour: palette.violet, measure: (stats) => 1000 * stats.sortSeconds },
  { label: 'Sweep', colour: palette.amber, measure: (stats) => 1000 * stats.sweepSeconds },
  { label: 'Resolve', colour: palette.teal, measure: (stats) => 1000 * stats.resolveSeconds },
];

const trends: { label: string; measure: Measure; format?: (value: number) => string }[] = [
  { label: 'Candidates', measure: (stats) => stats.candidates },
  { label: 'Impacts', measure: (stats) => stats.impacts },
  {
    label: 'Memory',
    measure: (stats) => stats.bytes,
    format: (bytes) => `${(bytes / 1e6).toFixed(2)} MB`,
  },
  { label: 'Dropped impacts', measure: (stats) => stats.droppedImpacts },
];

function sumOfPhases(count: number): Measure {
  return (stats) => phases.slice(0, count).reduce((sum, { measure }) => sum + measure(stats), 0);
}

const total = sumOfPhases(phases.length);

/** The least of 1, 2 and 5 times a power of ten that is no less than `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return Number((power * ([1, 2, 5].find((lead) => lead * power >= value) ?? 10)).toPrecision(1));
}

/** Clears a canvas, and scales it to CSS pixels. */
function begin(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const density = fitCanvas(canvas);
  const context = context2d(canvas);
  context.reset();
  context.scale(density, density);
  return context;
}

/** Fills the area under the values, with the newest at the right. */
function fillArea(
  context: CanvasRenderingContext2D,
  values: number[],
  top: number,
  colour: string,
): void {
  const { clientWidth: width, clientHeight: height } = context.canvas;
  const stride = width / stepsShown;
  context.beginPath();
  context.moveTo(width - stride * values.length, height);
  values.forEach((value, i) => {
    const x = width - stride * (values.length - i);
    context.lineTo(x, height * (1 - value / top));
    context.lineTo(x + stride, height * (1 - value / top));
  });
  context.lineTo(width, height);
  context.fillStyle = colour;
  context.fill();
}

export class Chart {
  readonly #canvas: HTMLCanvasElement;
  readonly #times: { measure: Measure; show: Readout }[];
  readonly #trends: ((typeof trends)[number] & { canvas: HTMLCanvasElement; show: Readout })[];
  #history: WorldStats[] = [];

  constructor(section: Section) {
    const ariaLabel = 'The time of each phase in recent steps';
    this.#canvas = section.add(element('canvas', { className: 'chart', role: 'img', ariaLabel }));
    this.#times = [
      ...phases.map(({ label, colour, measure }) => ({
        measure,
        show: section.readout(label, colour),
      })),
      { measure: total, show: section.readout('Whole step') },
    ];
    section.add(element('hr'));
    this.#trends = trends.map((trend) => {
      const row = section.add(element('div', { className: 'trend' }));
      const show = section.readout(trend.label, undefined, row);
      return { ...trend, show, canvas: row.appendChild(element('canvas')) };
    });
  }

  record(stats: WorldStats): void {
    this.#history = [...this.#history.slice(1 - stepsShown), stats];
  }

  clear(): void {
    this.#history = [];
  }

  draw(): void {
    this.#drawPhases();
    const recent = this.#history.slice(-stepsAveraged);
    for (const { measure, show } of this.#times) {
      const mean = recent.reduce((sum, stats) => sum + measure(stats), 0) / recent.length;
      show(recent.length > 0 ? `${mean.toFixed(2)} ms` : '–');
    }
    for (const { measure, format, show, canvas } of this.#trends) {
      const values = this.#history.map(measure);
      const last = values.at(-1);
      show(last === undefined ? '–' : (format?.(last) ?? last));
      fillArea(begin(canvas), values, Math.max(1, ...values), faded(palette.wall, 0.55));
    }
  }

  #drawPhases(): void {
    const context = begin(this.#canvas);
    // A rare slow step runs off the top, rather than flatten the rest.
    const totals = this.#history.map(total).sort((a, b) => a - b);
    const top = roundUp(Math.max(0.1, 1.2 * (totals[Math.floor(0.95 * totals.length)] ?? 0)));
    for (const [i, { colour }] of [...phases.entries()].reverse())
      fillArea(context, this.#history.map(sumOfPhases(i + 1)), top, colour);

    const { clientWidth: width, clientHeight: height } = this.#canvas;
    context.fillStyle = faded(palette.text, 0.12);
    context.fillRect(0, height / 2, width, 1);
    context.fillStyle = faded(palette.night, 0.8);
    context.font = '11px Inter, system-ui, sans-serif';
    const label = `${top} ms`;
    context.fillRect(0, 0, context.measureText(label).width + 14, 21);
    context.fillStyle = palette.dim;
    context.fillText(label, 7, 15);
  }
}
