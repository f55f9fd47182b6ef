import { put, reserve, scope } from './calls.js';
import { asArray, asOptions, bool, type Codec, float, readMany } from './codecs.js';
import type { Dimension } from './dimension.js';
import { check } from './error.js';
import type {
  MoverCrossing,
  MoverDef,
  MoverState,
  MoverTouch,
  Shape,
  Vec,
} from './generated/types.js';
import type { Level } from './level.js';
import type { World } from './world.js';

/** Arrays that a move empties and fills, in time order. One that is left out is not looked for. */
export interface MoverLog<D extends 2 | 3> {
  /** What the mover touched on its way, each thing once. */
  touches?: MoverTouch<D>[];
  /** The sensors and regions that it touched. */
  crossings?: MoverCrossing<D>[];
}

/** Calls C with a mover, its def, and a log or a result. */
type MoverCall = (mover: number, def: number, last: number) => number;

function refill(target: unknown[] | undefined, items: unknown[]): void {
  if (!target) return;
  target.length = 0;
  for (const item of items) target.push(item);
}

/**
 * A character that walks where it is told, as far as a level or a world lets it. Gravity is the
 * caller's to add. It holds none of the module's memory, and needs no disposal.
 */
export abstract class Mover<D extends 2 | 3> {
  /** @internal */
  static readonly dimension: Dimension<2> | Dimension<3>;

  /** How it moves. By default it walks with y up on slopes of 45 degrees, and climbs no steps. */
  def: MoverDef<D>;

  readonly #d: Dimension<D>;
  #state: MoverState<D>;

  /** @param shape A ball, a capsule or a box. */
  constructor(shape: Shape<D>, position: Vec<D>, def: MoverDef<D> = {}) {
    const d = new.target.dimension as Dimension<D>;
    this.#d = d;
    this.def = def;
    this.#state = scope(() => {
      put(d.layouts.moverDef, def, 'def');
      return d.layouts.mover.read(this.#make(shape, position));
    });
  }

  /** Of the shape's centre. Changing it is a teleport. */
  get position(): Vec<D> {
    return this.#state.position;
  }

  set position(position: Vec<D>) {
    this.#state.position = position;
  }

  /** Changing it here does not look for room. */
  get shape(): Shape<D> {
    return this.#state.shape;
  }

  set shape(shape: Shape<D>) {
    this.#state.shape = shape;
  }

  /** Set this to fall through one-way floors. A move clears it once the mover is off them. */
  get drops(): boolean {
    return this.#state.drops;
  }

  set drops(drops: boolean) {
    this.#state.drops = drops;
  }

  /** What it stands on after the last move. */
  get floor(): MoverTouch<D> | null {
    return this.#state.floor;
  }

  get wall(): MoverTouch<D> | null {
    return this.#state.wall;
  }

  get ceiling(): MoverTouch<D> | null {
    return this.#state.ceiling;
  }

  /** What presses it, if it is crushed. */
  get crusher(): MoverTouch<D> | null {
    return this.#state.crusher;
  }

  /** The last move climbed a stair. */
  get stepped(): boolean {
    return this.#state.stepped;
  }

  /** The last move started well inside something, and got it out. */
  get recovered(): boolean {
    return this.#state.recovered;
  }

  /** It has no room: a kinematic body presses it, or it cannot be got out. */
  get crushed(): boolean {
    return this.#state.crushed;
  }

  /** Moves by `move`, sliding along what is in the way. */
  moveInLevel(level: Level<D>, move: Vec<D>, log?: MoverLog<D>): void {
    const d = this.#d;
    this.#move(log, (mover, def, lists) =>
      d.c.mover_move_in_level(mover, def, d.addressOf(level, 'level'), d.vec(move, 'move'), lists),
    );
  }

  /**
   * The same in a world that is about to be stepped by `duration`. Call it after setting velocities
   * and before the step: kinematic bodies then carry, push and crush the mover.
   */
  moveInWorld(world: World<D>, move: Vec<D>, duration: number, log?: MoverLog<D>): void {
    const d = this.#d;
    this.#move(log, (mover, def, lists) =>
      d.c.mover_move_in_world(
        mover,
        def,
        d.addressOf(world, 'world'),
        d.vec(move, 'move'),
        float.encode(duration, 'duration'),
        lists,
      ),
    );
  }

  /** Takes another shape with its feet at the same height, if there is room, and says whether. */
  reshapeInLevel(level: Level<D>, shape: Shape<D>): boolean {
    const d = this.#d;
    return this.#reshape((mover, def, fits) =>
      d.c.mover_reshape_in_level(mover, def, d.addressOf(level, 'level'), d.shape(shape), fits),
    );
  }

  /** The same among a world's bodies, where they stand now. */
  reshapeInWorld(world: World<D>, shape: Shape<D>): boolean {
    const d = this.#d;
    return this.#reshape((mover, def, fits) =>
      d.c.mover_reshape_in_world(mover, def, d.addressOf(world, 'world'), d.shape(shape), fits),
    );
  }

  #make(shape: Shape<D>, position: Vec<D>): number {
    const d = this.#d;
    const mover = reserve(d.layouts.mover.size);
    d.c.mover_make(mover, d.shape(shape), d.vec(position, 'position'));
    return mover;
  }

  /** Makes a call on a copy of the mover, and gives that copy's address. */
  #call(call: MoverCall, last: number): number {
    const { layouts } = this.#d;
    const mover = this.#make(this.shape, this.position);
    layouts.mover.change(mover, this.#state, 'mover');
    check(call(mover, put(layouts.moverDef, this.def, 'def'), last));
    return mover;
  }

  #reshape(call: MoverCall): boolean {
    return scope(() => {
      const fits = reserve(bool.size);
      this.#state = this.#d.layouts.mover.read(this.#call(call, fits));
      return bool.read(fits);
    });
  }

  /** A move changes only its copy, so one whose log overflows can be made again. */
  #move(log: MoverLog<D> | undefined, call: MoverCall, capacity = 32): void {
    const { layouts } = this.#d;
    const wanted = asOptions(log ?? {}, ['touches', 'crossings'], 'log');
    const room = (key: keyof MoverLog<D>, item: Codec<unknown>): [number, number] => {
      if (wanted[key] === undefined) return [0, 0];
      asArray(wanted[key], `log.${key}`);
      return [reserve(capacity * item.size), capacity];
    };
    scope(() => {
      const [touches, touchCapacity] = room('touches', layouts.moverTouch);
      const [crossings, crossingCapacity] = room('crossings', layouts.moverCrossing);
      const lists = put(
        layouts.moverLog,
        { touches, touchCapacity, crossings, crossingCapacity },
        'log',
      );
      const moved = this.#call(call, lists);
      const { touchCount, crossingCount } = layouts.moverLog.read(lists);
      if (Math.max(touchCount, crossingCount) > capacity) {
        this.#move(log, call, Math.max(touchCount, crossingCount));
        return;
      }
      this.#state = layouts.mover.read(moved);
      refill(log?.touches, readMany(layouts.moverTouch, touches, touchCount));
      refill(log?.crossings, readMany(layouts.moverCrossing, crossings, crossingCount));
    });
  }
}
