// The course, in metres with y up.
import { SURFACE_ONE_WAY, type Vec } from 'carom/2d';
import { between, clamp } from '../plane/vectors.ts';
import { type Corner, outline, pointsOf, type Wall } from '../plane/walls.ts';

export const courseSize: Vec = { x: 32, y: 22 };
export const start: Vec = { x: 2.5, y: 2.8 };

/** What a wall is, as the mover reports it back. */
export const tags = { plain: 0, slope: 1, ledge: 2 };

function stairs([x, y]: Corner, count: number): Corner[] {
  return Array.from({ length: count }, (_, i): Corner[] => [
    [x + 0.7 * i, y + 0.3 * i],
    [x + 0.7 * i, y + 0.3 * (i + 1)],
  ]).flat();
}

// prettier-ignore
const polygons: Corner[][] = [
    // The cave: stairs, a terrace, a hill with a steep far side, and the lift's shaft.
    [
        [1, 2], ...stairs([4.5, 2], 6), [14, 3.8], [17.5, 2], [19, 2], [22, 4], [23.5, 4], [24.6, 2],
        [31, 2], [31, 19], [29, 21], [3, 21], [1, 19],
    ],
    // The gallery at the top of the lift, and the flag's island.
    [[27, 12], [25.5, 12], [23, 13], [20.5, 13], [21.5, 11.2], [24, 10.4], [26.4, 10.9]],
    [[7, 15], [2.5, 15], [3.2, 13.4], [5, 12.6], [6.4, 13.5]],
];

export const outlines = polygons.map(pointsOf);

/** A one-way wall's front is on its left, so it runs to the right to be stood on. */
export function ledge(left: number, right: number, y: number): Wall {
  return { from: { x: left, y }, to: { x: right, y }, flags: SURFACE_ONE_WAY, tag: tags.ledge };
}

export const ledges = [
  ledge(9.5, 13, 6),
  ledge(12, 15, 8.2),
  ledge(7, 10, 8.6),
  ledge(16.5, 19.2, 14.6),
];
const rock = polygons.flatMap(outline).map(({ from, to }) => ({
  from,
  to,
  tag: from.x !== to.x && from.y !== to.y ? tags.slope : tags.plain,
}));
export const walls = [...rock, ...ledges];

/** A one-way platform that goes to and fro, and waits at each end. */
export interface Route {
  from: Vec;
  to: Vec;
  halfWidth: number;
  /** For one way, the wait included. */
  seconds: number;
}

export const routes = {
  lift: { from: { x: 29, y: 1.99 }, to: { x: 29, y: 12 }, halfWidth: 1.9, seconds: 4 },
  ferry: { from: { x: 14.6, y: 15 }, to: { x: 8.7, y: 15 }, halfWidth: 1.4, seconds: 3 },
} satisfies Record<string, Route>;

export function placeOnRoute({ from, to, seconds }: Route, time: number): Vec {
  const leg = 1 - Math.abs(((time / seconds) % 2) - 1);
  const share = clamp((leg - 0.15) / 0.7, 0, 1);
  return between(from, to, share * share * (3 - 2 * share));
}

export const coins = pointsOf([
  [6.6, 4.4],
  [11.2, 7],
  [13.5, 9.2],
  [8.5, 9.6],
  [22.7, 5.2],
  [29, 8],
  [22, 14],
  [17.8, 15.6],
  [11.6, 16.2],
]);
export const coinRadius = 0.26;
export const flag: Vec = { x: 4, y: 15 };

/** Names for the parts, written on the rock. */
export const captions: [text: string, at: Vec][] = [
  ['Stairs', { x: 6.8, y: 1.4 }],
  ['One-way ledges', { x: 11.2, y: 10.9 }],
  ['27°', { x: 15.4, y: 2.1 }],
  ['34°', { x: 20.9, y: 2.3 }],
  ['61°', { x: 23.4, y: 2.6 }],
  ['Lift', { x: 29, y: 1.1 }],
];
