import type { Assets as AnyAssets } from '../assets.js';
import { BoxSet as AnyBoxSet } from '../box-set.js';
import { Broad as AnyBroad } from '../broad.js';
import { space } from '../dimension.js';
import { Hull as AnyHull } from '../hull.js';
import { Mover as AnyMover, type MoverLog as AnyMoverLog } from '../mover.js';
import { ShapeTests } from '../shapes.js';
import { World as AnyWorld } from '../world.js';

export * from '../common.js';
export type * from '../generated/types3d.js';
export * from './decal.js';
export * from './triangle.js';
export { Level } from './level.js';
export { Region } from './region.js';

export type Assets = AnyAssets<3>;
export type MoverLog = AnyMoverLog<3>;

/** Tests of shapes that need no world. */
export const shapes = new ShapeTests(space);

/** Finds the pairs of boxes that overlap. */
export class Broad extends AnyBroad<3> {
  /** @internal */
  static override readonly dimension = space;
}

/** Boxes that are kept from frame to frame, with the pairs that began and ended. */
export class BoxSet extends AnyBoxSet<3> {
  /** @internal */
  static override readonly dimension = space;
}

/** The convex hull of some points, for `hullShape`. */
export class Hull extends AnyHull<3> {
  /** @internal */
  static override readonly dimension = space;
}

/** Bodies that move, meet each other and levels, and never tunnel. */
export class World extends AnyWorld<3> {
  /** @internal */
  static override readonly dimension = space;
}

/** A character that walks where it is told, as far as a level or a world lets it. */
export class Mover extends AnyMover<3> {
  /** @internal */
  static override readonly dimension = space;
}
