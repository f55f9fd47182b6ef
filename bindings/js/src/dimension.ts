// What the classes need of a dimension, so that each is written once for both.
import { addressOf, type ObjectKind } from './addresses.js';
import { countOf, floats, putArray } from './arrays.js';
import { put, putOptional } from './calls.js';
import * as layouts from './generated/layouts.js';
import type { MirroredFunctions } from './generated/signatures.js';
import { mirrored } from './module.js';

export class Dimension<D extends 2 | 3> {
  constructor(
    readonly axes: D,
    readonly layouts: layouts.Layouts<D>,
  ) {}

  /** This dimension's C functions, without their prefix. */
  get c(): MirroredFunctions {
    return mirrored[this.axes];
  }

  addressOf(value: unknown, kind: ObjectKind): number {
    return addressOf(value, kind, this.axes, kind);
  }

  // Each of these puts an argument in temporary memory.

  vec(value: unknown, name: string): number {
    return put(this.layouts.vec, value, name);
  }

  path(start: unknown, move: unknown): [start: number, move: number] {
    return [this.vec(start, 'start'), this.vec(move, 'move')];
  }

  /** A flat array of points, and how many there are. */
  points(values: unknown, name: string): [address: number, count: number] {
    const count = countOf(values, this.axes, name);
    return [putArray(floats, values, this.axes * count, name), count];
  }

  paths(starts: unknown, moves: unknown): [starts: number, moves: number, count: number] {
    const [from, count] = this.points(starts, 'starts');
    return [from, putArray(floats, moves, this.axes * count, 'moves'), count];
  }

  bounds(value: unknown, name = 'box'): number {
    return put(this.layouts.bounds, value, name);
  }

  pose(value: unknown, name = 'pose'): number {
    return put(this.layouts.pose, value, name);
  }

  shape(value: unknown, name = 'shape'): number {
    return put(this.layouts.shape, value, name);
  }
}

export const plane = new Dimension(2, layouts.layouts2);
export const space = new Dimension(3, layouts.layouts3);

export function putFilter(filter: unknown): number {
  return putOptional(layouts.filter, filter, 'filter');
}
