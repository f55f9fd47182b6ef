import { Level, SURFACE_DISABLED } from 'carom/2d';
import { levelOf, outline, type Wall } from '../plane/walls.ts';
import type { Setup } from './crowd.ts';

// Fewer make more sectors to file each ball under; more make more pairs to test in each.
const ballsInSector = 40;

/** A lattice of walls that stop nothing. Without them the field would be a single sector. */
function sectorPosts({ count, size }: Setup): Wall[] {
  const side = Math.ceil(Math.sqrt(count / ballsInSector));
  return Array.from({ length: side * side }, (_, i) => {
    const at = {
      x: (size.x * ((i % side) + 0.5)) / side,
      y: (size.y * (Math.floor(i / side) + 0.5)) / side,
    };
    return { from: at, to: at, flags: SURFACE_DISABLED };
  });
}

export function buildField(setup: Setup): Level {
  const { x, y } = setup.size;
  const frame = outline([
    [0, 0],
    [x, 0],
    [x, y],
    [0, y],
  ]).map((wall) => ({ ...wall, flags: setup.walls ? 0 : SURFACE_DISABLED }));
  if (setup.method !== 'sectors') return levelOf(frame);
  return levelOf([...frame, ...sectorPosts(setup)], { split: 'inHalf', sectorWalls: 2 });
}
