import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertStatus, inBothDimensions, plane, space } from './support.js';

const refuses = (call, message, name = 'TypeError') => assert.throws(call, { name, message });

inBothDimensions(({ carom, axes, vec, room, bounds }) => {
  const { World, Level, ball } = carom;

  test("the library's refusals name their cause, and change nothing", () => {
    const world = new World();
    assert.throws(
      () => world.addBodies([{}, { shape: ball(-1) }]),
      (error) =>
        error instanceof carom.CaromError &&
        error.status === 'badRadius' &&
        error.message === 'a radius is negative',
    );
    assertStatus('notFinite', () => world.addBody({ position: vec(NaN, 0) }));
    assertStatus('badDuration', () => world.step(-1));
    assertStatus('needsLevel', () => new World(null, { broad: 'sectors' }));
    assertStatus('badIndex', () => new Level(Array(axes).fill(0), Array(axes).fill(1)));
    assert.equal(world.listBodies().length, 0);
  });

  test('a misspelt option or choice is refused', () => {
    const world = new World();
    refuses(
      () => new World(null, { substep: 2 }),
      /^def has no field "substep"; its fields are substeps, /,
    );
    refuses(
      () => world.addBodies([{}, { filter: { mast: 1 } }]),
      /^defs\[1\]\.filter has no field "mast"/,
    );
    refuses(
      () => world.addBody({ kind: 'Static' }),
      'def.kind must be one of "dynamic", "static", "kinematic", not "Static"',
    );
    refuses(() => world.addBalls({ positions: [], radius: [] }), /^balls has no field "radius"/);
    refuses(() => world.addBalls({ positions: [] }, { level: null }), /^def has no field "level"/);
    refuses(() => room(1, { tag: [] }), /^def has no field "tag"; .* tags/);
    refuses(() => new carom.Mover(ball(1), vec(0, 0), { stepheight: 1 }), /no field "stepheight"/);
    refuses(() => carom.shapes.getBounds(ball(1), vec(0, 0)), /^pose has no field "x"/);
  });

  test('a value of the wrong type is named', () => {
    const world = new World();
    const id = world.addBody();
    refuses(
      () => world.addBody({ position: { x: 1 } }),
      'def.position.y must be a number, not undefined',
    );
    refuses(
      () => world.setGravity([0, 1]),
      /^gravity must be an object like \{ x, y.* \}, not an Array$/,
    );
    refuses(() => world.step('1'), 'duration must be a number, not "1"');
    refuses(() => world.addBody({ isSensor: 1 }), 'def.isSensor must be a boolean, not 1');
    refuses(() => world.removeBody(Number(id)), /^id must be a body's id, which is a bigint/);
    refuses(() => world.getPositions([id, 5]), /^ids\[1\] must be a body's id/);
    refuses(() => world.addBodies({}), 'defs must be an array, not an Object');
    refuses(
      () => world.addBody({ userData: 0.5 }),
      /^def.userData must be a whole number/,
      'RangeError',
    );
    refuses(() => new World({ substeps: 2 }), 'level must be a level, not an Object');
    refuses(() => world.queryRegion(room(1)), 'region must be a region, not a Level');
  });

  test('an array of the wrong length or content is refused', () => {
    const world = new World();
    const id = world.addBody();
    const broad = new carom.Broad();
    refuses(
      () => broad.findPairs([1, 2, 3]),
      `boxes.length must be a multiple of ${2 * axes}, not 3`,
      'RangeError',
    );
    refuses(() => broad.findPairs(new ArrayBuffer(48)), /^boxes must be an array or a typed array/);
    refuses(
      () =>
        broad.findPairs(
          Array(2 * axes)
            .fill(0)
            .with(2, null),
        ),
      'boxes[2] must be a number, not null',
    );
    refuses(
      () => world.setPositions([id], [1]),
      `positions.length must be ${axes}, not 1`,
      'RangeError',
    );
    refuses(() => world.getPositions([id], []), 'into must be a Float32Array, not an Array');
    refuses(() => room(1, { tags: [1] }), /^def.tags.length must be \d+, not 1$/, 'RangeError');
    refuses(
      () => room(1).setEnabled(Int32Array.of(-1), true),
      /^surfaces\[0\] must be a whole number/,
      'RangeError',
    );
  });

  test('a vector may be any object that has its coordinates', () => {
    const world = new World();
    const id = world.addBody({ position: { ...vec(1, 2, 3), isVector: true } });
    assert.deepEqual(world.getPosition(id), vec(1, 2, 3));
  });

  test('what has been disposed says so', () => {
    const level = room(1);
    const world = new World();
    level.dispose();
    level[Symbol.dispose]();
    assert.equal(level.isDisposed, true);
    refuses(() => level.getStats(), 'the level has been disposed', 'Error');
    refuses(() => world.addLevel(level), 'the level has been disposed', 'Error');
    world.dispose();
    refuses(() => world.step(1), 'the world has been disposed', 'Error');
  });

  const assertInUse = (resource) => refuses(() => resource.dispose(), /is in use/, 'Error');

  test("a world's level stays until the world and its copies are gone", () => {
    const level = room(1);
    const world = new World(level);
    const copy = world.copy();
    world.dispose();
    assertInUse(level);
    copy.dispose();
    level.dispose();
  });

  test('what a body uses stays until the body lets go, in any way', () => {
    const world = new World();
    world.setBounds(bounds(-9, -9, 9, 9));
    const newHull = () => new carom.Hull(Array(axes).fill(0));
    const [level, region] = [room(5), carom.Region.createBox(bounds(0, 0, 1, 1))];
    const [reshaped, departing, riding] = [newHull(), newHull(), newHull()];
    const chunk = world.addLevel(level);
    const zone = world.addBody({ kind: 'static' });
    world.setBody(zone, { region });
    const parent = world.addBody();
    world.setShape(parent, carom.hullShape(reshaped));
    world.addBody({ parent, shape: carom.hullShape(riding) });
    world.addBodies(
      Array(100).fill({ position: vec(50, 0), group: 1, shape: carom.hullShape(departing) }),
    );
    assert.equal(world.getBody(chunk).level, level);

    const releases = new Map([
      [level, () => world.removeBody(chunk)],
      [region, () => world.setBody(zone, { region: null })],
      [reshaped, () => world.setShape(parent, ball(1))],
      [departing, () => world.step(0.01)],
      [riding, () => world.removeBody(parent)],
    ]);
    for (const [resource, release] of releases) {
      assertInUse(resource);
      release();
      resource.dispose();
    }
  });
});

test('the dimensions do not mix', () => {
  refuses(() => new space.carom.World(plane.room(1)), 'level must be a 3D level, not a 2D one');
});

test('a grid refuses cells and tiles that do not fit', () => {
  const { Grid, tileSolid, tileSlope } = plane.carom;
  refuses(
    () => new Grid([tileSolid()], [0, 0, 0], 2, 2),
    'cells.length must be 4, not 3',
    'RangeError',
  );
  refuses(
    () => new Grid([tileSolid()], [65536], 1, 1),
    /^cells\[0\] must be a whole number/,
    'RangeError',
  );
  const corners = Array(13).fill({ x: 0, y: 0 });
  refuses(
    () => new Grid([{ corners }], null, 1, 1),
    /corners.length must be at most 12, not 13/,
    'RangeError',
  );
  refuses(() => tileSlope('bottom', 0, 1), /^base must be one of "lowX"/);
});
