import {
  ball,
  type Body,
  box,
  capsule,
  type Level,
  Mover,
  type MoverCrossing,
  type Shape,
  type Vec,
  World,
} from 'carom/2d';
import { along, clamp } from '../plane/vectors.ts';
import { levelOf } from '../plane/walls.ts';
import { stepTime } from '../shell/scene.ts';
import * as course from './course.ts';

export type Action = 'left' | 'right' | 'drop' | 'jump';

export const feats = {
  stairs: 'Climb the stairs',
  slope: 'Walk up a slope',
  ledge: 'Jump up through a ledge',
  drop: 'Drop down through one',
  lift: 'Ride the lift to the top',
  flag: 'Reach the flag',
};
export type Feat = keyof typeof feats;

/** Each shape, and the rounded box that draws it. */
export const figures = {
  capsule: { shape: capsule({ x: 0, y: 0.3 }, 0.4), half: { x: 0.4, y: 0.7 }, rounding: 0.4 },
  box: { shape: box({ x: 0.4, y: 0.7 }), half: { x: 0.4, y: 0.7 }, rounding: 0 },
  ball: { shape: ball(0.55), half: { x: 0.55, y: 0.55 }, rounding: 0.55 },
} satisfies Record<string, { shape: Shape; half: Vec; rounding: number }>;

export interface Tuning {
  figure: keyof typeof figures;
  stepHeight: number;
  steepestDegrees: number;
}

// The mover has no velocity or gravity of its own: how it feels is all decided here.
const gravity = 38;
const runSpeed = 7;
const runAcceleration = 60;
const jumpSpeed = 15;
/** A jump that is let go early falls back this much sooner. */
const shortHopGravity = 2.2;
/** A jump is still allowed for this many steps after running off an edge. */
const graceSteps = 5;
const trailLength = 150;

export class Game {
  readonly hero: Mover;
  readonly feats = new Set<Feat>();
  readonly coins = new Map<Body, Vec>();
  readonly platforms: { route: course.Route; body: Body; level: Level; position: Vec }[];
  trail: Vec[] = [];
  facing = 1;

  readonly #level = levelOf(course.walls, { fill: 'hollow' });
  readonly #world = new World(this.#level);
  readonly #flag: Body;
  readonly #velocity = { x: 0, y: 0 };
  #steps = 0;
  #stepsInAir = 0;
  #heldJump = false;

  constructor(tuning: Tuning) {
    this.hero = new Mover(figures[tuning.figure].shape, course.start, { snapDistance: 0.4 });
    this.platforms = Object.values(course.routes).map((route) => {
      const level = levelOf([
        { ...course.ledge(-route.halfWidth, route.halfWidth, 0), tag: course.tags.plain },
      ]);
      return {
        route,
        level,
        position: route.from,
        body: this.#world.addLevel(level, 'kinematic', { position: route.from }),
      };
    });
    const addSensor = (shape: Shape, position: Vec): Body =>
      this.#world.addBody({ kind: 'static', isSensor: true, shape, position });
    for (const coin of course.coins) this.coins.set(addSensor(ball(course.coinRadius), coin), coin);
    this.#flag = addSensor(box({ x: 0.2, y: 1 }), along(course.flag, { x: 0, y: 1 }));
    this.tune(tuning);
  }

  tune({ figure, stepHeight, steepestDegrees }: Tuning): void {
    this.hero.def.stepHeight = stepHeight;
    this.hero.def.floorCosine = Math.cos((steepestDegrees * Math.PI) / 180);
    const { shape } = figures[figure];
    // Where the new shape has no room, the next move pushes it clear.
    if (!this.hero.reshapeInWorld(this.#world, shape)) this.hero.shape = shape;
  }

  step(actions: ReadonlySet<Action>): void {
    this.#steps++;
    for (const platform of this.platforms) {
      platform.position = course.placeOnRoute(platform.route, this.#steps * stepTime);
      this.#world.moveBody(platform.body, platform.position);
    }
    this.#steer(actions);

    const dropsFromLedge = actions.has('drop') && this.hero.floor?.tag === course.tags.ledge;
    const crossings: MoverCrossing[] = [];
    const move = { x: this.#velocity.x * stepTime, y: this.#velocity.y * stepTime };
    this.hero.moveInWorld(this.#world, move, stepTime, { crossings });
    this.#world.step(stepTime);

    for (const { body } of crossings) {
      if (body === this.#flag) this.feats.add('flag');
      else if (this.coins.delete(body)) this.#world.removeBody(body);
    }
    this.#noteFeats(dropsFromLedge);
    this.trail = [...this.trail.slice(1 - trailLength), { ...this.hero.position }];
  }

  dispose(): void {
    this.#world.dispose();
    for (const { level } of this.platforms) level.dispose();
    this.#level.dispose();
  }

  #steer(actions: ReadonlySet<Action>): void {
    const { floor, ceiling } = this.hero;
    const velocity = this.#velocity;
    const way = Number(actions.has('right')) - Number(actions.has('left'));
    const limit = runAcceleration * stepTime;
    velocity.x += clamp(way * runSpeed - velocity.x, -limit, limit);
    this.facing = way || this.facing;

    this.#stepsInAir = floor ? 0 : this.#stepsInAir + 1;
    if (floor || (ceiling && velocity.y > 0)) velocity.y = 0;
    if (floor && actions.has('drop')) {
      this.hero.drops = true;
      velocity.y = Math.min(floor.velocity.y, 0);
    }
    const jumps = actions.has('jump');
    if (jumps && !this.#heldJump && this.#stepsInAir <= graceSteps) {
      velocity.y = jumpSpeed + Math.max(floor?.velocity.y ?? 0, 0);
      this.#stepsInAir = graceSteps;
    }
    this.#heldJump = jumps;
    velocity.y -= gravity * stepTime * (velocity.y > 0 && !jumps ? shortHopGravity : 1);
  }

  #noteFeats(dropsFromLedge: boolean): void {
    const { floor, stepped } = this.hero;
    const lift = this.platforms.find(({ route }) => route === course.routes.lift);
    if (stepped) this.feats.add('stairs');
    if (dropsFromLedge && !floor) this.feats.add('drop');
    if (!floor) return;
    if (floor.tag === course.tags.slope && floor.normal.x * this.#velocity.x < 0)
      this.feats.add('slope');
    if (floor.tag === course.tags.ledge) this.feats.add('ledge');
    if (floor.body === lift?.body && lift.position.y === lift.route.to.y) this.feats.add('lift');
  }
}
