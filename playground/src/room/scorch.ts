import type { Decal } from 'carom/3d';
import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  SRGBColorSpace,
} from 'three';
import { context2d, element } from '../shell/dom.ts';
import { seededRandom } from '../shell/random.ts';

/** Soot, in streaks from a glowing middle. */
function paintScorch(): HTMLCanvasElement {
  const canvas = element('canvas', { width: 256, height: 256 });
  const context = context2d(canvas);
  const random = seededRandom();
  context.setTransform(128, 0, 0, 128, 128, 128);
  const glow = (colours: string[], radius: number): CanvasGradient => {
    const gradient = context.createRadialGradient(0, 0, 0, 0, 0, radius);
    colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
    return gradient;
  };

  context.fillStyle = glow(['#07080cff', '#07080cee', '#07080c77', '#07080c00'], 0.85);
  context.fillRect(-1, -1, 2, 2);
  for (let i = 0; i < 90; i++) {
    const reach = random(0.55, 1);
    context.rotate(random(0, 2 * Math.PI));
    context.fillStyle = glow(['#07080cff', '#07080cbb', '#07080c11'], reach);
    context.fill(new Path2D(`M0 -0.06 L${reach} 0 L0 0.06 Z`));
  }
  context.fillStyle = glow(['#ffd58aff', '#ff8a2bdd', '#b8321466', '#b8321400'], 0.36);
  context.fillRect(-1, -1, 2, 2);
  return canvas;
}

function geometryOf({ positions, uvs, indices }: Decal): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices, 1));
}

/** A mesh for each of the room's decals, made straight from the library's arrays. */
export class Scorches extends Group {
  readonly #meshes = new Map<Decal, Mesh>();
  readonly #material = new MeshBasicMaterial({
    map: Object.assign(new CanvasTexture(paintScorch()), { colorSpace: SRGBColorSpace }),
    transparent: true,
    depthWrite: false,
  });

  show(decals: Decal[]): void {
    for (const [decal, mesh] of this.#meshes) {
      if (decals.includes(decal)) continue;
      mesh.removeFromParent().geometry.dispose();
      this.#meshes.delete(decal);
    }
    for (const decal of decals) {
      if (this.#meshes.has(decal)) continue;
      const mesh = new Mesh(geometryOf(decal), this.#material);
      // Under the region and the triangle's planes, which are see-through too.
      mesh.renderOrder = -1;
      this.#meshes.set(decal, mesh);
      this.add(mesh);
    }
  }
}
