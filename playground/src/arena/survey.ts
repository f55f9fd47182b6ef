// What the level says about the way ahead of the craft, for the overlays.
import type { Hit, Vec } from 'carom/2d';
import { along, angleOf, direction, scaled } from '../plane/vectors.ts';
import { craftRadius, type Game } from './game.ts';

export interface Survey {
  start: Vec;
  /** As far as the craft could go. */
  move: Vec;
  hit: Hit | null;
  /** The starts of the rays from its centre and flanks. */
  rays: Vec[];
  sector: number;
  raySectors: number[];
  sweepSectors: number[];
  /** Those of the sweep's sectors. */
  walls: number[];
  /** The bodies whose centres are in each sector that has any. */
  groups: Map<number, Vec[]>;
}

// A step's own move is too short to see, so the craft looks this far ahead, and along its drift.
const reach = 380;
const driftSeconds = 0.4;

export function survey(game: Game): Survey {
  const { level } = game;
  const { position: start, velocity } = game.craft;
  const wish = along(scaled(velocity, driftSeconds), direction(game.heading), reach);
  const hit = level.castBall(start, wish, craftRadius);
  const move = scaled(wish, hit?.fraction ?? 1);

  const flank = direction(angleOf(wish) + Math.PI / 2);
  const rays = [-1, 0, 1].map((side) => along(start, flank, side * craftRadius));
  const flatStarts = rays.flatMap(({ x, y }) => [x, y]);
  const flatMoves = rays.flatMap(() => [move.x, move.y]);
  const sweepSectors = [...level.findSectorsOnSweep(start, move, craftRadius)];

  const groups = new Map<number, Vec[]>();
  for (const body of [start, ...game.pucks]) {
    const sector = level.findSector(body);
    groups.set(sector, [...(groups.get(sector) ?? []), body]);
  }
  return {
    start,
    move,
    hit,
    rays,
    sector: level.findSector(start),
    raySectors: [...level.findSectorsOnRays(flatStarts, flatMoves)],
    sweepSectors,
    walls: [...new Set(sweepSectors.flatMap((sector) => [...level.getSectorWalls(sector)]))],
    groups,
  };
}
