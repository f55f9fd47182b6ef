import { floats, putArray } from '../arrays.js';
import { plane } from '../dimension.js';
import type { RegionDef } from '../generated/types.js';
import { c } from '../module.js';
import { Region as AnyRegion, putRegionDef } from '../region.js';

/** A convex part of the plane, for triggers and for culling. */
export class Region extends AnyRegion<2> {
  /** @internal */
  static override readonly dimension = plane;

  /** Makes a region of a convex polygon, from a flat array of its corners in either winding. */
  static createPolygon(corners: ArrayLike<number>, def?: RegionDef): Region {
    return new Region((_, result) =>
      c.carom2_region_create_polygon(
        putRegionDef(def),
        ...plane.points(corners, 'corners'),
        result,
      ),
    );
  }

  /** Makes a region of what a 3 by 3 matrix, stored by columns, maps into the square from -1 to 1. */
  static createFrustum(viewProjection: ArrayLike<number>, def?: RegionDef): Region {
    return new Region((_, result) =>
      c.carom2_region_create_frustum(
        putRegionDef(def),
        putArray(floats, viewProjection, 9, 'viewProjection'),
        result,
      ),
    );
  }
}
