import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertStatus, inBothDimensions, range, seeded, sorted } from './support.js';

inBothDimensions(({ carom, axes, vec, flat, at, bounds, walls, room, quarterTurn }) => {
  const { World, ball, box, NO_BODY, NO_INDEX } = carom;

  test('balls trade velocities at their time of impact', () => {
    const world = new World();
    const a = world.addBody({ velocity: vec(4, 0) });
    const b = world.addBody(at(3, 0));
    world.step(1);
    assertNear(world.getImpacts(), [
      { a, b, surface: NO_INDEX, time: 0.5, point: vec(2.5, 0), normal: vec(-1, 0), impulse: 4 },
    ]);
    assertNear(world.getPositions([a, b]), flat(vec(2, 0), vec(5, 0)));
    assertNear(world.getVelocities([a, b]), flat(vec(0, 0), vec(4, 0)));
    const stats = world.getStats();
    assertNear(stats, { duration: 1, impacts: 1, bodies: 2 });
    assert.ok(stats.moveSeconds > 0 && stats.moveSeconds < 60);
  });

  test('no fast ball leaves a room', () => {
    const random = seeded(5);
    const world = new World(room(10), { recordImpacts: false });
    const ids = world.addBalls({
      positions: range(50 * axes, () => random(-9, 9)),
      velocities: range(50 * axes, () => random(-2000, 2000)),
    });
    for (let k = 0; k < 10; k++) world.step(1 / 60);
    assert.ok(world.getStats().impacts > 50);
    assert.deepEqual(world.getImpacts(), []);
    assert.ok(world.getPositions(ids).every((x) => Math.abs(x) < 10));
  });

  test('balls from arrays are the bodies that defs would make', () => {
    const [fromArrays, fromDefs] = [new World(), new World()];
    const ids = fromArrays.addBalls(
      {
        positions: flat(vec(1, 2), vec(3, 4)),
        velocities: flat(vec(5, 6), vec(7, 8)),
        radii: [0.25, 2],
        masses: [9, 10],
      },
      { friction: 0.5 },
    );
    const twins = fromDefs.addBodies([
      { position: vec(1, 2), velocity: vec(5, 6), shape: ball(0.25), mass: 9, friction: 0.5 },
      { position: vec(3, 4), velocity: vec(7, 8), shape: ball(2), mass: 10, friction: 0.5 },
    ]);
    assert.deepEqual(ids, twins);
    assert.deepEqual(sorted(fromArrays.listBodies()), [...ids]);
    for (const id of ids) assert.deepEqual(fromArrays.getBody(id), fromDefs.getBody(id));
  });

  test('a body reads back as it was made, and keeps what a change leaves out', () => {
    const world = new World();
    const def = {
      kind: 'kinematic',
      shape: box(vec(1, 2, 3)),
      position: vec(4, 5, 6),
      velocity: vec(7, 8, 9),
      mass: 2,
      restitution: 0.5,
      friction: 0.25,
      damping: 3,
      gravityScale: -1,
      response: 'slide',
      filter: { category: 4, mask: 6 },
      group: 11,
      reportsContacts: true,
      userData: Number.MAX_SAFE_INTEGER,
    };
    const id = world.addBody(def);
    assertNear(world.getBody(id), def);
    world.setBody(id, { mass: 5, filter: { mask: 1 } });
    assertNear(world.getBody(id), { ...def, mass: 5, filter: { category: 4, mask: 1 } });
    assert.equal(world.getUserData(id), def.userData);
    const twin = world.addBody(world.getBody(id));
    assert.deepEqual(world.getBody(twin), world.getBody(id));
  });

  test('a body is moved, pushed, turned and removed', () => {
    const world = new World();
    const id = world.addBody({ mass: 2 });
    world.setPosition(id, vec(1, 2));
    world.setVelocity(id, vec(1, 0));
    world.applyImpulse(id, vec(0, 6));
    world.shiftOrigin(vec(1, 1));
    assert.deepEqual([world.getPosition(id), world.getVelocity(id)], [vec(0, 1), vec(1, 3)]);
    world.setPositions([id], flat(vec(0, 0)));
    world.setVelocities([id], flat(vec(0, 0)));
    world.setShape(id, carom.capsule(vec(3, 0), 0.5));
    world.setRotation(id, quarterTurn);
    assert.deepEqual([...world.queryPoint(vec(0, 3))], [id]);
    world.setGravity(vec(0, -10));
    world.step(0.5);
    assertNear(world.getVelocity(id), vec(0, -5));
    world.removeBody(id);
    assert.equal(world.hasBody(id), false);
    assertStatus('staleId', () => world.getPosition(id));
  });

  test('positions can go into an array that is kept', () => {
    const world = new World();
    const kept = new Float32Array(10).fill(-1);
    const part = world.getPositions([world.addBody(at(1, 2))], kept);
    assert.equal(part.buffer, kept.buffer);
    assert.deepEqual([...part, kept[axes]], [...flat(vec(1, 2)), -1]);
  });

  test('a level on a kinematic body pushes a ball', () => {
    const world = new World();
    const door = world.addLevel(walls([[0, -5, 0, 5]]), 'kinematic', at(-1, 0));
    const id = world.addBody({ position: vec(1, 0), restitution: 0 });
    world.moveBody(door, vec(3, 0));
    world.step(1);
    assert.deepEqual(world.getPosition(door), vec(3, 0));
    assert.ok(world.getPosition(id).x >= 3.49);
  });

  test('sensors and regions report what passes through them', () => {
    const world = new World();
    const runner = world.addBody({ velocity: vec(20, 0), userData: 1 });
    const sensor = world.addBody({
      kind: 'static',
      position: vec(5, 0),
      isSensor: true,
      userData: 2,
    });
    const zone = world.addBody({
      kind: 'static',
      region: carom.Region.createBox(bounds(10.5, -1, 30, 1)),
    });
    world.step(1);
    assertNear(world.getEvents(), [
      { kind: 'sensorBegin', time: 0.2, a: sensor, b: runner, aUserData: 2, bUserData: 1 },
      { kind: 'sensorEnd', time: 0.3, a: sensor, b: runner },
      { kind: 'regionBegin', time: 0.5, a: zone, b: runner },
    ]);
  });

  test('bodies depart at impacts and at the bounds', () => {
    const world = new World(walls([[5, -5, 5, 5]]));
    world.setBounds(bounds(-10, -10, 10, 10));
    const bullet = world.addBody({ velocity: vec(1000, 0), response: 'remove', userData: 7 });
    const stray = world.addBody({ position: vec(-5, 0), velocity: vec(-10, 0) });
    world.step(1);
    assertNear(world.getDepartures(), [
      { body: bullet, cause: 'impact', other: NO_BODY, userData: 7, position: vec(4.5, 0) },
      { body: stray, cause: 'bounds', position: vec(-15, 0) },
    ]);
    world.setBounds(null);
    const free = world.addBody(at(-50, 0));
    world.step(1);
    assert.equal(world.hasBody(free), true);
  });

  test('queries see bodies and the level', () => {
    const world = new World(walls([[9, -5, 9, 5]], { tags: [3] }));
    const [near, far] = world.addBodies([
      { ...at(3, 0), userData: 5 },
      { ...at(6, 0), filter: { category: 2 } },
    ]);
    const path = [vec(0, 0), vec(10, 0)];
    assertNear(world.castRay(...path), {
      body: near,
      userData: 5,
      fraction: 0.25,
      normal: vec(-1, 0),
    });
    assert.equal(world.castRay(...path, { ignore: near }).body, far);
    assertNear(world.castRay(...path, { ignore: near, filter: { mask: ~2 } }), {
      body: NO_BODY,
      tag: 3,
    });
    assert.equal(world.castRay(vec(0, 0), vec(-10, 0)), null);
    assertNear(world.castShape(ball(1), at(0, 0), vec(10, 0)).fraction, 0.15);
    assert.deepEqual([...world.queryShape(ball(1.25), at(4.5, 0))], [near, far]);
    assert.deepEqual([...world.queryRegion(carom.Region.createBox(bounds(5, -1, 7, 1)))], [far]);
    assertNear(world.findNearest(vec(5, 0)), { body: far, distance: 0.5 });
    assert.equal(world.findNearest(vec(5, 0), 0.25), null);
    assertNear(world.collideShape(ball(1), at(2, 0)), [{ body: near, distance: -0.5 }]);
  });

  test('a drawing outlines bodies, surfaces and impacts', () => {
    const world = new World(walls([[5, -5, 5, 5]]));
    const id = world.addBody({ velocity: vec(5, 0) });
    world.step(1);
    const lines = (kind) => world.draw().filter((line) => line.kind === kind);
    assert.ok(lines('body').length > 8 && lines('surface').length > 0);
    for (const { from, body } of lines('body'))
      assertNear([Math.hypot(from.x - 4, from.y, from.z ?? 0), body], [0.5, id]);
    for (const line of lines('surface'))
      assertNear(line, { to: { x: 5 }, surface: 0, body: NO_BODY });
    assertNear(lines('impact'), [{ from: vec(5, 0) }]);
    assert.deepEqual(
      world.draw(bounds(-30, 0, -20, 1)).filter(({ kind }) => kind === 'body'),
      [],
    );
  });

  test('a body at rest sleeps until it is woken', () => {
    const world = new World(room(5));
    world.setGravity(vec(0, -10));
    const [sleeper, restless] = world.addBodies([
      { ...at(-2, -4.5), restitution: 0 },
      { ...at(2, -4.5), restitution: 0, neverSleeps: true },
    ]);
    for (const wake of [() => world.wakeBody(sleeper), () => world.allowSleep(false)]) {
      for (let k = 0; k < 120; k++) world.step(1 / 60);
      assert.deepEqual([world.isAsleep(sleeper), world.isAsleep(restless)], [true, false]);
      assert.equal(world.getStats().sleepingBodies, 1);
      wake();
      assert.equal(world.isAsleep(sleeper), false);
    }
  });

  test('a copy goes on as its original would', () => {
    const world = new World(room(3));
    world.addBody({ velocity: vec(17, 5, 3) });
    const copy = world.copy();
    assert.ok(copy instanceof World);
    world.step(1);
    assert.notEqual(copy.hash(), world.hash());
    copy.step(1);
    assert.equal(copy.hash(), world.hash());
  });
});
