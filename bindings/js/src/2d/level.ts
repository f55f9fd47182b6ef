import { flat, floats, indexList } from '../arrays.js';
import { list, output } from '../calls.js';
import { float, uint32 } from '../codecs.js';
import { plane } from '../dimension.js';
import type { Vec } from '../generated/types2d.js';
import { Level as AnyLevel } from '../level.js';
import { c } from '../module.js';

/**
 * Fixed walls, and casts against them. Its sectors are the convex leaves of its tree, which cover
 * the plane. They are numbered from 0 to below `getStats().leaves`.
 */
export class Level extends AnyLevel<2> {
  /** @internal */
  static override readonly dimension = plane;

  /** Finds the sector that holds a point. */
  findSector(point: Vec): number {
    return output(uint32, (sector) =>
      c.carom2_level_find_sector(this.address, plane.vec(point, 'point'), sector),
    );
  }

  /** A sector's corners, anticlockwise with y up. Outer ones are cut off just past the bounds. */
  getSectorPolygon(sector: number): Float32Array {
    return list(flat(floats, 2), (...corners) =>
      c.carom2_level_get_sector_polygon(this.address, uint32.encode(sector, 'sector'), ...corners),
    );
  }

  /** Lists the walls that touch a sector, in rising order. */
  getSectorWalls(sector: number): Uint32Array {
    return list(indexList, (...walls) =>
      c.carom2_level_get_sector_walls(this.address, uint32.encode(sector, 'sector'), ...walls),
    );
  }

  /** Lists the sectors that a ray crosses, in order. Walls do not stop it. */
  findSectorsOnRay(start: Vec, move: Vec): Uint32Array {
    return list(indexList, (...sectors) =>
      c.carom2_level_find_sectors_on_ray(this.address, ...plane.path(start, move), ...sectors),
    );
  }

  /** Lists, once each, the sectors that any of several rays crosses. The arrays are flat. */
  findSectorsOnRays(starts: ArrayLike<number>, moves: ArrayLike<number>): Uint32Array {
    return list(indexList, (...sectors) =>
      c.carom2_level_find_sectors_on_rays(this.address, ...plane.paths(starts, moves), ...sectors),
    );
  }

  /** Lists, once each, the sectors that a moving circle touches, and perhaps some that are near. */
  findSectorsOnSweep(start: Vec, move: Vec, radius: number): Uint32Array {
    return list(indexList, (...sectors) =>
      c.carom2_level_find_sectors_on_sweep(
        this.address,
        ...plane.path(start, move),
        float.encode(radius, 'radius'),
        ...sectors,
      ),
    );
  }
}
