import type { Vec } from 'carom/2d';
import { context2d, fitCanvas } from '../shell/dom.ts';
import type { Pixel } from '../shell/drag.ts';
import { along, angleOf, direction } from './vectors.ts';

/** Looks at the plane with y up. */
export interface Camera {
  centre: Vec;
  /** CSS pixels to a unit. */
  zoom: number;
}

/** Widths and dashes are in CSS pixels. */
export interface Paint {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
}

/** Draws on a canvas in a level's coordinates. */
export class Sketch {
  readonly canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  /** That of the last picture. */
  camera: Camera = { centre: { x: 0, y: 0 }, zoom: 1 };

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.#context = context2d(canvas);
  }

  /** Clears the canvas for a new picture. */
  begin(camera: Camera): void {
    const density = fitCanvas(this.canvas);
    const scale = density * camera.zoom;
    const { width, height } = this.canvas;
    this.camera = camera;
    this.#context.reset();
    this.#context.setTransform(
      scale,
      0,
      0,
      -scale,
      width / 2 - scale * camera.centre.x,
      height / 2 + scale * camera.centre.y,
    );
    this.#context.lineCap = this.#context.lineJoin = 'round';
  }

  /** The point of the level that the last picture shows at a pixel. */
  pointAt({ x, y }: Pixel): Vec {
    const { centre, zoom } = this.camera;
    return along(
      centre,
      { x: x - this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 - y },
      1 / zoom,
    );
  }

  /** Several polygons are filled by the even-odd rule. */
  polygons(polygons: readonly (readonly Vec[])[], paint: Paint): void {
    this.#context.beginPath();
    for (const corners of polygons) this.#trace([...corners, ...corners.slice(0, 1)]);
    this.#paint(paint);
  }

  /** Keeps what `draw` draws inside some polygons. */
  within(polygons: readonly (readonly Vec[])[], draw: () => void): void {
    this.#context.save();
    this.polygons(polygons, {});
    this.#context.clip('evenodd');
    draw();
    this.#context.restore();
  }

  polyline(points: readonly Vec[], paint: Paint): void {
    this.#context.beginPath();
    this.#trace(points);
    this.#paint(paint);
  }

  segments(segments: readonly { from: Vec; to: Vec }[], paint: Paint): void {
    this.#context.beginPath();
    for (const { from, to } of segments) this.#trace([from, to]);
    this.#paint(paint);
  }

  circle(centre: Vec, radius: number, paint: Paint): void {
    this.#context.beginPath();
    this.#context.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    this.#paint(paint);
  }

  box(centre: Vec, half: Vec, rounding: number, paint: Paint): void {
    this.#context.beginPath();
    this.#context.roundRect(centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y, rounding);
    this.#paint(paint);
  }

  arrow(from: Vec, way: Vec, paint: Paint): void {
    const to = along(from, way);
    const barb = (turn: number): Vec =>
      along(to, direction(angleOf(way) + turn), -7 / this.camera.zoom);
    this.#context.beginPath();
    this.#trace([from, to]);
    this.#trace([barb(-0.5), to, barb(0.5)]);
    this.#paint(paint);
  }

  /** Centres 11-pixel text on a point. */
  label(text: string, at: Vec, colour: string): void {
    const context = this.#context;
    context.save();
    context.translate(at.x, at.y);
    context.scale(1 / this.camera.zoom, -1 / this.camera.zoom);
    context.font = '500 11px Inter, system-ui, sans-serif';
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.fillStyle = colour;
    context.fillText(text, 0, 0);
    context.restore();
  }

  #trace(points: readonly Vec[]): void {
    points.forEach(({ x, y }, i) => {
      if (i === 0) this.#context.moveTo(x, y);
      else this.#context.lineTo(x, y);
    });
  }

  #paint({ fill, stroke, width = 1, dash = [] }: Paint): void {
    const context = this.#context;
    if (fill) {
      context.fillStyle = fill;
      context.fill('evenodd');
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width / this.camera.zoom;
      context.setLineDash(dash.map((length) => length / this.camera.zoom));
      context.stroke();
    }
  }
}
