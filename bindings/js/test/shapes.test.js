import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertStatus, inBothDimensions, range } from './support.js';

inBothDimensions(({ carom, axes, vec, at, quarterTurn }) => {
  const { ball, box, capsule, shapes } = carom;
  const cube = box(vec(1, 1, 1));

  test('a shape is turned by its pose', () => {
    const pose = { position: vec(10, 0), rotation: quarterTurn };
    const pill = capsule(vec(2, 0), 1);
    assertNear(shapes.getBounds(pill, pose), { min: vec(9, -3, -1), max: vec(11, 3, 1) });
    assert.equal(shapes.contains(pill, pose, vec(10, 2.5)), true);
    assert.equal(shapes.contains(pill, pose, vec(12.5, 0)), false);
  });

  test('a ray meets a shape or gives null', () => {
    assertNear(shapes.castRay(box(vec(1, 1, 1), 0.5), at(5, 0), vec(0, 0), vec(10, 0)), {
      fraction: 0.35,
      point: vec(3.5, 0),
    });
    assert.equal(shapes.castRay(cube, at(5, 0), vec(0, 0), vec(0, 10)), null);
  });

  test('shapes that are apart have a gap and no contact', () => {
    const pair = [cube, at(0, 0), ball(1), at(5, 0)];
    assert.equal(shapes.overlap(...pair), false);
    assert.equal(shapes.collide(...pair), null);
    assertNear(shapes.distance(...pair), {
      distance: 3,
      normal: vec(1, 0),
      onFirst: vec(1, 0),
      onSecond: vec(4, 0),
    });
  });

  test('a contact has as many points as span it', () => {
    assert.equal(shapes.overlap(cube, at(0, 0), cube, at(1.75, 0)), true);
    assertNear(shapes.collide(cube, at(0, 0), cube, at(1.75, 0)), {
      depth: 0.25,
      normal: vec(1, 0),
      depths: range(2 ** (axes - 1), () => 0.25),
    });
    assertNear(shapes.collide(cube, at(0, 0), ball(1), at(1.5, 0)).points, [vec(1, 0)]);
  });

  test('moving shapes meet', () => {
    const meeting = shapes.meet(ball(1), at(0, 0), vec(6, 0), cube, at(10, 0), vec(-10, 0));
    assertNear(meeting, {
      fraction: 0.5,
      point: vec(4, 0),
      normal: vec(1, 0),
      startedInside: false,
    });
  });

  test('a hull keeps only its corners, and serves as a shape', () => {
    const corners = range(2 ** axes).flatMap((k) => range(axes, (a) => ((k >> a) & 1 ? 1 : -1)));
    const hull = new carom.Hull([...corners, ...range(axes, () => 0.5)]);
    assertNear(hull.getStats(), { dimensions: axes, vertices: 2 ** axes, faces: 2 * axes });
    const coordinates = hull.getVertices();
    const vertex = (k) => [...coordinates.subarray(axes * k, axes * (k + 1))];
    const [from, to] = hull.getEdge(0).map(vertex);
    assert.equal(Math.hypot(...from.map((x, a) => x - to[a])), 2);
    const { normal, vertices } = hull.getFace(1);
    const heights = [...vertices].map((k) =>
      Object.values(normal).reduce((sum, n, a) => sum + n * vertex(k)[a], 0),
    );
    assertNear(
      heights,
      range(2 ** (axes - 1), () => 1),
    );
    assertNear(
      shapes.distance(carom.hullShape(hull, 0.5), at(0, 0), ball(1), at(5, 0)).distance,
      2.5,
    );
    assertStatus('badShape', () => new carom.Hull([]));
  });
});
