import {
  bitSets,
  countOf,
  floats,
  indexList,
  putArray,
  putOptionalArray,
  Table,
  uint32s,
  uint8s,
} from './arrays.js';
import { list, objects, output, put, reserve, run, scope } from './calls.js';
import { asOptions, bool, float, uint32 } from './codecs.js';
import { putFilter } from './dimension.js';
import { check } from './error.js';
import * as layouts from './generated/layouts.js';
import type * as types from './generated/types.js';
import type { Bounds, Filter, Hit, Pose, Shape, Vec } from './generated/types.js';
import { type Maker, Resource } from './resource.js';

export interface LevelDef extends Omit<types.LevelDef, 'flags' | 'categories' | 'tags'> {
  /** For each surface, any of `SURFACE_ONE_WAY` and `SURFACE_DISABLED`. */
  flags?: ArrayLike<number>;
  /** For each surface, the bits that a filter's mask must share with it; 1 by default. */
  categories?: ArrayLike<number>;
  /** The caller's own number for each surface; 0 by default. */
  tags?: ArrayLike<number>;
}

/**
 * The answers to many casts, with a flat array for each field of a `Hit`. Where `found` is 0 the
 * fraction is 1, the safe position is the end of the move, and the surface is `NO_INDEX`.
 */
export interface Hits {
  found: Uint8Array;
  startedInside: Uint8Array;
  fractions: Float32Array;
  points: Float32Array;
  normals: Float32Array;
  faceNormals: Float32Array;
  weights: Float32Array;
  safePositions: Float32Array;
  surfaces: Uint32Array;
  tags: Uint32Array;
}

function putDef(def: unknown, count: number): number {
  const { flags, categories, tags, ...rest } = asOptions(
    def,
    Object.keys(layouts.levelDef.fields),
    'def',
  );
  const arrays = {
    flags: putOptionalArray(uint32s, flags, count, 'def.flags'),
    categories: putOptionalArray(bitSets, categories, count, 'def.categories'),
    tags: putOptionalArray(uint32s, tags, count, 'def.tags'),
  };
  return put(layouts.levelDef, { ...rest, ...arrays }, 'def');
}

function fromSurfaces<D extends 2 | 3>(
  vertices: unknown,
  indices: unknown,
  def: unknown,
): Maker<D> {
  return (d, result) => {
    const count = countOf(indices, d.axes, 'indices');
    const corners = putArray(uint32s, indices, d.axes * count, 'indices');
    return d.c.level_create(
      putDef(def, count),
      ...d.points(vertices, 'vertices'),
      corners,
      count,
      result,
    );
  };
}

/**
 * Fixed surfaces, which are walls in 2D and triangles in 3D, and casts against them.
 * A cast is a start and a move. It gives null if it hits nothing.
 */
export abstract class Level<D extends 2 | 3> extends Resource<D> {
  /**
   * Builds a level from copies of the arrays. Surfaces may cross, overlap or repeat.
   * @param vertices Their coordinates, one after another.
   * @param indices Two vertices for each wall, or three for each triangle.
   */
  constructor(vertices: ArrayLike<number>, indices: ArrayLike<number>, def?: LevelDef);
  /** @internal */
  constructor(make: Maker<D>);
  constructor(source: ArrayLike<number> | Maker<D>, indices?: ArrayLike<number>, def?: LevelDef) {
    super(
      'level',
      typeof source === 'function' ? source : fromSurfaces(source, indices, def ?? {}),
    );
  }

  getStats(): types.LevelStats {
    return layouts.levelStats.read(this.d.c.level_get_stats(this.address));
  }

  /** A hash of the surfaces or cells as they are now, by which a snapshot names the level. */
  hash(): bigint {
    return BigInt.asUintN(64, this.d.c.level_hash(this.address));
  }

  /** The bounds of the surfaces; all zero if there are none. */
  getBounds(): Bounds<D> {
    const { d } = this;
    return output(d.layouts.bounds, (bounds) => d.c.level_get_bounds(this.address, bounds));
  }

  /** Reads a surface, enabled or not. They are numbered from 0, in the order given. */
  getSurface(index: number): types.Surface<D> {
    const { d } = this;
    return output(d.layouts.surface, (surface) =>
      d.c.level_get_surface(this.address, uint32.encode(index, 'index'), surface),
    );
  }

  /** Switches surfaces off or on, as for a door. */
  setEnabled(surfaces: ArrayLike<number>, enabled: boolean): void {
    const count = countOf(surfaces, 1, 'surfaces');
    run(() => {
      const which = putArray(uint32s, surfaces, count, 'surfaces');
      return this.d.c.level_set_enabled(
        this.address,
        which,
        count,
        bool.encode(enabled, 'enabled'),
      );
    });
  }

  /** Finds the first surface that a ray touches. No ray slips between surfaces that meet. */
  castRay(start: Vec<D>, move: Vec<D>, filter?: Filter): Hit<D> | null {
    const { d } = this;
    return output(d.layouts.hit, (hit) =>
      d.c.level_cast_ray(this.address, ...d.path(start, move), putFilter(filter), hit),
    );
  }

  /** Says whether `castRay` would hit anything, sooner than it could say what. */
  castRayAny(start: Vec<D>, move: Vec<D>, filter?: Filter): boolean {
    const { d } = this;
    return output(bool, (found) =>
      d.c.level_cast_ray_any(this.address, ...d.path(start, move), putFilter(filter), found),
    );
  }

  /** Lists a hit for every surface that a ray touches, nearest first. */
  castRayAll(start: Vec<D>, move: Vec<D>, filter?: Filter): Hit<D>[] {
    const { d } = this;
    return list(objects(d.layouts.hit), (...hits) =>
      d.c.level_cast_ray_all(this.address, ...d.path(start, move), putFilter(filter), ...hits),
    ) as Hit<D>[];
  }

  /** Finds where a moving ball first touches. One that touches already stops only if it moves in. */
  castBall(start: Vec<D>, move: Vec<D>, radius: number, filter?: Filter): Hit<D> | null {
    const { d } = this;
    return output(d.layouts.hit, (hit) =>
      d.c.level_cast_ball(
        this.address,
        ...d.path(start, move),
        float.encode(radius, 'radius'),
        putFilter(filter),
        hit,
      ),
    );
  }

  /** The same for any shape. */
  castShape(shape: Shape<D>, start: Pose<D>, move: Vec<D>, filter?: Filter): Hit<D> | null {
    const { d } = this;
    return output(d.layouts.hit, (hit) =>
      d.c.level_cast_shape(
        this.address,
        d.shape(shape),
        d.pose(start, 'start'),
        d.vec(move, 'move'),
        putFilter(filter),
        hit,
      ),
    );
  }

  /** Casts many rays, given as flat arrays. If any is refused, none is cast. */
  castRays(starts: ArrayLike<number>, moves: ArrayLike<number>, filter?: Filter): Hits {
    return this.castBalls(starts, moves, null, filter);
  }

  /** The same for balls, each with its own radius. */
  castBalls(
    starts: ArrayLike<number>,
    moves: ArrayLike<number>,
    radii: ArrayLike<number> | null,
    filter?: Filter,
  ): Hits {
    const { d } = this;
    return scope(() => {
      const [from, by, count] = d.paths(starts, moves);
      const sizes = putOptionalArray(floats, radii, count, 'radii');
      const hits = new Table(d.layouts.hit, reserve(count * d.layouts.hit.size), count);
      check(
        d.c.level_cast_balls(
          this.address,
          from,
          by,
          sizes,
          count,
          putFilter(filter),
          0,
          hits.address,
        ),
      );
      return {
        found: hits.column(uint8s, 'found'),
        startedInside: hits.column(uint8s, 'startedInside'),
        fractions: hits.column(floats, 'fraction'),
        points: hits.column(floats, 'point'),
        normals: hits.column(floats, 'normal'),
        faceNormals: hits.column(floats, 'faceNormal'),
        weights: hits.column(floats, 'weights'),
        safePositions: hits.column(floats, 'safePosition'),
        surfaces: hits.column(uint32s, 'surface'),
        tags: hits.column(uint32s, 'tag'),
      };
    });
  }

  /** Finds the nearest point of any surface, or null if none is within `range`. */
  findNearest(point: Vec<D>, range = Infinity, filter?: Filter): types.Nearest<D> | null {
    const { d } = this;
    return output(d.layouts.nearest, (nearest) =>
      d.c.level_find_nearest(
        this.address,
        d.vec(point, 'point'),
        float.encode(range, 'range'),
        putFilter(filter),
        nearest,
      ),
    );
  }

  /** Lists the surfaces that touch a box, in rising order. */
  queryBox(box: Bounds<D>, filter?: Filter): Uint32Array {
    const { d } = this;
    return list(indexList, (...surfaces) =>
      d.c.level_query_box(this.address, d.bounds(box), putFilter(filter), ...surfaces),
    );
  }

  /** Says whether a point is in open space. The level's `fill` must be solid or hollow. */
  isOpen(point: Vec<D>): boolean {
    const { d } = this;
    return output(bool, (open) => d.c.level_is_open(this.address, d.vec(point, 'point'), open));
  }

  /** Says whether a shape touches any surface. */
  overlapsShape(shape: Shape<D>, pose: Pose<D>, filter?: Filter): boolean {
    const { d } = this;
    return output(bool, (overlaps) =>
      d.c.level_overlaps_shape(
        this.address,
        d.shape(shape),
        d.pose(pose),
        putFilter(filter),
        overlaps,
      ),
    );
  }

  /** Lists a shape's contacts, deepest first. Surfaces in one plane share a contact. */
  collideShape(shape: Shape<D>, pose: Pose<D>, filter?: Filter): types.LevelContact<D>[] {
    const { d } = this;
    return list(objects(d.layouts.levelContact), (...contacts) =>
      d.c.level_collide_shape(
        this.address,
        d.shape(shape),
        d.pose(pose),
        putFilter(filter),
        ...contacts,
      ),
    );
  }
}
