import { floats, indexList, Table } from '../arrays.js';
import { output, put, putOptional } from '../calls.js';
import { float, uint32 } from '../codecs.js';
import { space } from '../dimension.js';
import * as layouts from '../generated/layouts.js';
import type { DecalDef, Hit, Vec } from '../generated/types3d.js';
import type { Level } from '../level.js';
import { c } from '../module.js';

/**
 * A rectangle laid on a level as a sticker would be, as arrays that are ready to draw. It holds
 * none of the module's memory, and needs no disposal.
 */
export interface Decal {
  positions: Float32Array;
  /** Of the triangle beneath each vertex, on the decal's side. */
  normals: Float32Array;
  /** Two for each vertex, from 0 to 1. Seen from that side, u runs to the right and v up. */
  uvs: Float32Array;
  /** Three for each triangle, anticlockwise from that side. */
  indices: Uint32Array;
  /** For each triangle, the level's that it lies on. */
  surfaces: Uint32Array;
}

function copyMesh(decal: number): Decal {
  const mesh = layouts.decalMesh3.read(c.carom3_decal_get_mesh(decal));
  const vertices = new Table(layouts.decalVertex3, mesh.vertices, mesh.vertexCount);
  const [u, v] = [vertices.column(floats, 'u'), vertices.column(floats, 'v')];
  return {
    positions: vertices.column(floats, 'position'),
    normals: vertices.column(floats, 'normal'),
    uvs: new Float32Array(2 * u.length).map((_, k) => (k % 2 ? v : u)[k >> 1] ?? 0),
    indices: indexList.read(mesh.indices, 3 * mesh.triangleCount),
    surfaces: indexList.read(mesh.surfaces, mesh.triangleCount),
  };
}

function lay(
  create: typeof c.carom3_decal_create,
  putCentre: () => number,
  level: Level<3>,
  up: Vec,
  width: number,
  height: number,
  def: DecalDef | undefined,
): Decal {
  const decal = output(uint32, (result) =>
    create(
      putOptional(layouts.decalDef3, def, 'def'),
      space.addressOf(level, 'level'),
      putCentre(),
      space.vec(up, 'up'),
      float.encode(width, 'width'),
      float.encode(height, 'height'),
      result,
    ),
  );
  try {
    return copyMesh(decal);
  } finally {
    c.carom3_decal_destroy(decal);
  }
}

/**
 * Centres a decal on the level's nearest point to `point`, on that side, and wraps it round any
 * folds. Its height runs along `up`, as nearly as the surface allows.
 */
export function createDecal(
  level: Level<3>,
  point: Vec,
  up: Vec,
  width: number,
  height: number,
  def?: DecalDef,
): Decal {
  return lay(c.carom3_decal_create, () => space.vec(point, 'point'), level, up, width, height, def);
}

/** The same, centred where one of this level's own casts hit it. It is empty after a miss. */
export function createDecalAtHit(
  level: Level<3>,
  hit: Hit | null,
  up: Vec,
  width: number,
  height: number,
  def?: DecalDef,
): Decal {
  return lay(
    c.carom3_decal_create_at_hit,
    () => put(layouts.hit3, hit, 'hit'),
    level,
    up,
    width,
    height,
    def,
  );
}
