// The arena's walls: the built-in ones, or a file's.
import type { Vec } from 'carom/2d';
import { type Corner, outline, pointsOf, type Wall } from '../plane/walls.ts';

export const arenaSize: Vec = { x: 1400, y: 1050 };

export interface Plan {
  name: string;
  walls: Wall[];
  /** The outline of the floor, and then those of the rocks on it. */
  outlines: Vec[][];
}

function planOf(name: string, polygons: Corner[][], loose: Wall[] = []): Plan {
  return {
    name,
    walls: [...polygons.flatMap(outline), ...loose],
    outlines: polygons.map(pointsOf),
  };
}

function regularPolygon([x, y]: Corner, radius: number, sides: number, turn: number): Corner[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / sides;
    return [Math.round(x + radius * Math.cos(angle)), Math.round(y + radius * Math.sin(angle))];
  });
}

// prettier-ignore
export const builtInPlan = planOf('Built in', [
    [
        [120, 0], [560, 0], [620, 90], [780, 90], [840, 0], [1280, 0], [1400, 120], [1400, 430],
        [1330, 480], [1330, 570], [1400, 620], [1400, 930], [1280, 1050], [840, 1050], [780, 960],
        [620, 960], [560, 1050], [120, 1050], [0, 930], [0, 620], [70, 570], [70, 480], [0, 430], [0, 120],
    ],
    [[190, 690], [240, 690], [240, 820], [410, 820], [410, 870], [190, 870]],
    [[1210, 360], [1160, 360], [1160, 230], [990, 230], [990, 180], [1210, 180]],
    [[930, 690], [1130, 870], [1165, 830], [965, 650]],
    [[200, 170], [420, 210], [270, 350]],
    regularPolygon([760, 540], 100, 8, Math.PI / 8),
    regularPolygon([560, 740], 52, 4, 0),
    regularPolygon([800, 280], 50, 5, 0.3),
    regularPolygon([1110, 530], 46, 6, 0),
]);

/** Scales a file's walls to the arena, and puts a frame round them, since they need not close. */
export function framedPlan(name: string, walls: Wall[]): Plan {
  const margin = 30;
  const ends = walls.flatMap(({ from, to }) => [from, to]);
  const [across, up] = (['x', 'y'] as const).map((axis) => {
    const min = ends.reduce((least, end) => Math.min(least, end[axis]), Infinity);
    const max = ends.reduce((most, end) => Math.max(most, end[axis]), -Infinity);
    return { middle: (min + max) / 2, scale: (arenaSize[axis] - 2 * margin) / (max - min) };
  });
  const scale = Math.min(across!.scale, up!.scale);
  if (scale === Infinity) throw new Error('all of its walls are at one point');
  const place = ({ x, y }: Vec): Vec => ({
    x: arenaSize.x / 2 + scale * (x - across!.middle),
    y: arenaSize.y / 2 + scale * (y - up!.middle),
  });
  const { x, y } = arenaSize;
  const placed = walls.map((wall) => ({ ...wall, from: place(wall.from), to: place(wall.to) }));
  return planOf(
    name,
    [
      [
        [0, 0],
        [x, 0],
        [x, y],
        [0, y],
      ],
    ],
    placed,
  );
}
