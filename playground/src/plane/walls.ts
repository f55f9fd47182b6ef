import { Level, type LevelDef, type Vec } from 'carom/2d';

export interface Wall {
  from: Vec;
  to: Vec;
  flags?: number;
  category?: number;
  tag?: number;
}

/** A corner, as levels are written in the source. */
export type Corner = readonly [x: number, y: number];

export function pointsOf(corners: readonly Corner[]): Vec[] {
  return corners.map(([x, y]) => ({ x, y }));
}

/** The walls round a polygon. */
export function outline(corners: readonly Corner[]): Wall[] {
  return pointsOf(corners).map((from, i, points) => ({
    from,
    to: points[(i + 1) % points.length]!,
  }));
}

export function levelOf(walls: readonly Wall[], def: LevelDef = {}): Level {
  const vertices = walls.flatMap(({ from, to }) => [from.x, from.y, to.x, to.y]);
  const indices = Array.from({ length: 2 * walls.length }, (_, i) => i);
  return new Level(vertices, indices, {
    ...def,
    flags: walls.map((wall) => wall.flags ?? 0),
    categories: walls.map((wall) => wall.category ?? 1),
    tags: walls.map((wall) => wall.tag ?? 0),
  });
}
