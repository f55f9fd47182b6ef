// What is drawn over the room: its edges, the triangle under the pointer, and the region.
import { type Triangle, triangleMake, type Vec } from 'carom/3d';
import {
  BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import { palette } from '../shell/palette.ts';
import type { Hall } from './hall.ts';
import { regionCorners, regionHeight } from './room.ts';

export const normalColours = { face: palette.amber, boundaries: palette.red };

const up = new Vector3(0, 1, 0);
const boundaryHeight = 0.5;

function vector(value: Vec): Vector3 {
  return new Vector3().copy(value);
}

function veil(color: string, opacity: number): MeshBasicMaterial {
  return new MeshBasicMaterial({
    color,
    opacity,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

/** The two triangles that an edge sweeps as it is raised. */
function raise(from: Vector3, to: Vector3, by: Vector3): Vector3[] {
  const [fromTop, toTop] = [from.clone().add(by), to.clone().add(by)];
  return [from, to, toTop, from, toTop, fromTop];
}

/** A line with some thickness, which WebGL's own lines lack. It runs up y until it is placed. */
class Rod extends Mesh<BufferGeometry, MeshBasicMaterial> {
  constructor(color: string, radius: number) {
    super(
      new CylinderGeometry(radius, radius, 1, 6).translate(0, 0.5, 0),
      new MeshBasicMaterial({ color }),
    );
  }

  span(from: Vector3, to: Vector3): this {
    this.position.copy(from);
    this.scale.y = from.distanceTo(to);
    this.quaternion.setFromUnitVectors(up, to.clone().sub(from).normalize());
    return this;
  }

  /** Draws it last, over whatever is in front. */
  showThrough(): void {
    Object.assign(this.material, { depthTest: false, transparent: true });
    this.traverse((part) => (part.renderOrder = 1));
  }
}

/** Of unit length. */
class Arrow extends Rod {
  constructor(color: string) {
    super(color, 0.026);
    this.add(new Mesh(new ConeGeometry(0.09, 0.24, 12).translate(0, 1, 0), this.material));
  }

  point(from: Vector3, way: Vec): void {
    this.span(from, from.clone().add(way));
  }
}

export class TriangleMarker extends Group {
  readonly #face = new Mesh(new BufferGeometry(), veil(normalColours.face, 0.35));
  readonly #planes = new Mesh(new BufferGeometry(), veil(normalColours.boundaries, 0.35));
  readonly #normal = new Arrow(normalColours.face);
  readonly #edges = [0, 1, 2].map(() => ({
    rod: new Rod(normalColours.boundaries, 0.016),
    arrow: new Arrow(normalColours.boundaries),
  }));

  constructor() {
    super();
    this.#face.frustumCulled = this.#planes.frustumCulled = false;
    const lines = [this.#normal, ...this.#edges.flatMap(({ rod, arrow }) => [rod, arrow])];
    this.add(this.#face, this.#planes, ...lines);
    // All four normals must show, even where one points into a wall or behind the furniture.
    for (const line of lines) line.showThrough();
  }

  show(triangle: Triangle | undefined): void {
    this.visible = triangle !== undefined;
    if (!triangle) return;
    const { normal, centre, boundaryNormals } = triangle;
    const corners = triangle.corners.map((corner) =>
      vector(corner).addScaledVector(vector(normal), 0.01),
    );
    const rise = vector(normal).multiplyScalar(boundaryHeight);
    this.#normal.point(vector(centre), normal);
    this.#face.geometry.setFromPoints(corners);
    const planes = this.#edges.flatMap(({ rod, arrow }, k) => {
      const [from, to] = [corners[k]!, corners[(k + 1) % 3]!];
      rod.span(from, to);
      arrow.point(from.clone().lerp(to, 0.5).addScaledVector(rise, 0.5), boundaryNormals[k]!);
      return raise(from, to, rise);
    });
    this.#planes.geometry.setFromPoints(planes);
  }
}

/** About the region's own centre on the floor. */
export function regionMarker(): Group {
  const rise = up.clone().multiplyScalar(regionHeight);
  const marker = new Group();
  const sides = regionCorners.flatMap((corner, i) => {
    const [from, to] = [vector(corner), vector(regionCorners[(i + 1) % regionCorners.length]!)];
    const [fromTop, toTop] = [from.clone().add(rise), to.clone().add(rise)];
    const rod = (radius: number): Rod => new Rod(palette.teal, radius);
    marker.add(
      rod(0.03).span(from, to),
      rod(0.014).span(fromTop, toTop),
      rod(0.008).span(from, fromTop),
    );
    return raise(from, to, rise);
  });
  return marker.add(new Mesh(new BufferGeometry().setFromPoints(sides), veil(palette.teal, 0.09)));
}

/** Every triangle's edges. They are ribbons, since lines would show from behind a wall too. */
export function edgeMarker({ vertices, tags }: Hall): Mesh {
  const ribbons = tags.flatMap((_, i) => {
    const corners = [0, 1, 2].map((k) => new Vector3().fromArray(vertices, 9 * i + 3 * k));
    const { normal, boundaryNormals } = triangleMake(corners[0]!, corners[1]!, corners[2]!);
    for (const corner of corners) corner.addScaledVector(vector(normal), 0.002);
    return corners.flatMap((from, k) =>
      raise(from, corners[(k + 1) % 3]!, vector(boundaryNormals[k]!).multiplyScalar(-0.012)),
    );
  });
  const material = new MeshBasicMaterial({
    color: palette.night,
    opacity: 0.22,
    transparent: true,
    depthWrite: false,
  });
  return new Mesh(new BufferGeometry().setFromPoints(ribbons), material);
}
