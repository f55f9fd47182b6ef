import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertStatus, inBothDimensions, range, seeded } from './support.js';

inBothDimensions(({ carom, axes, vec, flat, bounds, quarterTurn }) => {
  const { Region } = carom;
  const wide = bounds(-2, -1, 2, 1);

  test('every maker gives the same box', () => {
    const corners = flat(vec(-2, -1, -1), vec(2, -1, -1), vec(2, 1, -1), vec(-2, 1, -1));
    const matrix = range((axes + 1) ** 2, (k) => (k === 0 ? 0.5 : k % (axes + 2) === 0 ? 1 : 0));
    const regions = [
      Region.createBox(wide),
      new Region(Region.createBox(wide).getPlanes()),
      Region.createTurnedBox(vec(1, 2, 1), { position: vec(0, 0), rotation: quarterTurn }),
      axes === 2 ? Region.createPolygon(corners) : Region.createPolygon(corners, vec(0, 0, 2)),
      axes === 2 ? Region.createFrustum(matrix) : Region.createFrustum(matrix, 'minusOneToOne'),
    ];
    for (const region of regions) {
      assert.ok(region instanceof Region);
      assertNear(region.getBounds(), wide);
    }
  });

  test('a view sees what is ahead', () => {
    const angles =
      axes === 2 ? { tangent: 0.5 } : { up: vec(0, 1), tangentAcross: 0.25, tangentUp: 0.5 };
    const view = { eye: vec(0, 0), forward: vec(1, 0), nearDistance: 1, farDistance: 8, ...angles };
    assertNear(Region.createView(view).getBounds(), { min: vec(1, -4, -2), max: vec(8, 4, 2) });
  });

  test('things are inside, crossing or outside', () => {
    const region = Region.createBox(wide);
    assert.deepEqual(
      [0, 3].map((x) => region.classifyPoint(vec(x, 0))),
      ['inside', 'outside'],
    );
    assert.deepEqual(
      [0, 2, 3].map((x) => region.classifyBall(vec(x, 0), 0.5)),
      ['inside', 'crossing', 'outside'],
    );
    assert.equal(region.classifyBox(bounds(1, 0, 3, 1)), 'crossing');
    assertStatus(
      'emptyRegion',
      () => new Region([1, -1].map((x) => ({ normal: vec(x, 0), offset: -1 }))),
    );
  });

  test('culling keeps what arithmetic says it should', () => {
    const random = seeded(4);
    const points = range(1001, () => range(axes, () => random(-3, 3)));
    const radii = points.map(() => random(0, 1));
    const gaps = points.map((p) => p.map((x, a) => Math.max(Math.abs(x) - (a === 0 ? 2 : 1), 0)));
    const where = (keep) => range(points.length).filter((k) => keep(gaps[k], radii[k]));
    const boxes = points.flatMap((p, k) => [
      ...p.map((x) => x - radii[k]),
      ...p.map((x) => x + radii[k]),
    ]);
    for (const simd of ['scalar', 'simd128']) {
      const region = Region.createBox(wide, { simd });
      assert.deepEqual(
        [...region.cullPoints(points.flat())],
        where((gap) => Math.max(...gap) === 0),
      );
      assert.deepEqual(
        [...region.cullBalls(points.flat(), radii)],
        where((gap, r) => Math.hypot(...gap) <= r),
      );
      assert.deepEqual(
        [...region.cullBoxes(boxes)],
        where((gap, r) => Math.max(...gap) <= r),
      );
    }
  });

  test('segments and polygons are clipped', () => {
    const region = Region.createBox(wide);
    assertNear(region.clipSegment(vec(-4, 0), vec(4, 0)), {
      enter: 0.25,
      leave: 0.75,
      from: vec(-2, 0),
      to: vec(2, 0),
    });
    assert.equal(region.clipSegment(vec(-4, 5), vec(4, 5)), null);
    const clipped = region.clipPolygon(flat(vec(1, 0), vec(5, 0), vec(1, 1)));
    const corners = range(
      clipped.length / axes,
      (k) => `${clipped[axes * k]} ${clipped[axes * k + 1]}`,
    );
    assert.deepEqual(corners.sort(), ['1 0', '1 1', '2 0', '2 0.75']);
  });
});
