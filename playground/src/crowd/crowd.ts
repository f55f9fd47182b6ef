// The crowd's world. It runs in a worker, so however long a step takes, the page goes on.
import {
  ball,
  type Balls,
  type Body,
  type BroadMethod,
  Level,
  type Vec,
  World,
  type WorldStats,
} from 'carom/2d';
import { between, clamp, distance } from '../plane/vectors.ts';
import { seededRandom } from '../shell/random.ts';
import { stepTime } from '../shell/scene.ts';
import { buildField } from './field.ts';

export interface Setup {
  count: number;
  method: BroadMethod;
  walls: boolean;
  /** Of the field, whose top left corner is the origin. */
  size: Vec;
}

export interface Snapshot {
  size: Vec;
  radius: number;
  /** The root mean square of the speeds that the balls start with. */
  cruise: number;
  positions: Float32Array;
  velocities: Float32Array;
  pusher: { position: Vec; radius: number };
}

// The share of the field that the balls cover, unless they are so few that they would be huge.
const fill = 0.24;
const largestRadius = 26;

// A shove costs impacts in proportion to the radii that it covers, so the pusher's size and its
// move in a step shrink with the balls, but only so far that it still keeps up with a hand.
const pusherRadiusInRadii = 30;
const largestPusher = 58;
const pusherStrideInRadii = 7;
const leastPusherStride = 12;

// Nothing loses energy in an impact, so balls that a shove has made this many times faster than
// the rest are slowed at each step. A body's own damping would take it off the fast path.
const hotSpeed = 2.2;
const cooling = 0.96;

// Bounds the cost of the balls that the pusher traps against a wall.
const impactBudget = 256;

export class Crowd {
  #setup: Setup;
  #level!: Level;
  #world!: World;
  #balls!: BigUint64Array;
  #pusher!: Body;
  readonly #radius: number;
  readonly #pusherRadius: number;
  readonly #cruise: number;

  constructor(setup: Setup) {
    const { count, size } = setup;
    this.#setup = setup;
    this.#radius = Math.min(Math.sqrt((fill * size.x * size.y) / (Math.PI * count)), largestRadius);
    this.#pusherRadius = Math.min(pusherRadiusInRadii * this.#radius, largestPusher);
    this.#cruise = Math.min((0.3 * this.#radius) / stepTime, 160);
    const middle = { x: size.x / 2, y: size.y / 2 };
    this.#build(this.#scatter(middle), middle);
  }

  /** Carries the balls over to a new world, since a world's method and level are fixed. */
  change(setup: Setup): void {
    const { size, positions, velocities, pusher } = this.snapshot();
    const [across, down] = [setup.size.x / size.x, setup.size.y / size.y];
    const stretched = positions.map((value, k) => value * (k % 2 === 0 ? across : down));
    this.dispose();
    this.#setup = setup;
    this.#build(
      { positions: stretched, velocities },
      { x: across * pusher.position.x, y: down * pusher.position.y },
    );
  }

  step(pointer: Vec | undefined): WorldStats {
    if (pointer) this.#steerPusher(pointer);
    this.#world.step(stepTime);
    const stats = this.#world.getStats();
    if (stats.bodies <= this.#balls.length) {
      const departed = new Set(this.#world.getDepartures().map(({ body }) => body));
      this.#balls = this.#balls.filter((body) => !departed.has(body));
    }
    this.#cool();
    return stats;
  }

  snapshot(): Snapshot {
    return {
      size: this.#setup.size,
      radius: this.#radius,
      cruise: this.#cruise,
      positions: this.#world.getPositions(this.#balls),
      velocities: this.#world.getVelocities(this.#balls),
      pusher: { position: this.#world.getPosition(this.#pusher), radius: this.#pusherRadius },
    };
  }

  dispose(): void {
    this.#world.dispose();
    this.#level.dispose();
  }

  /** Puts each ball anywhere in a cell of its own, clear of the pusher. */
  #scatter(pusher: Vec): Balls {
    const { count, size } = this.#setup;
    const random = seededRandom();
    const spacing = Math.sqrt((size.x * size.y) / (1.1 * count + 30));
    const columns = Math.ceil(size.x / spacing);
    const rows = Math.ceil(size.y / spacing);
    const within = (cell: number, width: number): number =>
      random(cell * width + 1.01 * this.#radius, (cell + 1) * width - 1.01 * this.#radius);
    const places = Array.from({ length: columns * rows }, (_, cell) => ({
      x: within(cell % columns, size.x / columns),
      y: within(Math.floor(cell / columns), size.y / rows),
    })).filter((place) => distance(place, pusher) > this.#pusherRadius + this.#radius);

    // Knuth's selection sampling keeps exactly `count` of them.
    const positions: number[] = [];
    places.forEach(({ x, y }, seen) => {
      if (random(0, places.length - seen) < count - positions.length / 2) positions.push(x, y);
    });
    const limit = Math.sqrt(1.5) * this.#cruise;
    return { positions, velocities: positions.map(() => random(-limit, limit)) };
  }

  #build(balls: Balls, pusher: Vec): void {
    const { method, size } = this.#setup;
    this.#level = buildField(this.#setup);
    this.#world = new World(this.#level, { broad: method, recordImpacts: false, impactBudget });
    this.#world.setBounds({ min: { x: 0, y: 0 }, max: size });
    this.#pusher = this.#world.addBody({
      kind: 'kinematic',
      shape: ball(this.#pusherRadius),
      position: pusher,
    });
    const radii = new Float32Array(balls.positions.length / 2).fill(this.#radius);
    this.#balls = this.#world.addBalls({ ...balls, radii });
  }

  #steerPusher(pointer: Vec): void {
    const { size } = this.#setup;
    const margin = this.#pusherRadius + 2.5 * this.#radius;
    const from = this.#world.getPosition(this.#pusher);
    const to = {
      x: clamp(pointer.x, margin, size.x - margin),
      y: clamp(pointer.y, margin, size.y - margin),
    };
    const stride = Math.max(pusherStrideInRadii * this.#radius, leastPusherStride);
    const share = Math.min(0.4, stride / distance(from, to));
    this.#world.moveBody(this.#pusher, between(from, to, share));
  }

  #cool(): void {
    const velocities = this.#world.getVelocities(this.#balls);
    const hot = new BigUint64Array(this.#balls.length);
    let count = 0;
    for (let i = 0; i < hot.length; i++) {
      const x = velocities[2 * i]!;
      const y = velocities[2 * i + 1]!;
      if (x * x + y * y < (hotSpeed * this.#cruise) ** 2) continue;
      velocities[2 * count] = cooling * x;
      velocities[2 * count + 1] = cooling * y;
      hot[count++] = this.#balls[i]!;
    }
    this.#world.setVelocities(hot.subarray(0, count), velocities.subarray(0, 2 * count));
  }
}
