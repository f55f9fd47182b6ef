import { countOf, floats, indexList, pairList, putArray, uint32s } from './arrays.js';
import { checkBoxes } from './broad.js';
import { list, output, putOptional, run } from './calls.js';
import { uint32 } from './codecs.js';
import { putFilter } from './dimension.js';
import * as layouts from './generated/layouts.js';
import type { Bounds, BroadDef, BroadStats, Filter, Vec } from './generated/types.js';
import { Resource } from './resource.js';

/** What an update found, as two ids for each pair. `began` and `ended` are sorted. */
export interface PairChanges {
  pairs: Uint32Array;
  began: Uint32Array;
  ended: Uint32Array;
}

/**
 * A set of boxes that is kept from frame to frame, so that those at rest cost next to nothing.
 * Add, move and remove boxes, then update. Queries see the set as it was at the last update.
 */
export abstract class BoxSet<D extends 2 | 3> extends Resource<D> {
  constructor(def?: BroadDef) {
    super('box_set', (d, result) =>
      d.c.box_set_create(putOptional(layouts.broadDef, def, 'def'), result),
    );
  }

  /** Adds a box and gives its id. Ids count up from 0, and a removed one is used again. */
  add(box: Bounds<D>, filter?: Filter): number {
    const { d } = this;
    return output(uint32, (id) =>
      d.c.box_set_add(this.address, d.bounds(box), putFilter(filter), id),
    );
  }

  /** Gives a box new bounds. */
  move(id: number, box: Bounds<D>): void {
    const { d } = this;
    run(() => d.c.box_set_move(this.address, uint32.encode(id, 'id'), d.bounds(box)));
  }

  /** Moves all of the boxes or none. `boxes` has each one's minimum and then its maximum. */
  moveMany(ids: ArrayLike<number>, boxes: ArrayLike<number>): void {
    const count = countOf(ids, 1, 'ids');
    run(() => {
      const which = putArray(uint32s, ids, count, 'ids');
      const bounds = putArray(floats, boxes, 2 * this.dimensions * count, 'boxes');
      return checkBoxes(this.d.c.box_set_move_many(this.address, which, bounds, count), this);
    });
  }

  /** The next update ends the box's pairs. */
  remove(id: number): void {
    run(() => this.d.c.box_set_remove(this.address, uint32.encode(id, 'id')));
  }

  /** Brings the pairs and queries up to date. After a failure the changes are still pending. */
  update(): PairChanges {
    const address = output(uint32, (result) => this.d.c.box_set_update(this.address, result));
    const changes = layouts.pairChanges.read(address);
    return {
      pairs: pairList.read(changes.pairs, changes.pairCount),
      began: pairList.read(changes.began, changes.beganCount),
      ended: pairList.read(changes.ended, changes.endedCount),
    };
  }

  /** Lists, in no set order, the boxes that overlap or touch `box`. */
  queryBox(box: Bounds<D>, filter?: Filter): Uint32Array {
    const { d } = this;
    return list(indexList, (...ids) =>
      d.c.box_set_query_box(this.address, d.bounds(box), putFilter(filter), ...ids),
    );
  }

  /** The same for a point. */
  queryPoint(point: Vec<D>, filter?: Filter): Uint32Array {
    const { d } = this;
    return list(indexList, (...ids) =>
      d.c.box_set_query_point(this.address, d.vec(point, 'point'), putFilter(filter), ...ids),
    );
  }

  /** The same for the path from `start` to `start + move`. */
  queryRay(start: Vec<D>, move: Vec<D>, filter?: Filter): Uint32Array {
    const { d } = this;
    return list(indexList, (...ids) =>
      d.c.box_set_query_ray(this.address, ...d.path(start, move), putFilter(filter), ...ids),
    );
  }

  /** Describes the last update. */
  getStats(): BroadStats {
    return layouts.broadStats.read(this.d.c.box_set_get_stats(this.address));
  }
}
