import {
  ball,
  type Body,
  type BodyDef,
  type Level,
  type LevelDef,
  type Vec,
  World,
} from 'carom/2d';
import { along, direction, distance, scaled, unpack } from '../plane/vectors.ts';
import { levelOf, type Wall } from '../plane/walls.ts';
import { seededRandom } from '../shell/random.ts';
import { stepTime } from '../shell/scene.ts';
import { arenaSize, type Plan } from './plan.ts';

export type Action = 'left' | 'right' | 'forward' | 'back' | 'fire';

export const craftRadius = 24;
export const puckRadius = 11;
const bulletRadius = 3;
/** The craft and its bullets pass through each other. */
const playerGroup = 1;

const thrust = 900;
const turnRate = 3.6;
const stepsBetweenShots = 7;
const bulletSteps = 8;
export const tracerSteps = 20;
// The fastest bullets would otherwise scribble over the whole arena.
const mostTracerPoints = 100;

// A bullet in a crack between drawn walls would otherwise rattle thousands of times in a step.
const impactBudget = 128;

/** A bullet's path in one step. */
interface Tracer {
  points: Vec[];
  step: number;
}

/** Finds up to `count` places for bodies. The first is for the craft, and is the most roomy. */
function findPlaces(plan: Plan, level: Level, count: number): Vec[] {
  const random = seededRandom();
  const clearance = (point: Vec): number => level.findNearest(point, 100)?.distance ?? 100;
  const points = Array.from({ length: 1200 }, () => ({
    x: random(0, arenaSize.x),
    y: random(0, arenaSize.y),
  }));

  // A file does not say which side of its walls is the floor, so it is taken to be the larger.
  const sides = levelOf(plan.walls, { fill: 'hollow' });
  const inside = new Set(points.filter((point) => sides.isOpen(point)));
  sides.dispose();
  const floor = points
    .filter((point) => inside.has(point) === inside.size > points.length / 2)
    .map((point) => ({ point, room: clearance(point) }));

  const places = [floor.reduce((best, next) => (next.room > best.room ? next : best)).point];
  for (const { point, room } of floor) {
    const isFree = (place: Vec, i: number): boolean =>
      distance(place, point) > (i === 0 ? 3 * craftRadius : 2.2 * puckRadius);
    if (places.length < count && room > puckRadius && places.every(isFree)) places.push(point);
  }
  return places;
}

export class Game {
  readonly plan: Plan;
  /** The plan's, and then those that were drawn. */
  walls: Wall[];
  level: Level;
  heading = 0.2;
  isThrusting = false;
  /** The newest first. */
  tracers: Tracer[] = [];
  steps = 0;

  #world: World;
  #craft: Body;
  #pucks: BigUint64Array;
  #bullets: { body: Body; expiry: number }[] = [];
  #nextShot = 0;

  constructor(plan: Plan, drawn: Wall[], tree: LevelDef, puckCount: number) {
    this.plan = plan;
    this.walls = [...plan.walls, ...drawn];
    this.level = levelOf(this.walls, tree);
    this.#world = this.#makeWorld();

    const [start, ...places] = findPlaces(plan, this.level, 1 + puckCount);
    const craft = {
      shape: ball(craftRadius),
      mass: 6,
      restitution: 0.6,
      damping: 1.4,
      group: playerGroup,
    };
    this.#craft = this.#world.addBody({ ...craft, position: start! });
    const random = seededRandom();
    const puck = (position: Vec): BodyDef => ({
      shape: ball(puckRadius),
      position,
      velocity: scaled(direction(random(0, 2 * Math.PI)), random(20, 110)),
      damping: 0.08,
    });
    this.#pucks = this.#world.addBodies(places.map(puck));
  }

  get craft(): { position: Vec; velocity: Vec } {
    return {
      position: this.#world.getPosition(this.#craft),
      velocity: this.#world.getVelocity(this.#craft),
    };
  }

  get pucks(): Vec[] {
    return unpack(this.#world.getPositions(this.#pucks));
  }

  get bullets(): Vec[] {
    return this.#bullets.map(({ body }) => this.#world.getPosition(body));
  }

  /** A level never changes, so new walls or a new tree take a new one, with the same bodies. */
  rebuild(drawn: Wall[], tree: LevelDef): void {
    const old = { world: this.#world, level: this.level };
    this.walls = [...this.plan.walls, ...drawn];
    this.level = levelOf(this.walls, tree);
    this.#world = this.#makeWorld();
    const carry = (body: Body): Body => this.#world.addBody(old.world.getBody(body));
    this.#craft = carry(this.#craft);
    this.#pucks = this.#pucks.map(carry);
    for (const bullet of this.#bullets) bullet.body = carry(bullet.body);
    old.world.dispose();
    old.level.dispose();
  }

  /** `stride` is how far a bullet flies in a step. */
  step(actions: ReadonlySet<Action>, stride: number): void {
    const axis = (more: Action, less: Action): number =>
      Number(actions.has(more)) - Number(actions.has(less));
    this.heading += axis('left', 'right') * turnRate * stepTime;
    this.isThrusting = actions.has('forward');
    const push = axis('forward', 'back') * thrust * stepTime;
    this.#world.setVelocity(this.#craft, along(this.craft.velocity, direction(this.heading), push));
    if (actions.has('fire') && this.steps >= this.#nextShot) this.#fire(stride / stepTime);

    const starts = this.bullets;
    this.#world.step(stepTime);
    this.steps++;
    this.#trace(starts);
    while (this.#bullets[0]?.expiry === this.steps)
      this.#world.removeBody(this.#bullets.shift()!.body);
  }

  dispose(): void {
    this.#world.dispose();
    this.level.dispose();
  }

  #makeWorld(): World {
    return new World(this.level, { broad: 'sectors', impactBudget });
  }

  /** The bullet starts at the craft's centre, since its nose may be against a wall. */
  #fire(speed: number): void {
    const body = this.#world.addBody({
      shape: ball(bulletRadius),
      position: this.craft.position,
      velocity: scaled(direction(this.heading), speed),
      // At any speed it has the momentum of a brisk puck.
      mass: 220 / speed,
      group: playerGroup,
    });
    this.#bullets.push({ body, expiry: this.steps + bulletSteps });
    this.#nextShot = this.steps + stepsBetweenShots;
  }

  #trace(starts: Vec[]): void {
    let room = mostTracerPoints;
    this.tracers = this.tracers.filter(
      ({ step, points }) => this.steps - step < tracerSteps && (room -= points.length) > 0,
    );
    const impacts = this.#bullets.length > 0 ? this.#world.getImpacts() : [];
    this.#bullets.forEach(({ body }, i) => {
      const bounces = impacts
        .filter(({ a, b }) => a === body || b === body)
        .map(({ point }) => point);
      this.tracers.unshift({
        points: [starts[i]!, ...bounces, this.#world.getPosition(body)],
        step: this.steps,
      });
    });
  }
}
