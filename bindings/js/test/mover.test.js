import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertStatus, inBothDimensions, range } from './support.js';

inBothDimensions(({ carom, vec, walls, room }) => {
  const { Mover, World, ball, box } = carom;

  test('a mover slides along the floor into a wall', () => {
    const mover = new Mover(ball(0.5), vec(0, 0));
    const log = { touches: ['stale'] };
    assert.equal(mover.floor, null);
    mover.moveInLevel(room(5), vec(6, -12), log);
    assertNear(mover.position, vec(4.5, -4.5));
    assertNear(
      [mover.floor.normal, mover.wall.normal, mover.ceiling],
      [vec(0, 1), vec(-1, 0), null],
    );
    assertNear(log.touches, [{ normal: vec(0, 1) }, { normal: vec(-1, 0) }]);
  });

  test('a mover climbs a stair only if its def lets it', () => {
    const world = new World();
    world.addBody({ kind: 'static', shape: box(vec(9, 1, 9)), position: vec(0, -1) });
    world.addBody({ kind: 'static', shape: box(vec(2, 0.25, 9)), position: vec(4, 0) });
    const mover = new Mover(box(vec(0.5, 0.5, 0.5)), vec(0, 0.5));
    mover.moveInWorld(world, vec(3, -0.1), 0);
    assertNear([mover.position, mover.stepped], [vec(1.5, 0.5), false]);
    mover.def.stepHeight = 0.3;
    mover.moveInWorld(world, vec(1, -0.1), 0);
    assertNear([mover.position, mover.stepped], [vec(2.5, 0.75), true]);
  });

  test('a mover drops through a one-way floor when told to', () => {
    const level = walls([[-10, 0, 10, 0]], { flags: [carom.SURFACE_ONE_WAY] });
    const mover = new Mover(ball(0.5), vec(0, 2));
    mover.moveInLevel(level, vec(0, -3));
    assertNear(mover.position, vec(0, 0.5));
    mover.drops = true;
    mover.moveInLevel(level, vec(0, -3));
    assertNear([mover.position, mover.drops], [vec(0, -2.5), false]);
    mover.position = vec(0, 0.75);
    mover.shape = ball(1);
    mover.moveInLevel(walls([[-10, 0, 10, 0]]), vec(0, 0));
    assertNear([mover.position, mover.recovered], [vec(0, 1), true]);
  });

  test('a lift carries a mover, and crushes it against the ceiling', () => {
    const world = new World(room(5));
    const lift = world.addBody({
      kind: 'kinematic',
      shape: box(vec(2, 1, 2)),
      velocity: vec(0, 2),
    });
    const mover = new Mover(ball(0.5), vec(0, 1.5));
    mover.moveInWorld(world, vec(0, -0.1), 1);
    assertNear(
      [mover.position, mover.floor, mover.crushed],
      [vec(0, 3.5), { body: lift, velocity: vec(0, 2) }, false],
    );
    world.step(1);
    mover.moveInWorld(world, vec(0, -0.1), 1);
    assertNear([mover.crushed, mover.crusher.body], [true, lift]);
  });

  test('a log has every sensor that was crossed', () => {
    const world = new World();
    world.addBodies(
      range(50, (k) => ({
        kind: 'static',
        isSensor: true,
        position: vec(2 * k + 2, 0),
        userData: k,
      })),
    );
    const mover = new Mover(ball(0.25), vec(0, 0));
    const crossings = [];
    mover.moveInWorld(world, vec(100, 0), 0, { crossings });
    assertNear(
      crossings,
      range(50, (k) => ({ userData: k, isInside: k === 49 })),
    );
    assertNear(mover.position, vec(100, 0));
  });

  test('a mover stands up only where there is room', () => {
    const level = room(1);
    const mover = new Mover(ball(0.5), vec(0, -0.5));
    assert.equal(mover.reshapeInLevel(level, carom.capsule(vec(0, 1), 0.5)), false);
    assert.equal(mover.shape.kind, 'ball');
    assert.equal(mover.reshapeInWorld(new World(level), carom.capsule(vec(0, 0.25), 0.5)), true);
    assertNear([mover.shape.kind, mover.position], ['capsule', vec(0, -0.25)]);
  });

  test('a move that is refused changes nothing', () => {
    const mover = new Mover(ball(0.5), vec(1, 2));
    assertStatus('notFinite', () => mover.moveInLevel(room(5), vec(NaN, 0)));
    assert.deepEqual(mover.position, vec(1, 2));
  });
});
