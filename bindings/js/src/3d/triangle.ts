import { output, put } from '../calls.js';
import { space } from '../dimension.js';
import * as layouts from '../generated/layouts.js';
import type { Crossing, Triangle, Vec } from '../generated/types3d.js';
import { c } from '../module.js';

/**
 * Works out a triangle's centre and its four normals. Edge k runs from corner k to the next, and
 * its boundary is the plane that stands upright on it.
 */
export function triangleMake(first: Vec, second: Vec, third: Vec): Triangle {
  return output(layouts.triangle3, (triangle) =>
    c.carom3_triangle_make(
      space.vec(first, 'first'),
      space.vec(second, 'second'),
      space.vec(third, 'third'),
      triangle,
    ),
  );
}

/** Follows a point from `start` by `move`. No path slips between triangles that share an edge. */
export function triangleCross(triangle: Triangle, start: Vec, move: Vec): Crossing {
  return output(layouts.crossing3, (crossing) =>
    c.carom3_triangle_cross(
      put(layouts.triangle3, triangle, 'triangle'),
      ...space.path(start, move),
      crossing,
    ),
  );
}
