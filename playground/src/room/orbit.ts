import { MathUtils, PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import type { Pixel } from '../shell/drag.ts';
import type { Ray } from './room.ts';

const target = new Vector3(0, 1.1, 0);
const range = 30;
// What the view must hold at the target's distance, across and up.
const halfView = { across: 8.4, up: 6.2 };
const radiansPerPixel = 0.006;

/** A camera that circles the room and looks into it. */
export class Orbit {
  readonly camera = new PerspectiveCamera(30, 1, range / 2, 2 * range);
  readonly #canvas: HTMLElement;
  #yaw = 0;
  #pitch = 0;

  constructor(canvas: HTMLElement) {
    this.#canvas = canvas;
    this.reset();
  }

  reset(): void {
    this.#yaw = 0.56;
    this.#pitch = 0.5;
  }

  turn(from: Pixel, to: Pixel): void {
    this.#yaw -= radiansPerPixel * (to.x - from.x);
    this.#pitch = MathUtils.clamp(this.#pitch + radiansPerPixel * (to.y - from.y), 0.15, 1.4);
  }

  /** Brings the camera up to date with the turns and the canvas. */
  aim(): void {
    const { camera } = this;
    camera.aspect = this.#canvas.clientWidth / this.#canvas.clientHeight;
    camera.fov =
      2 *
      MathUtils.radToDeg(Math.atan(Math.max(halfView.up, halfView.across / camera.aspect) / range));
    camera.position.setFromSphericalCoords(range, Math.PI / 2 - this.#pitch, this.#yaw).add(target);
    camera.lookAt(target);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** The line of sight through a pixel, long enough to cross the room. */
  rayAt({ x, y }: Pixel): Ray {
    this.aim();
    const sight = new Raycaster();
    sight.setFromCamera(
      new Vector2((2 * x) / this.#canvas.clientWidth - 1, 1 - (2 * y) / this.#canvas.clientHeight),
      this.camera,
    );
    return { start: sight.ray.origin, move: sight.ray.direction.multiplyScalar(2 * range) };
  }
}
