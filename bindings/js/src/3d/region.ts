import { floats, putArray } from '../arrays.js';
import { space } from '../dimension.js';
import { depthRange } from '../generated/layouts.js';
import type { DepthRange, RegionDef, Vec } from '../generated/types3d.js';
import { c } from '../module.js';
import { Region as AnyRegion, putRegionDef } from '../region.js';

/** A convex part of space, for triggers and for culling. */
export class Region extends AnyRegion<3> {
  /** @internal */
  static override readonly dimension = space;

  /** Makes a region of what a convex polygon sweeps while it moves by `extrusion`. */
  static createPolygon(corners: ArrayLike<number>, extrusion: Vec, def?: RegionDef): Region {
    return new Region((_, result) =>
      c.carom3_region_create_polygon(
        putRegionDef(def),
        ...space.points(corners, 'corners'),
        space.vec(extrusion, 'extrusion'),
        result,
      ),
    );
  }

  /**
   * Makes a region of what a 4 by 4 matrix, stored by columns, maps into the clip volume.
   * @param depths `'minusOneToOne'` for WebGL, or `'zeroToOne'` for WebGPU.
   */
  static createFrustum(
    viewProjection: ArrayLike<number>,
    depths: DepthRange,
    def?: RegionDef,
  ): Region {
    return new Region((_, result) =>
      c.carom3_region_create_frustum(
        putRegionDef(def),
        putArray(floats, viewProjection, 16, 'viewProjection'),
        depthRange.encode(depths, 'depths'),
        result,
      ),
    );
  }
}
