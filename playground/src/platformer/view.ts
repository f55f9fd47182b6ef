import type { Vec } from 'carom/2d';
import type { Camera, Sketch } from '../plane/sketch.ts';
import { along, clamp, scaled } from '../plane/vectors.ts';
import { faded, palette } from '../shell/palette.ts';
import * as course from './course.ts';
import { figures, type Game } from './game.ts';

export const touchColours = { floor: palette.teal, wall: palette.red, ceiling: palette.violet };

export interface Look {
  figure: keyof typeof figures;
  showsTouches: boolean;
  showsTrail: boolean;
}

// On a screen too small to show the whole course at this zoom, the camera follows the hero.
const leastZoom = 22;

function cameraFor({ clientWidth, clientHeight }: HTMLElement, hero: Vec): Camera {
  const size = course.courseSize;
  const zoom = Math.max(Math.min(clientWidth / size.x, clientHeight / size.y), leastZoom);
  const follow = (at: number, pixels: number, length: number): number => {
    const half = Math.min(pixels / zoom, length) / 2;
    return clamp(at, half, length - half);
  };
  return {
    zoom,
    centre: { x: follow(hero.x, clientWidth, size.x), y: follow(hero.y, clientHeight, size.y) },
  };
}

function drawCave(sketch: Sketch): void {
  const { x: width, y: height } = course.courseSize;
  sketch.box({ x: 0, y: 0 }, { x: 10 * width, y: 10 * height }, 0, { fill: palette.rock });
  sketch.polygons(course.outlines, { fill: palette.night });
  sketch.within(course.outlines, () => {
    const columns = Array.from({ length: width }, (_, x) => ({
      from: { x, y: 0 },
      to: { x, y: height },
    }));
    const rows = Array.from({ length: height }, (_, y) => ({
      from: { x: 0, y },
      to: { x: width, y },
    }));
    sketch.segments([...columns, ...rows], { stroke: '#131a28' });
  });
  sketch.polygons(course.outlines, { stroke: palette.wall, width: 2 });
  for (const [text, at] of course.captions) sketch.label(text, at, palette.dim);
}

/** A one-way floor, with chevrons under it that point the way through. */
function drawLedge(sketch: Sketch, middle: Vec, halfWidth: number, colour: string): void {
  const at = (x: number, y: number): Vec => along(middle, { x, y });
  sketch.box(at(0, -0.2), { x: halfWidth, y: 0.2 }, 0.06, { fill: faded(colour, 0.16) });
  const count = Math.round(halfWidth / 0.3);
  for (let i = 0; i < count; i++) {
    const x = halfWidth * ((2 * i + 1) / count - 1);
    sketch.polyline([at(x - 0.11, -0.29), at(x, -0.16), at(x + 0.11, -0.29)], {
      stroke: faded(colour, 0.7),
    });
  }
  sketch.polyline([at(-halfWidth, 0), at(halfWidth, 0)], { stroke: colour, width: 2.5 });
}

function drawPrizes(sketch: Sketch, game: Game): void {
  for (const coin of game.coins.values())
    sketch.circle(coin, course.coinRadius, {
      fill: faded(palette.amber, 0.18),
      stroke: palette.amber,
      width: 1.5,
    });
  const at = (x: number, y: number): Vec => along(course.flag, { x, y });
  sketch.polygons([[at(0, 2.2), at(1.2, 1.8), at(0, 1.4)]], {
    fill: game.feats.has('flag') ? palette.teal : palette.red,
  });
  sketch.polyline([at(0, 0), at(0, 2.2)], { stroke: palette.text, width: 2 });
}

function drawHero(sketch: Sketch, { hero, facing }: Game, look: Look): void {
  const { half, rounding } = figures[look.figure];
  sketch.box(hero.position, half, rounding, { fill: palette.amber });
  for (const x of [-0.02, 0.22]) {
    const eye = along(hero.position, { x: facing * x, y: half.y - 0.4 });
    sketch.box(eye, { x: 0.05, y: 0.1 }, 0.05, { fill: palette.night });
  }
}

function drawTouches(sketch: Sketch, { hero }: Game): void {
  for (const side of ['floor', 'wall', 'ceiling'] as const) {
    const touch = hero[side];
    if (!touch) continue;
    sketch.arrow(touch.point, scaled(touch.normal, 2.2), {
      stroke: touchColours[side],
      width: 1.5,
    });
    sketch.circle(touch.point, 0.16, { fill: touchColours[side] });
  }
}

export function drawGame(sketch: Sketch, game: Game, look: Look): void {
  sketch.begin(cameraFor(sketch.canvas, game.hero.position));
  drawCave(sketch);
  for (const { from, to } of course.ledges)
    drawLedge(sketch, { x: (from.x + to.x) / 2, y: from.y }, (to.x - from.x) / 2, palette.blue);
  for (const { route, position } of game.platforms) {
    sketch.segments([route], { stroke: faded(palette.violet, 0.45), dash: [2, 6] });
    drawLedge(sketch, position, route.halfWidth, palette.violet);
  }
  drawPrizes(sketch, game);
  if (look.showsTrail)
    game.trail.forEach((point, i, { length }) =>
      sketch.circle(point, 0.04, { fill: faded(palette.amber, (0.7 * i) / length) }),
    );
  if (look.showsTouches) drawTouches(sketch, game);
  drawHero(sketch, game, look);
}
