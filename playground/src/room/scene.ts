import { init, type Triangle, type Vec } from 'carom/3d';
import { clamp } from '../plane/vectors.ts';
import { type Gesture, onPress, type Pixel, pixelOf } from '../shell/drag.ts';
import { palette } from '../shell/palette.ts';
import type { Readout } from '../shell/panel.ts';
import type { Host, Scene } from '../shell/scene.ts';
import type { Setting } from '../shell/settings.ts';
import { counted } from '../shell/text.ts';
import { hallHalf } from './hall.ts';
import { normalColours } from './markers.ts';
import { mostSpheres, Room } from './room.ts';
import { RoomView } from './view.ts';

await init();

/** The settings are whole centimetres. */
const metre = 100;

function spelled(normal: Vec | undefined): string {
  if (!normal) return '–';
  return [normal.x, normal.y, normal.z]
    .map((part) => part.toFixed(2).replace('-0.00', '0.00').replace('-', '−'))
    .join(', ');
}

export default class RoomScene implements Scene {
  readonly #host: Host;
  readonly #room = new Room();
  readonly #view: RoomView;
  readonly #spheres: Setting<number>;
  readonly #scorchSize: Setting<number>;
  readonly #showsMesh: Setting<boolean>;
  readonly #region: { setting: Setting<boolean>; show: Readout };
  readonly #regionX: Setting<number>;
  readonly #regionZ: Setting<number>;
  readonly #showNormals: Readout[];
  readonly #showDecal: Readout;
  /** The one under the pointer, or that was last tapped. */
  #triangle: Triangle | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#view = new RoomView(host.canvas, this.#room.hall);

    const triangle = host.section('The triangle under the pointer');
    this.#showNormals = [
      triangle.readout('Face normal', normalColours.face),
      ...['Boundary 1', 'Boundary 2', 'Boundary 3'].map((label) =>
        triangle.readout(label, normalColours.boundaries),
      ),
    ];
    this.#showsMesh = triangle.toggle({ key: 'edges', label: 'Show every edge', initial: true });

    const decals = host.section('Scorch marks');
    this.#scorchSize = decals.slider({
      key: 'scorch',
      label: 'Size (cm)',
      initial: 220,
      min: 40,
      max: 500,
    });
    this.#showDecal = decals.readout('The last one lies on');

    const region = host.section('Spheres and the region');
    this.#spheres = region.slider({
      key: 'spheres',
      label: 'Spheres',
      initial: 60,
      min: 1,
      max: mostSpheres,
    });
    this.#region = region.legend({
      key: 'region',
      label: 'Region',
      colour: palette.teal,
      initial: true,
    });
    const place = (key: 'x' | 'z', label: string, initial: number): Setting<number> =>
      region.slider({
        key,
        label,
        initial,
        min: -metre * hallHalf[key],
        max: metre * hallHalf[key],
      });
    this.#regionX = place('x', 'Its x (cm)', 330);
    this.#regionZ = place('z', 'Its z (cm)', 170);

    this.#spheres.onChange((count) => this.#room.fill(count));
    for (const setting of [this.#regionX, this.#regionZ])
      setting.onChange(() => this.#placeRegion());
    this.#placeRegion();
    this.reset();
    host.canvas.addEventListener(
      'pointermove',
      (event) => event.buttons === 0 && this.#point(pixelOf(event)),
    );
    host.canvas.addEventListener('webglcontextrestored', host.redraw);
    onPress(host.canvas, (at) => ({
      ...(this.#dragRegion(at) ?? this.#dragCamera(at)),
      click: () => this.#scorch(at),
    }));
  }

  advance(steps: number): void {
    for (let i = 0; i < steps; i++) this.#room.step();
  }

  reset(): void {
    this.#room.fill(this.#spheres.value);
    this.#room.decals = [];
    this.#triangle = undefined;
    this.#view.orbit.reset();
  }

  draw(): void {
    const triangle = this.#triangle;
    const region = this.#region.setting.value ? this.#regionPlace() : undefined;
    this.#view.draw(this.#room, { triangle, region, showsMesh: this.#showsMesh.value });
    const normals = triangle ? [triangle.normal, ...triangle.boundaryNormals] : [];
    this.#showNormals.forEach((show, i) => show(spelled(normals[i])));
    const decal = this.#room.decals.at(-1);
    this.#showDecal(decal ? counted(new Set(decal.surfaces).size, 'triangle') : '–');
    this.#region.show(region ? `holds ${this.#room.lit.filter(Boolean).length}` : '');
  }

  inspect(): unknown {
    const { positions, radii, lit, decals } = this.#room;
    const { orbit } = this.#view;
    orbit.aim();
    const viewProjection = orbit.camera.projectionMatrix
      .clone()
      .multiply(orbit.camera.matrixWorldInverse).elements;
    return {
      positions,
      radii,
      lit,
      decals,
      triangle: this.#triangle,
      region: this.#regionPlace(),
      viewProjection,
    };
  }

  dispose(): void {
    this.#view.dispose();
    this.#room.dispose();
  }

  #regionPlace(): { x: number; z: number } {
    return { x: this.#regionX.value / metre, z: this.#regionZ.value / metre };
  }

  #placeRegion(): void {
    const { x, z } = this.#regionPlace();
    this.#room.placeRegion(x, z);
  }

  #point(at: Pixel): void {
    this.#triangle = this.#room.pick(this.#view.orbit.rayAt(at))?.triangle;
    this.#host.redraw();
  }

  #scorch(at: Pixel): void {
    const picked = this.#room.pick(this.#view.orbit.rayAt(at));
    if (picked) this.#room.scorch(picked.hit, this.#scorchSize.value / metre);
    this.#point(at);
  }

  #dragCamera(at: Pixel): Gesture {
    return {
      drag: (to) => {
        this.#view.orbit.turn(at, to);
        at = to;
        this.#host.redraw();
      },
    };
  }

  /** The point that was grasped stays under the pointer, and at its height. */
  #dragRegion(at: Pixel): Gesture | undefined {
    const grasp = this.#region.setting.value && this.#room.meetRegion(this.#view.orbit.rayAt(at));
    if (!grasp) return undefined;
    const origin = this.#regionPlace();
    const axes = [
      ['x', this.#regionX],
      ['z', this.#regionZ],
    ] as const;
    const keep = (): void => axes.forEach(([, setting]) => setting.set(setting.value));
    return {
      drag: (to) => {
        const { start, move } = this.#view.orbit.rayAt(to);
        if (move.y >= 0) return;
        for (const [axis, setting] of axes) {
          const shift = start[axis] + (move[axis] * (grasp.y - start.y)) / move.y - grasp[axis];
          setting.preview(
            Math.round(metre * clamp(origin[axis] + shift, -hallHalf[axis], hallHalf[axis])),
          );
        }
      },
      drop: keep,
      cancel: keep,
    };
  }
}
