import { output } from '../calls.js';
import { array, uint32 } from '../codecs.js';
import { space } from '../dimension.js';
import { Level as AnyLevel } from '../level.js';
import { c } from '../module.js';

/** Fixed triangles, and casts against them. */
export class Level extends AnyLevel<3> {
  /** @internal */
  static override readonly dimension = space;

  /** The triangle across each edge, or `NO_INDEX`. Edge k runs from corner k to the next. */
  getNeighbours(triangle: number): number[] {
    return output(array(uint32, 3), (neighbours) =>
      c.carom3_level_get_neighbours(this.address, uint32.encode(triangle, 'triangle'), neighbours),
    );
  }
}
