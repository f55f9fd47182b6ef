import { bitSets, countOf, flat, floats, putArray, putOptionalArray, uint32s } from './arrays.js';
import { borrow, putOptional } from './calls.js';
import { check } from './error.js';
import { NO_INDEX } from './generated/constants.js';
import * as layouts from './generated/layouts.js';
import type { BroadDef, BroadStats } from './generated/types.js';
import { Resource } from './resource.js';

/**
 * Throws unless a call succeeded, and says which box was at fault if one was.
 * @internal
 */
export function checkBoxes(status: number, owner: { getStats(): BroadStats }): number {
  check(status, () => {
    const { badBox } = owner.getStats();
    return badBox === NO_INDEX ? undefined : `box ${badBox}`;
  });
  return status;
}

/**
 * The broad phase on its own: boxes in, overlapping pairs out.
 *
 * Boxes are flat arrays, with each one's minimum corner and then its maximum. Filters have a
 * category and then a mask for each box. Pairs are two indices each, and come in no set order.
 * A search that is given `into` returns the start of that array, if the pairs fit, and not a new one.
 */
export abstract class Broad<D extends 2 | 3> extends Resource<D> {
  /** It keeps its memory from one search to the next. */
  constructor(def?: BroadDef) {
    super('broad', (d, result) =>
      d.c.broad_create(putOptional(layouts.broadDef, def, 'def'), result),
    );
  }

  /** Finds every pair of boxes that overlap or touch, lower index first. Bounds may be infinite. */
  findPairs(boxes: ArrayLike<number>, into?: Uint32Array): Uint32Array {
    return this.findFilteredPairs(boxes, null, into);
  }

  /** The same, for only the pairs whose filters meet. */
  findFilteredPairs(
    boxes: ArrayLike<number>,
    filters: ArrayLike<number> | null,
    into?: Uint32Array,
  ): Uint32Array {
    return borrow(flat(uint32s, 2, into), (pairs, count) => {
      const set = this.#putBoxes(boxes, 'boxes', filters, 'filters');
      return checkBoxes(
        this.d.c.broad_find_filtered_pairs(this.address, ...set, pairs, count),
        this,
      );
    });
  }

  /** Finds the pairs of a box from `first` and a box from `second`, in that order. */
  findPairsBetween(
    first: ArrayLike<number>,
    second: ArrayLike<number>,
    firstFilters?: ArrayLike<number> | null,
    secondFilters?: ArrayLike<number> | null,
    into?: Uint32Array,
  ): Uint32Array {
    return borrow(flat(uint32s, 2, into), (pairs, count) => {
      const a = this.#putBoxes(first, 'first', firstFilters, 'firstFilters');
      const b = this.#putBoxes(second, 'second', secondFilters, 'secondFilters');
      return checkBoxes(
        this.d.c.broad_find_pairs_between(this.address, ...a, ...b, pairs, count),
        this,
      );
    });
  }

  /** Describes the last search. */
  getStats(): BroadStats {
    return layouts.broadStats.read(this.d.c.broad_get_stats(this.address));
  }

  #putBoxes(
    boxes: unknown,
    name: string,
    filters: unknown,
    filtersName: string,
  ): [number, number, number] {
    const width = 2 * this.dimensions;
    const count = countOf(boxes, width, name);
    return [
      putArray(floats, boxes, width * count, name),
      putOptionalArray(bitSets, filters, 2 * count, filtersName),
      count,
    ];
  }
}
