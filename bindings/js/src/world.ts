import { bodyList, flat, putBytes, uint8s } from './arrays.js';
import { type Assets, putAssets } from './assets.js';
import { Bodies } from './bodies.js';
import { borrow, list, objects, output, put, putOptional, reserve, run, scope } from './calls.js';
import { bool, float, uint32 } from './codecs.js';
import { check } from './error.js';
import { NO_BODY } from './generated/constants.js';
import * as layouts from './generated/layouts.js';
import type * as types from './generated/types.js';
import type { Bounds, Pose, QueryDef, Shape, Vec, WorldDef, WorldHit } from './generated/types.js';
import type { Level } from './level.js';
import type { Region } from './region.js';
import type { Maker, Resource } from './resource.js';

const putQuery = (query: unknown): number => putOptional(layouts.queryDef, query, 'query');

/**
 * Bodies that move, meet each other and levels, and never tunnel. In its answers, `NO_BODY` stands
 * for the world's own level. Queries see every change at once, and by default meet all that is solid.
 */
export abstract class World<D extends 2 | 3> extends Bodies<D> {
  /**
   * Makes an empty world, with no gravity and no bounds.
   * @param level Its own level, for good. Worlds may share one, and more can be added as bodies.
   */
  constructor(level?: Level<D> | null, def?: WorldDef);
  /** @internal */
  constructor(make: Maker<D>);
  constructor(source?: Level<D> | Maker<D> | null, def?: WorldDef) {
    const empty: Maker<D> = (d, result) => {
      const level = source === undefined || source === null ? 0 : d.addressOf(source, 'level');
      return d.c.world_create(putOptional(layouts.worldDef, def, 'def'), level, result);
    };
    super('world', typeof source === 'function' ? source : empty);
    if (typeof source !== 'function') this.loans.record(source, NO_BODY);
  }

  /** Makes a world with the same settings, level, bodies and ids, which steps to the same bits. */
  copy(): World<D> {
    const Type = this.constructor as new (make: Maker<D>) => World<D>;
    const copy = new Type((d, result) => d.c.world_copy(this.address, result));
    this.loans.copyTo(copy.loans);
    return copy;
  }

  /**
   * All that decides the world's future, as the same bytes on every platform. It has only a hash of
   * each level, hull and region.
   * @param into If they fit, they go into the start of this array, and that part is returned.
   */
  save(into?: Uint8Array): Uint8Array {
    const reader = flat(uint8s, 1, into);
    const size = output(uint32, (result) => this.d.c.world_save(this.address, 0, 0, result));
    return list(reader, (...bytes) => this.d.c.world_save(this.address, ...bytes), size);
  }

  /**
   * Takes the state in a snapshot, and then steps to the same bits, ids and events. The world's own
   * level must be as it was then. What the bodies need is found among `assets` and what the world
   * uses now. Any bytes are safe, and a refusal leaves the world as it was.
   */
  restore(snapshot: ArrayBuffer | ArrayBufferView, assets: Assets<D> = {}): void {
    const { d } = this;
    run(() =>
      d.c.world_restore(this.address, ...putBytes(snapshot, 'snapshot'), putAssets(d, assets)),
    );
    const offered = [assets.levels, assets.hulls, assets.regions];
    this.loans.recordRestore(
      offered.flatMap((objects): Resource<D>[] => objects ?? []).filter(Boolean),
    );
  }

  /** The settings as they are now. */
  getDef(): Required<WorldDef> {
    return scope(() => {
      const def = put(layouts.worldDef, {}, 'def');
      check(this.d.c.world_get_def(this.address, def));
      return layouts.worldDef.read(def);
    });
  }

  getGravity(): Vec<D> {
    return output(this.d.layouts.vec, (result) => this.d.c.world_get_gravity(this.address, result));
  }

  /** Sets the acceleration of dynamic bodies, before each one's own scale. */
  setGravity(gravity: Vec<D>): void {
    run(() => this.d.c.world_set_gravity(this.address, this.d.vec(gravity, 'gravity')));
  }

  /** After each step, dynamic bodies whose centres are outside depart. Null means no bounds. */
  setBounds(bounds: Bounds<D> | null): void {
    const { d } = this;
    run(() => d.c.world_set_bounds(this.address, putOptional(d.layouts.bounds, bounds, 'bounds')));
  }

  /** Changes the def's `allowSleep`. Forbidding sleep wakes every body. */
  allowSleep(allowed: boolean): void {
    check(this.d.c.world_allow_sleep(this.address, bool.encode(allowed, 'allowed')));
  }

  /** Makes `origin` the new zero. Precision is best near zero, so keep it near the player. */
  shiftOrigin(origin: Vec<D>): void {
    run(() => this.d.c.world_shift_origin(this.address, this.d.vec(origin, 'origin')));
  }

  /**
   * Moves the world on, resolving impacts in the order in which they happen. If memory or the pair
   * limit runs out midway it throws, with every body where it was then, and can be stepped again.
   */
  step(duration: number): void {
    check(this.d.c.world_step(this.address, float.encode(duration, 'duration')));
  }

  /** The last step's impacts, in time order. */
  getImpacts(): types.Impact<D>[] {
    const { d } = this;
    return borrow(objects(d.layouts.impact), (...impacts) =>
      d.c.world_get_impacts(this.address, ...impacts),
    );
  }

  /** What began or ended touching in the last step, or was crushed, in time order. */
  getEvents(): types.WorldEvent<D>[] {
    const { d } = this;
    return borrow(objects(d.layouts.event), (...events) =>
      d.c.world_get_events(this.address, ...events),
    );
  }

  /** The bodies that the last step removed. */
  getDepartures(): types.Departure<D>[] {
    const { d } = this;
    return borrow(objects(d.layouts.departure), (...departures) =>
      d.c.world_get_departures(this.address, ...departures),
    );
  }

  getStats(): types.WorldStats {
    return layouts.worldStats.read(this.d.c.world_get_stats(this.address));
  }

  /** A hash of the world's state. It is the same on every platform, and in the native library. */
  hash(): bigint {
    return BigInt.asUintN(64, this.d.c.world_hash(this.address));
  }

  /** Finds the first thing that a ray touches, or null. */
  castRay(start: Vec<D>, move: Vec<D>, query?: QueryDef): WorldHit<D> | null {
    const { d } = this;
    return output(d.layouts.worldHit, (hit) =>
      d.c.world_cast_ray(this.address, ...d.path(start, move), putQuery(query), hit),
    );
  }

  /** Finds where a moving shape first touches something, with all else still, or null. */
  castShape(shape: Shape<D>, start: Pose<D>, move: Vec<D>, query?: QueryDef): WorldHit<D> | null {
    const { d } = this;
    return output(d.layouts.worldHit, (hit) =>
      d.c.world_cast_shape(
        this.address,
        d.shape(shape),
        d.pose(start, 'start'),
        d.vec(move, 'move'),
        putQuery(query),
        hit,
      ),
    );
  }

  /** Lists, by rising id, the bodies that a shape overlaps or touches. */
  queryShape(shape: Shape<D>, pose: Pose<D>, query?: QueryDef): BigUint64Array {
    const { d } = this;
    return list(bodyList, (...ids) =>
      d.c.world_query_shape(this.address, d.shape(shape), d.pose(pose), putQuery(query), ...ids),
    );
  }

  /** The same for a point. */
  queryPoint(point: Vec<D>, query?: QueryDef): BigUint64Array {
    const { d } = this;
    return list(bodyList, (...ids) =>
      d.c.world_query_point(this.address, d.vec(point, 'point'), putQuery(query), ...ids),
    );
  }

  /** Lists, by rising id, the bodies other than levels that are not outside a region. */
  queryRegion(region: Region<D>, query?: QueryDef): BigUint64Array {
    const { d } = this;
    return list(bodyList, (...ids) =>
      d.c.world_query_region(this.address, d.addressOf(region, 'region'), putQuery(query), ...ids),
    );
  }

  /** Finds the body or surface that is nearest to a point, or null if none is within `range`. */
  findNearest(point: Vec<D>, range = Infinity, query?: QueryDef): types.WorldContact<D> | null {
    const { d } = this;
    return scope(() => {
      const nearest = reserve(d.layouts.worldContact.size);
      const found = output(bool, (result) =>
        d.c.world_find_nearest(
          this.address,
          d.vec(point, 'point'),
          float.encode(range, 'range'),
          putQuery(query),
          nearest,
          result,
        ),
      );
      return found ? d.layouts.worldContact.read(nearest) : null;
    });
  }

  /** Lists a shape's contacts, deepest first. Faces in one plane share a contact. */
  collideShape(shape: Shape<D>, pose: Pose<D>, query?: QueryDef): types.WorldContact<D>[] {
    const { d } = this;
    return list(objects(d.layouts.worldContact), (...contacts) =>
      d.c.world_collide_shape(
        this.address,
        d.shape(shape),
        d.pose(pose),
        putQuery(query),
        ...contacts,
      ),
    );
  }

  /**
   * The world as lines, for debugging, in no set order.
   * @param view Only what may be within it is drawn.
   */
  draw(view?: Bounds<D>): types.Line<D>[] {
    const { d } = this;
    return list(objects(d.layouts.line), (...lines) =>
      d.c.world_list_lines(this.address, putOptional(d.layouts.bounds, view, 'view'), ...lines),
    );
  }
}
