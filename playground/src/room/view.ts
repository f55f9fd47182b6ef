import type { Triangle } from 'carom/3d';
import * as three from 'three';
import { contextGl, fitCanvas } from '../shell/dom.ts';
import { palette } from '../shell/palette.ts';
import { type Hall, materials } from './hall.ts';
import { edgeMarker, regionMarker, TriangleMarker } from './markers.ts';
import { Orbit } from './orbit.ts';
import { mostSpheres, type Room } from './room.ts';
import { Scorches } from './scorch.ts';

export interface Look {
  triangle: Triangle | undefined;
  region: { x: number; z: number } | undefined;
  showsMesh: boolean;
}

const surfaceColours: Record<(typeof materials)[number], string> = {
  floor: '#3f4c68',
  wall: '#8c9cbd',
  furniture: '#b4c0d8',
};
const sphereColours = {
  plain: new three.Color('#3f86f7'),
  lit: new three.Color(palette.teal).multiplyScalar(2.4),
};

function hallGeometry({ vertices, tags }: Hall): three.BufferGeometry {
  const colours = tags.flatMap((tag) => {
    const colour = new three.Color(surfaceColours[materials[tag]!]).toArray();
    return [...colour, ...colour, ...colour];
  });
  const geometry = new three.BufferGeometry()
    .setAttribute('position', new three.Float32BufferAttribute(vertices, 3))
    .setAttribute('color', new three.Float32BufferAttribute(colours, 3));
  geometry.computeVertexNormals();
  return geometry;
}

function lights(): three.Light[] {
  const sun = new three.DirectionalLight('#fff4e4', 1.9);
  sun.position.set(3, 12, 6);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.normalBias = 0.03;
  sun.shadow.radius = 2;
  Object.assign(sun.shadow.camera, { left: -8, right: 8, top: 8, bottom: -8, near: 4, far: 22 });
  return [sun, new three.HemisphereLight('#dfe9ff', '#55617d', 1.6)];
}

/** The room is seen from outside, as a doll's house is: a wall is drawn only from its front. */
export class RoomView {
  readonly orbit: Orbit;
  readonly #renderer: three.WebGLRenderer;
  readonly #scene = new three.Scene();
  readonly #spheres = new three.InstancedMesh(
    new three.SphereGeometry(1, 16, 10),
    new three.MeshLambertMaterial(),
    mostSpheres,
  );
  readonly #mesh: three.Mesh;
  readonly #scorches = new Scorches();
  readonly #triangle = new TriangleMarker();
  readonly #region = regionMarker();

  constructor(canvas: HTMLCanvasElement, hall: Hall) {
    const context = contextGl(canvas, { antialias: true });
    this.#renderer = new three.WebGLRenderer({ canvas, context });
    this.#renderer.shadowMap.enabled = true;
    this.orbit = new Orbit(canvas);

    const geometry = hallGeometry(hall);
    const surfaces = new three.Mesh(
      geometry,
      new three.MeshLambertMaterial({ vertexColors: true }),
    );
    surfaces.receiveShadow = true;
    // The walls and the ceiling would shut out the sun.
    const furniture = new three.Mesh(
      geometry.clone(),
      new three.MeshBasicMaterial({ colorWrite: false, depthWrite: false }),
    );
    furniture.geometry.setDrawRange(
      3 * hall.tags.indexOf(materials.indexOf('furniture')),
      Infinity,
    );
    furniture.castShadow = this.#spheres.castShadow = true;
    this.#spheres.frustumCulled = false;
    this.#mesh = edgeMarker(hall);
    this.#scene.background = new three.Color(palette.night);
    this.#scene.add(
      ...lights(),
      surfaces,
      furniture,
      this.#mesh,
      this.#spheres,
      this.#scorches,
      this.#triangle,
      this.#region,
    );
  }

  draw(room: Room, { triangle, region, showsMesh }: Look): void {
    this.#placeSpheres(room, region !== undefined);
    this.#scorches.show(room.decals);
    this.#triangle.show(triangle);
    this.#mesh.visible = showsMesh;
    this.#region.visible = region !== undefined;
    if (region) this.#region.position.set(region.x, 0, region.z);

    const canvas = this.#renderer.domElement;
    fitCanvas(canvas);
    this.#renderer.setViewport(0, 0, canvas.width, canvas.height);
    this.orbit.aim();
    this.#renderer.render(this.#scene, this.orbit.camera);
  }

  dispose(): void {
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #placeSpheres({ positions, radii, lit }: Room, showsLit: boolean): void {
    const spheres = this.#spheres;
    const matrix = new three.Matrix4();
    spheres.count = radii.length;
    radii.forEach((radius, i) => {
      spheres.setMatrixAt(
        i,
        matrix
          .makeScale(radius, radius, radius)
          .setPosition(new three.Vector3().fromArray(positions, 3 * i)),
      );
      spheres.setColorAt(i, showsLit && lit[i] ? sphereColours.lit : sphereColours.plain);
    });
    spheres.instanceMatrix.needsUpdate = true;
    if (spheres.instanceColor) spheres.instanceColor.needsUpdate = true;
  }
}
