import { bodies, bodyList, countOf, flat, floats, putArray, Table } from './arrays.js';
import { list, output, put, putMany, reserve, run, scope } from './calls.js';
import { asOptions, body, bool, uint64 } from './codecs.js';
import { check } from './error.js';
import { bodyKind } from './generated/layouts.js';
import type { MirroredFunctions } from './generated/signatures.js';
import type { Body, BodyDef, BodyKind, Pose, Rotation, Shape, Vec } from './generated/types.js';
import type { Level } from './level.js';
import { Loans } from './loans.js';
import { memoryAsBytes } from './module.js';
import { Resource } from './resource.js';

/** Flat arrays that describe many balls. */
export interface Balls {
  positions: ArrayLike<number>;
  radii?: ArrayLike<number>;
  velocities?: ArrayLike<number>;
  masses?: ArrayLike<number>;
}

type BulkCall = MirroredFunctions['world_get_positions'];

const origin = { x: 0, y: 0, z: 0 };
const idOf = (id: unknown): Body => body.encode(id, 'id');

/** The part of a `World` that makes, reads, changes and removes bodies. */
export abstract class Bodies<D extends 2 | 3> extends Resource<D> {
  /** @internal */
  readonly loans = new Loans({
    list: () => this.listBodies(),
    partsOf: (id) => {
      if (!this.hasBody(id)) return [];
      const { shape, level, region } = this.getBody(id);
      return [shape.hull, level, region];
    },
  });

  /**
   * Adds a body: by default a dynamic ball of radius 0.5 at rest at the origin, whose mass,
   * restitution and gravity scale are 1. If it overlaps anything, it is pushed gently clear.
   */
  addBody(def: BodyDef<D> = {}): Body {
    const { d } = this;
    const id = output(body, (result) =>
      d.c.world_add_body(this.address, put(d.layouts.bodyDef, def, 'def'), result),
    );
    this.#lend(def, id);
    return id;
  }

  /** Adds all of the bodies, in order, or none. */
  addBodies(defs: BodyDef<D>[]): BigUint64Array {
    const ids = scope(() =>
      this.#addAll(putMany(this.d.layouts.bodyDef, defs, 'defs'), defs.length),
    );
    ids.forEach((id, k) => {
      this.#lend(defs[k] ?? {}, id);
    });
    return ids;
  }

  /** The same for a crowd of balls, far sooner. What the arrays leave out comes from `def`. */
  addBalls(balls: Balls, def: Omit<BodyDef<D>, 'shape' | 'level' | 'region'> = {}): BigUint64Array {
    const { axes, layouts } = this.d;
    const { fields, size } = layouts.bodyDef;
    const { positions, radii, velocities, masses } = asOptions(
      balls,
      ['positions', 'radii', 'velocities', 'masses'],
      'balls',
    );
    asOptions(
      def,
      Object.keys(fields).filter((key) => !['shape', 'level', 'region'].includes(key)),
      'def',
    );
    const count = countOf(positions, axes, 'balls.positions');
    return scope(() => {
      const model = put(layouts.bodyDef, def, 'def');
      const defs = new Table(layouts.bodyDef, reserve(count * size), count);
      const bytes = memoryAsBytes();
      for (let k = 0; k < count; k++)
        bytes.copyWithin(defs.address + k * size, model, model + size);

      const radius = fields.shape.offset + layouts.shape.fields.radius.offset;
      defs.fill(fields.position.offset, axes, positions, 'balls.positions');
      if (radii !== undefined) defs.fill(radius, 1, radii, 'balls.radii');
      if (velocities !== undefined)
        defs.fill(fields.velocity.offset, axes, velocities, 'balls.velocities');
      if (masses !== undefined) defs.fill(fields.mass.offset, 1, masses, 'balls.masses');
      return this.#addAll(defs.address, count);
    });
  }

  /** Adds a body that is a level: static for a streamed chunk, or kinematic for a door or a lift. */
  addLevel(level: Level<D>, kind: BodyKind = 'static', pose: Pose<D> = { position: origin }): Body {
    const { d } = this;
    const id = output(body, (result) =>
      d.c.world_add_level(
        this.address,
        d.addressOf(level, 'level'),
        bodyKind.encode(kind, 'kind'),
        d.pose(pose),
        result,
      ),
    );
    this.#lend({ level }, id);
    return id;
  }

  /** Removes a body and its riders. */
  removeBody(id: Body): void {
    check(this.d.c.world_remove_body(this.address, idOf(id)));
  }

  hasBody(id: Body): boolean {
    return this.d.c.world_has_body(this.address, idOf(id)) !== 0;
  }

  /** Lists the bodies, in an order that depends only on the additions and removals made. */
  listBodies(): BigUint64Array {
    return list(bodyList, (...ids) => this.d.c.world_list_bodies(this.address, ...ids));
  }

  /** Describes a body as it is now. */
  getBody(id: Body): Required<BodyDef<D>> {
    return scope(() => this.d.layouts.bodyDef.read(this.#describe(id)));
  }

  /** Changes the fields that are given, and keeps the rest. A new position is a teleport. */
  setBody(id: Body, changes: BodyDef<D>): void {
    run(() => {
      const def = this.#describe(id);
      this.d.layouts.bodyDef.change(def, changes, 'changes');
      return this.d.c.world_set_body(this.address, id, def);
    });
    this.#lend(changes, id);
  }

  setShape(id: Body, shape: Shape<D>): void {
    run(() => this.d.c.world_set_shape(this.address, idOf(id), this.d.shape(shape)));
    this.#lend({ shape }, id);
  }

  setRotation(id: Body, rotation: Rotation<D>): void {
    const { d } = this;
    run(() =>
      d.c.world_set_rotation(this.address, idOf(id), put(d.layouts.rotation, rotation, 'rotation')),
    );
  }

  getUserData(id: Body): number {
    return output(uint64, (result) => this.d.c.world_get_user_data(this.address, idOf(id), result));
  }

  getPosition(id: Body): Vec<D> {
    const { d } = this;
    return output(d.layouts.vec, (result) =>
      d.c.world_get_position(this.address, idOf(id), result),
    );
  }

  getVelocity(id: Body): Vec<D> {
    const { d } = this;
    return output(d.layouts.vec, (result) =>
      d.c.world_get_velocity(this.address, idOf(id), result),
    );
  }

  /** Teleports a body: it meets nothing on the way. */
  setPosition(id: Body, position: Vec<D>): void {
    const { d } = this;
    run(() => d.c.world_set_position(this.address, idOf(id), d.vec(position, 'position')));
  }

  setVelocity(id: Body, velocity: Vec<D>): void {
    const { d } = this;
    run(() => d.c.world_set_velocity(this.address, idOf(id), d.vec(velocity, 'velocity')));
  }

  /**
   * The coordinates of many bodies, one after another.
   * @param into If they fit, they go into the start of this array, and that part is returned.
   */
  getPositions(ids: ArrayLike<Body>, into?: Float32Array): Float32Array {
    return this.#getVectors(this.d.c.world_get_positions, ids, into);
  }

  /** The same as `getPositions`, for velocities. */
  getVelocities(ids: ArrayLike<Body>, into?: Float32Array): Float32Array {
    return this.#getVectors(this.d.c.world_get_velocities, ids, into);
  }

  /** Teleports all of the bodies, or none. */
  setPositions(ids: ArrayLike<Body>, positions: ArrayLike<number>): void {
    this.#setVectors(this.d.c.world_set_positions, ids, positions, 'positions');
  }

  /** Sets all of the velocities, or none. */
  setVelocities(ids: ArrayLike<Body>, velocities: ArrayLike<number>): void {
    this.#setVectors(this.d.c.world_set_velocities, ids, velocities, 'velocities');
  }

  /**
   * Sweeps a body towards `target` over the next step, meeting what is on the way, and leaves it
   * at rest. A kinematic body arrives exactly.
   */
  moveBody(id: Body, target: Vec<D>): void {
    const { d } = this;
    run(() => d.c.world_move_body(this.address, idOf(id), d.vec(target, 'target')));
  }

  /** Adds `impulse` over its mass to a dynamic body's velocity. */
  applyImpulse(id: Body, impulse: Vec<D>): void {
    const { d } = this;
    run(() => d.c.world_apply_impulse(this.address, idOf(id), d.vec(impulse, 'impulse')));
  }

  /** A sleeper has no velocity, and wakes when it is touched or changed, or what it rests on is. */
  isAsleep(id: Body): boolean {
    return output(bool, (asleep) => this.d.c.world_is_asleep(this.address, idOf(id), asleep));
  }

  /** Wakes a body and the pile that it is part of. */
  wakeBody(id: Body): void {
    check(this.d.c.world_wake_body(this.address, idOf(id)));
  }

  override dispose(): void {
    super.dispose();
    this.loans.clear();
  }

  #lend({ shape, level, region }: BodyDef<D>, id: Body): void {
    this.loans.record(shape?.hull, id);
    this.loans.record(level, id);
    this.loans.record(region, id);
  }

  #addAll(defs: number, count: number): BigUint64Array {
    const ids = reserve(count * body.size);
    check(this.d.c.world_add_bodies(this.address, defs, count, ids));
    return bodyList.read(ids, count);
  }

  #describe(id: Body): number {
    const def = put(this.d.layouts.bodyDef, {}, 'def');
    check(this.d.c.world_get_body(this.address, idOf(id), def));
    return def;
  }

  #getVectors(get: BulkCall, ids: ArrayLike<Body>, into: unknown): Float32Array {
    const count = countOf(ids, 1, 'ids');
    const reader = flat(floats, this.dimensions, into);
    return scope(() => {
      const vectors = reserve(count * reader.itemSize);
      check(get(this.address, putArray(bodies, ids, count, 'ids'), count, vectors));
      return reader.read(vectors, count);
    });
  }

  #setVectors(set: BulkCall, ids: ArrayLike<Body>, vectors: unknown, name: string): void {
    const count = countOf(ids, 1, 'ids');
    run(() =>
      set(
        this.address,
        putArray(bodies, ids, count, 'ids'),
        count,
        putArray(floats, vectors, this.dimensions * count, name),
      ),
    );
  }
}
