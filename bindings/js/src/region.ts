import { countOf, flat, floats, indexList, putArray } from './arrays.js';
import { list, objects, output, put, putMany, putOptional, scope } from './calls.js';
import { float } from './codecs.js';
import * as layouts from './generated/layouts.js';
import type {
  Bounds,
  ClippedSegment,
  Placement,
  Plane,
  Pose,
  RegionDef,
  Vec,
  View,
} from './generated/types.js';
import { type Maker, Resource } from './resource.js';

/** One dimension's `Region` class. */
type RegionClass<D extends 2 | 3, R> = new (planes: Plane<D>[]) => R & Region<D>;

/** @internal */
export function putRegionDef(def: unknown): number {
  return putOptional(layouts.regionDef, def, 'def');
}

function makeRegion<D extends 2 | 3, R>(type: RegionClass<D, R>, make: Maker<D>): R {
  return new (type as unknown as new (make: Maker<D>) => R)(make);
}

/**
 * The convex set of the points that lie behind or on each of some planes, which are lines in 2D.
 * It never changes: to move one, make another, or give it to a kinematic body.
 */
export abstract class Region<D extends 2 | 3> extends Resource<D> {
  /** Makes a region of at most 64 planes, whose normals point outwards and have any length. */
  constructor(planes: Plane<D>[], def?: RegionDef);
  /** @internal */
  constructor(make: Maker<D>);
  constructor(source: Plane<D>[] | Maker<D>, def?: RegionDef) {
    const fromPlanes: Maker<D> = (d, result) =>
      d.c.region_create(
        putRegionDef(def),
        putMany(d.layouts.plane, source, 'planes'),
        source.length,
        result,
      );
    super('region', typeof source === 'function' ? source : fromPlanes);
  }

  /** Makes a region of a box, whose sides may be infinite. */
  static createBox<D extends 2 | 3, R>(
    this: RegionClass<D, R>,
    box: Bounds<D>,
    def?: RegionDef,
  ): R {
    return makeRegion(this, (d, result) =>
      d.c.region_create_box(putRegionDef(def), d.bounds(box), result),
    );
  }

  /** Makes a region of a box of these half extents, turned about its centre. */
  static createTurnedBox<D extends 2 | 3, R>(
    this: RegionClass<D, R>,
    half: Vec<D>,
    pose: Pose<D>,
    def?: RegionDef,
  ): R {
    return makeRegion(this, (d, result) =>
      d.c.region_create_turned_box(putRegionDef(def), d.vec(half, 'half'), d.pose(pose), result),
    );
  }

  /** Makes a region of what a view sees. */
  static createView<D extends 2 | 3, R>(
    this: RegionClass<D, R>,
    view: View<D>,
    def?: RegionDef,
  ): R {
    return makeRegion(this, (d, result) =>
      d.c.region_create_view(putRegionDef(def), put(d.layouts.view, view, 'view'), result),
    );
  }

  /** The planes, in the order given, with normals of unit length. */
  getPlanes(): Plane<D>[] {
    const { d } = this;
    return list(objects(d.layouts.plane), (...planes) =>
      d.c.region_get_planes(this.address, ...planes),
    );
  }

  /** The least box that holds the region. Its sides may be infinite. */
  getBounds(): Bounds<D> {
    const { d } = this;
    return output(d.layouts.bounds, (bounds) => d.c.region_get_bounds(this.address, bounds));
  }

  /** A point is inside or outside, never crossing. */
  classifyPoint(point: Vec<D>): Placement {
    const { d } = this;
    return output(layouts.placement, (result) =>
      d.c.region_classify_point(this.address, d.vec(point, 'point'), result),
    );
  }

  /** A ball is tested against the region's true edges and corners. */
  classifyBall(centre: Vec<D>, radius: number): Placement {
    const { d } = this;
    return output(layouts.placement, (result) =>
      d.c.region_classify_ball(
        this.address,
        d.vec(centre, 'centre'),
        float.encode(radius, 'radius'),
        result,
      ),
    );
  }

  classifyBox(box: Bounds<D>): Placement {
    const { d } = this;
    return output(layouts.placement, (result) =>
      d.c.region_classify_box(this.address, d.bounds(box), result),
    );
  }

  /** Lists, in rising order, which of a flat array of points are not outside. */
  cullPoints(points: ArrayLike<number>): Uint32Array {
    const { d } = this;
    return scope(() => {
      const [at, count] = d.points(points, 'points');
      return list(
        indexList,
        (...kept) => d.c.region_cull_points(this.address, at, count, ...kept),
        count,
      );
    });
  }

  /** The same for balls. */
  cullBalls(centres: ArrayLike<number>, radii: ArrayLike<number>): Uint32Array {
    const { d } = this;
    return scope(() => {
      const [at, count] = d.points(centres, 'centres');
      const sizes = putArray(floats, radii, count, 'radii');
      return list(
        indexList,
        (...kept) => d.c.region_cull_balls(this.address, at, sizes, count, ...kept),
        count,
      );
    });
  }

  /** The same for boxes, each a minimum corner and then a maximum. */
  cullBoxes(boxes: ArrayLike<number>): Uint32Array {
    const { d } = this;
    const count = countOf(boxes, 2 * d.axes, 'boxes');
    return scope(() => {
      const at = putArray(floats, boxes, 2 * d.axes * count, 'boxes');
      return list(
        indexList,
        (...kept) => d.c.region_cull_boxes(this.address, at, count, ...kept),
        count,
      );
    });
  }

  /** The part of a segment that is in the region, or null. */
  clipSegment(from: Vec<D>, to: Vec<D>): ClippedSegment<D> | null {
    const { d } = this;
    return output(d.layouts.clippedSegment, (part) =>
      d.c.region_clip_segment(this.address, d.vec(from, 'from'), d.vec(to, 'to'), part),
    );
  }

  /** The corners of the part of a polygon that is in the region, with the same winding. */
  clipPolygon(corners: ArrayLike<number>): Float32Array {
    const { d } = this;
    return list(flat(floats, d.axes), (...clipped) =>
      d.c.region_clip_polygon(this.address, ...d.points(corners, 'corners'), ...clipped),
    );
  }
}
