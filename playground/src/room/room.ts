import {
  ball,
  createDecalAtHit,
  type Decal,
  type Hit,
  Level,
  Region,
  type Triangle,
  triangleMake,
  type Vec,
  World,
} from 'carom/3d';
import { seededRandom } from '../shell/random.ts';
import { stepTime } from '../shell/scene.ts';
import { buildHall, hallHalf, hallHeight } from './hall.ts';

export interface Ray {
  start: Vec;
  move: Vec;
}

export const mostSpheres = 300;
const mostDecals = 48;
const regionRadius = 1.9;
export const regionHeight = 3.2;

/** The region's footprint about its own centre: a hexagon. */
export const regionCorners: Vec[] = Array.from({ length: 6 }, (_, i) => ({
  x: regionRadius * Math.cos((i * Math.PI) / 3),
  y: 0,
  z: regionRadius * Math.sin((i * Math.PI) / 3),
}));

export class Room {
  readonly hall = buildHall();
  readonly #level = new Level(
    this.hall.vertices,
    Array.from({ length: this.hall.vertices.length / 3 }, (_, i) => i),
  );
  #world = new World(this.#level);
  #spheres: BigUint64Array = new BigUint64Array();
  #region = new Region([]);

  radii: number[] = [];
  decals: Decal[] = [];

  /** Drops new spheres from a lattice under the ceiling, which is clear of the furniture. */
  fill(count: number): void {
    this.#world.dispose();
    this.#world = new World(this.#level, { recordImpacts: false });
    this.#world.setGravity({ x: 0, y: -6, z: 0 });
    const random = seededRandom();
    const [columns, rows] = [20, mostSpheres / 20];
    this.radii = Array.from({ length: count }, () => random(0.14, 0.28));
    const spheres = this.radii.map((radius, i) => {
      // A stride with no factor in common with the number of cells visits each once.
      const cell = (i * 113) % mostSpheres;
      const x = hallHalf.x * ((2 * (cell % columns) + 1) / columns - 1);
      const z = hallHalf.z * ((2 * Math.floor(cell / columns) + 1) / rows - 1);
      const position = { x, y: random(3.2, hallHeight - 0.4), z };
      const velocity = { x: random(-2, 2), y: random(-2, 2), z: random(-2, 2) };
      return { shape: ball(radius), mass: (radius / 0.2) ** 3, position, velocity };
    });
    this.#spheres = this.#world.addBodies(spheres);
  }

  step(): void {
    this.#world.step(stepTime);
  }

  get positions(): Float32Array {
    return this.#world.getPositions(this.#spheres);
  }

  /** For each sphere, whether any of it is in the region. */
  get lit(): boolean[] {
    const within = new Set(this.#world.queryRegion(this.#region));
    return Array.from(this.#spheres, (sphere) => within.has(sphere));
  }

  /** A region never changes, so it is moved by making another. */
  placeRegion(x: number, z: number): void {
    const corners = regionCorners.flatMap((corner) => [x + corner.x, 0, z + corner.z]);
    this.#region.dispose();
    this.#region = Region.createPolygon(corners, { x: 0, y: regionHeight, z: 0 });
  }

  /** Where a ray enters the region. */
  meetRegion({ start, move }: Ray): Vec | undefined {
    return this.#region.clipSegment(start, {
      x: start.x + move.x,
      y: start.y + move.y,
      z: start.z + move.z,
    })?.from;
  }

  /** The first triangle that faces a ray. The camera is outside, and sees through the others. */
  pick({ start, move }: Ray): { hit: Hit; triangle: Triangle } | undefined {
    return this.#level
      .castRayAll(start, move)
      .map((hit) => {
        const [a, b, c] = this.#level.getSurface(hit.surface).corners;
        return { hit, triangle: triangleMake(a!, b!, c!) };
      })
      .find(
        ({ triangle: { normal } }) => normal.x * move.x + normal.y * move.y + normal.z * move.z < 0,
      );
  }

  scorch(hit: Hit, size: number): void {
    const decal = createDecalAtHit(this.#level, hit, { x: 0, y: 1, z: 0 }, size, size, {
      offset: 0.004,
    });
    this.decals = [...this.decals.slice(1 - mostDecals), decal];
  }

  dispose(): void {
    this.#region.dispose();
    this.#world.dispose();
    this.#level.dispose();
  }
}
