import { output } from './calls.js';
import { bool } from './codecs.js';
import type { Dimension } from './dimension.js';
import type { Bounds, Gap, Manifold, Meeting, Pose, Shape, Vec } from './generated/types.js';
import type { Hull } from './hull.js';

/** A circle in 2D, or a sphere in 3D. */
export function ball(radius: number): { kind: 'ball'; radius: number } {
  return { kind: 'ball', radius };
}

/** @param half The way from the centre to one end of the axis. */
export function capsule<V extends Vec<2 | 3>>(
  half: V,
  radius: number,
): { kind: 'capsule'; half: V; radius: number } {
  return { kind: 'capsule', half, radius };
}

/**
 * @param half Half of its extent along each axis.
 * @param radius Grows it by this much, with round corners.
 */
export function box<V extends Vec<2 | 3>>(
  half: V,
  radius = 0,
): { kind: 'box'; half: V; radius: number } {
  return { kind: 'box', half, radius };
}

/** @param radius Grows it by this much, with round corners. */
export function hullShape<D extends 2 | 3>(hull: Hull<D>, radius = 0): Shape<D> {
  return { kind: 'hull', hull, radius };
}

/** Tests of shapes that need no world. A normal leads from the first shape towards the second. */
export class ShapeTests<D extends 2 | 3> {
  readonly #d: Dimension<D>;

  /** @internal */
  constructor(d: Dimension<D>) {
    this.#d = d;
  }

  /** The least box that holds a shape. */
  getBounds(shape: Shape<D>, pose: Pose<D>): Bounds<D> {
    const d = this.#d;
    return output(d.layouts.bounds, (bounds) =>
      d.c.shape_get_bounds(d.shape(shape), d.pose(pose), bounds),
    );
  }

  /** Says whether a point is in a shape or on its surface. */
  contains(shape: Shape<D>, pose: Pose<D>, point: Vec<D>): boolean {
    const d = this.#d;
    return output(bool, (inside) =>
      d.c.shape_contains(d.shape(shape), d.pose(pose), d.vec(point, 'point'), inside),
    );
  }

  /** Finds where a ray first enters a shape, or null. One that only grazes it misses. */
  castRay(shape: Shape<D>, pose: Pose<D>, start: Vec<D>, move: Vec<D>): Meeting<D> | null {
    const d = this.#d;
    return output(d.layouts.meeting, (meeting) =>
      d.c.shape_cast_ray(d.shape(shape), d.pose(pose), ...d.path(start, move), meeting),
    );
  }

  /** Says whether two shapes overlap or touch. */
  overlap(first: Shape<D>, firstPose: Pose<D>, second: Shape<D>, secondPose: Pose<D>): boolean {
    return output(bool, (overlap) =>
      this.#d.c.shapes_overlap(
        ...this.#put(first, firstPose, 'first'),
        ...this.#put(second, secondPose, 'second'),
        overlap,
      ),
    );
  }

  /** Finds the distance and the closest points. */
  distance(first: Shape<D>, firstPose: Pose<D>, second: Shape<D>, secondPose: Pose<D>): Gap<D> {
    const d = this.#d;
    return output(d.layouts.gap, (gap) =>
      d.c.shapes_distance(
        ...this.#put(first, firstPose, 'first'),
        ...this.#put(second, secondPose, 'second'),
        gap,
      ),
    );
  }

  /** Finds the normal, the depth and the points of contact, or null if the shapes are apart. */
  collide(
    first: Shape<D>,
    firstPose: Pose<D>,
    second: Shape<D>,
    secondPose: Pose<D>,
  ): Manifold<D> | null {
    const d = this.#d;
    const manifold = output(d.layouts.manifold, (result) =>
      d.c.shapes_collide(
        ...this.#put(first, firstPose, 'first'),
        ...this.#put(second, secondPose, 'second'),
        result,
      ),
    );
    return manifold.points.length > 0 ? manifold : null;
  }

  /** Finds the time of impact of two shapes that move without turning, or null. */
  meet(
    first: Shape<D>,
    firstPose: Pose<D>,
    firstMove: Vec<D>,
    second: Shape<D>,
    secondPose: Pose<D>,
    secondMove: Vec<D>,
  ): Meeting<D> | null {
    const d = this.#d;
    return output(d.layouts.meeting, (meeting) =>
      d.c.shapes_meet(
        ...this.#put(first, firstPose, 'first'),
        d.vec(firstMove, 'firstMove'),
        ...this.#put(second, secondPose, 'second'),
        d.vec(secondMove, 'secondMove'),
        meeting,
      ),
    );
  }

  #put(shape: Shape<D>, pose: Pose<D>, name: string): [shape: number, pose: number] {
    return [this.#d.shape(shape, name), this.#d.pose(pose, `${name}Pose`)];
  }
}
