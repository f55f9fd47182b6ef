import { flat, floats, indexList } from './arrays.js';
import { list, output, reserve, scope } from './calls.js';
import { array, uint32 } from './codecs.js';
import * as layouts from './generated/layouts.js';
import type { HullStats, Vec } from './generated/types.js';
import { Resource } from './resource.js';

/** The convex hull of some points. It never changes, so shapes may share one. */
export abstract class Hull<D extends 2 | 3> extends Resource<D> {
  /** @param points The coordinates of at least one point. They may repeat, or lie in a line. */
  constructor(points: ArrayLike<number>) {
    super('hull', (d, result) => d.c.hull_create(0, ...d.points(points, 'points'), result));
  }

  getStats(): HullStats {
    return layouts.hullStats.read(this.d.c.hull_get_stats(this.address));
  }

  /** The corners' coordinates. In 2D they run anticlockwise. */
  getVertices(): Float32Array {
    return list(flat(floats, this.dimensions), (...vertices) =>
      this.d.c.hull_get_vertices(this.address, ...vertices),
    );
  }

  /** The two vertices that an edge joins. */
  getEdge(edge: number): number[] {
    return output(array(uint32, 2), (ends) =>
      this.d.c.hull_get_edge(this.address, uint32.encode(edge, 'edge'), ends),
    );
  }

  /** A face's outward normal, and its vertices, anticlockwise from outside. */
  getFace(face: number): { normal: Vec<D>; vertices: Uint32Array } {
    const { d } = this;
    return scope(() => {
      const normal = reserve(d.layouts.vec.size);
      const vertices = list(indexList, (...found) =>
        d.c.hull_get_face(this.address, uint32.encode(face, 'face'), normal, ...found),
      );
      return { normal: d.layouts.vec.read(normal), vertices };
    });
  }
}
