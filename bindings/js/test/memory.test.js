import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryBytes } from 'carom';
import { assertStatus, plane, range, space } from './support.js';

const { carom, vec, flat, room } = plane;

/** Makes the module's memory grow, with a grid that is kept. */
function grow() {
  const before = memoryBytes();
  while (memoryBytes() === before) new carom.Grid([carom.tileEmpty()], null, 1000, 1000);
}

const row = (count) => Float32Array.from(range(count).flatMap((x) => [x, 0, x + 1, 1]));

test('results outlive growth, later calls and their objects', () => {
  const broad = new carom.Broad();
  const world = new carom.World();
  const ids = world.addBalls({ positions: [1, 2, 3, 4] });
  const results = [
    ids,
    broad.findPairs(row(2)),
    world.getPositions(ids),
    room(1).castRays([0, 0], [4, 0]).fractions,
  ];
  const expected = [[...ids], [0, 1], [1, 2, 3, 4], [0.25]];
  broad.findPairs(row(50));
  grow();
  broad.dispose();
  world.dispose();
  assert.deepEqual(
    results.map((array) => [...array]),
    expected,
  );
});

test('memory may grow in the middle of a call', () => {
  const before = memoryBytes();
  const world = new carom.World();
  const positions = Float32Array.from(range(100000, (k) => 2 * k));
  const ids = world.addBalls({ positions });
  assert.ok(memoryBytes() > before);
  assert.deepEqual(world.getPositions(ids), positions);
  world.dispose();
});

test("a caller's getter may use the library while its value is being read", () => {
  const world = new carom.World();
  const position = {
    x: 1,
    get y() {
      grow();
      return room(2).castRay(vec(0, 0), vec(0, 8)).point.y;
    },
  };
  const id = world.addBody({ position, velocity: vec(3, 4) });
  assert.deepEqual(flat(world.getPosition(id), world.getVelocity(id)), [1, 2, 3, 4]);
});

test('disposal and failed calls give all of their memory back', () => {
  const boxes = row(20000);
  const level = space.room(5);
  function round() {
    const broad = new carom.Broad();
    broad.findPairs(boxes);
    assert.throws(() => broad.findFilteredPairs(boxes, [1]), RangeError);
    assertStatus('notFinite', () => broad.findPairs(boxes.with(0, NaN)));
    broad.dispose();
    space.carom.createDecal(level, space.vec(4, 4, 4), space.vec(0, 1), 3, 3);
  }
  round();
  const settled = memoryBytes();
  // Enough rounds that one leaked copy of the boxes in each would outgrow all that is free.
  for (let k = 0; k <= settled / boxes.byteLength; k++) round();
  assert.equal(memoryBytes(), settled);
});

test('running out of memory is an error like any other', () => {
  const world = new carom.World();
  assertStatus('outOfMemory', () => world.addBalls({ positions: new Float32Array(2 ** 26) }));
  assert.equal(world.hasBody(world.addBody()), true);
});
