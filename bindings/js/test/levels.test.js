import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertNear,
  assertStatus,
  inBothDimensions,
  plane,
  range,
  seeded,
  sorted,
  space,
} from './support.js';

inBothDimensions(({ carom, axes, vec, flat, at, bounds, walls, room }) => {
  const fences = (def) =>
    walls(
      [2, 4, 6].map((x) => [x, -5, x, 5]),
      { categories: [1, 2, 4], tags: [10, 11, 12], ...def },
    );
  const across = [vec(0, 0), vec(10, 0)];

  test('a ray names the first surface, and stops short of it', () => {
    const level = fences();
    const hit = level.castRay(...across);
    assertNear(hit, {
      fraction: 0.2,
      point: vec(2, 0),
      normal: vec(-1, 0),
      faceNormal: vec(-1, 0),
      surface: 0,
      tag: 10,
    });
    assert.ok(hit.safePosition.x < 2);
    assert.equal(level.castRay(vec(0, 0), vec(1, 0)), null);
    assert.equal(level.castRayAny(...across), true);
    assert.equal(level.castRayAny(...across, { mask: 8 }), false);
    assert.deepEqual(
      level.castRayAll(...across, { mask: ~2 }).map(({ tag }) => tag),
      [10, 12],
    );
  });

  test('surfaces can be one-way, or switched off and on', () => {
    const level = fences({ flags: [carom.SURFACE_DISABLED, carom.SURFACE_ONE_WAY, 0] });
    assert.equal(level.castRay(...across).surface, 1);
    assert.equal(level.castRay(vec(5, 0), vec(-10, 0)), null);
    level.setEnabled([0], true);
    assert.equal(level.castRay(vec(5, 0), vec(-10, 0)).surface, 0);
    assertNear(level.getSurface(1), {
      flags: carom.SURFACE_ONE_WAY,
      category: 2,
      tag: 11,
      corners: range(axes, () => ({ x: 4 })),
    });
  });

  test('balls and shapes stop where they touch', () => {
    const level = fences();
    assertNear(level.castBall(...across, 0.5).fraction, 0.15);
    const crate = carom.box(vec(1, 1, 1));
    assertNear(level.castShape(crate, at(0, 0), vec(10, 0), { mask: 2 }), {
      fraction: 0.3,
      surface: 1,
    });
    assert.equal(level.overlapsShape(crate, at(0, 0)), false);
    assert.equal(level.overlapsShape(crate, at(1.25, 0)), true);
    assertNear(level.collideShape(crate, at(1.25, 0)), [
      { tag: 10, manifold: { depth: 0.25, normal: vec(-1, 0) } },
    ]);
  });

  test('a level finds what is near', () => {
    const level = fences();
    assertNear(level.findNearest(vec(4.5, 0)), { distance: 0.5, point: vec(4, 0), surface: 1 });
    assert.equal(level.findNearest(vec(4.5, 0), 0.25), null);
    assert.deepEqual([...level.queryBox(bounds(3, -1, 7, 1))], [1, 2]);
    assertStatus('notClosed', () => level.isOpen(vec(0, 0)));
  });

  test('a hollow level knows its inside', () => {
    const level = room(5);
    assert.deepEqual([level.isOpen(vec(1, 2)), level.isOpen(vec(6, 2))], [true, false]);
    assert.deepEqual(level.getBounds(), { min: vec(-5, -5, -5), max: vec(5, 5, 5) });
    assertNear(level.getStats(), { surfaces: axes === 2 ? 4 : 12, fill: 'hollow' });
  });

  test('a batch gives the hits of single scalar casts', () => {
    const random = seeded(3);
    const vertices = range(200 * axes * axes, () => random(-20, 20));
    const def = { tags: range(200, (k) => 3 * k) };
    const [level, scalar] = ['simd128', 'scalar'].map(
      (simd) => new carom.Level(vertices, range(200 * axes), { ...def, simd }),
    );
    const randomVec = (size) => vec(...range(3, () => random(-size, size)));
    const [starts, moves] = [30, 15].map((size) => range(300, () => randomVec(size)));
    const radii = range(300, () => random(0, 1));
    const rays = level.castRays(flat(...starts), flat(...moves));
    const balls = level.castBalls(flat(...starts), flat(...moves), radii);
    assert.ok(rays.found.includes(0) && rays.found.includes(1));
    for (const [hits, radius] of [
      [rays, () => 0],
      [balls, (k) => radii[k]],
    ])
      starts.forEach((start, k) => {
        const part = (array) => vec(...array.subarray(axes * k));
        const hit = {
          startedInside: hits.startedInside[k] === 1,
          fraction: hits.fractions[k],
          point: part(hits.points),
          normal: part(hits.normals),
          faceNormal: part(hits.faceNormals),
          weights: part(hits.weights),
          safePosition: part(hits.safePositions),
          surface: hits.surfaces[k],
          tag: hits.tags[k],
        };
        assert.deepEqual(hits.found[k] ? hit : null, scalar.castBall(start, moves[k], radius(k)));
      });
  });
});

test('sectors hold their points and walls, and follow a path in order', () => {
  const { vec, walls } = plane;
  const level = walls(
    range(16, (x) => [x, 0, x, 10]),
    { sectorWalls: 2, split: 'inHalf' },
  );
  assert.ok(level.getStats().leaves > 4);
  const start = vec(0.25, 5);
  const sectors = [...new Set(range(150, (k) => level.findSector(vec(0.25 + k / 10, 5))))];
  assert.deepEqual([...level.findSectorsOnRay(start, vec(14.65, 0))], sectors);
  assert.deepEqual(
    sorted(level.findSectorsOnRays([0.25, 5, 7, 5], [7, 0, 7.9, 0])),
    sorted(sectors),
  );
  const swept = level.findSectorsOnSweep(vec(7.5, 5), vec(0, 1), 8);
  assert.ok(sectors.every((sector) => swept.includes(sector)));

  const middle = level.findSector(vec(7.3, 5));
  const xs = level.getSectorPolygon(middle).filter((_, k) => k % 2 === 0);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  assert.ok(left < 7.3 && right > 7.3);
  assert.deepEqual(
    [...level.getSectorWalls(middle)],
    range(16).filter((x) => x >= left && x <= right),
  );
});

test('a grid has the walls of its tiles, and can be dug', () => {
  const { carom, vec } = plane;
  const palette = [
    carom.tileEmpty(),
    { ...carom.tileSolid(), tag: 7 },
    carom.tileSlope('lowY', 0, 1),
    carom.tileOneWay('highY'),
    { corners: [vec(0, 0), vec(1, 0), vec(0.5, 0.25)] },
  ];
  const grid = new carom.Grid(palette, [1, 2, 3, 4, 0, 0, 0, 0], 4, 2, {
    origin: vec(100, 0),
    cellSize: vec(10, 10),
  });
  const drop = (x) => grid.castRay(vec(x, 30), vec(0, -40));
  assertNear(
    [105, 112, 125, 135].map((x) => drop(x).point.y),
    [10, 2, 10, 2.5],
  );
  assert.equal(grid.castRay(vec(125, 5), vec(0, 20)), null);
  assert.equal(drop(105).tag, 7);

  const cell = grid.getSurfaceCell(drop(112).surface);
  assert.deepEqual(cell, { x: 1, y: 0 });
  assert.deepEqual(grid.findCell(vec(112, 1)), cell);
  assert.equal(grid.findCell(vec(0, 0)), null);
  assert.deepEqual(grid.getCellBounds(cell), { min: vec(110, 0), max: vec(120, 10) });
  assert.equal(grid.getCell(cell), 2);
  grid.setCell(cell, 0);
  assert.equal(drop(112), null);
  assertStatus('badIndex', () => grid.setCell(cell, 5));
  assertStatus('notFinite', () => grid.findCell(vec(NaN, 0)));
});

test('a triangle has boundaries, and a level knows its neighbours', () => {
  const { carom, vec } = space;
  const triangle = carom.triangleMake(vec(0, 0), vec(3, 0), vec(0, 3));
  const slant = Math.SQRT1_2;
  assertNear(triangle, {
    centre: vec(1, 1),
    normal: vec(0, 0, 1),
    boundaryNormals: [vec(0, -1), vec(slant, slant), vec(-1, 0)],
  });
  const fall = (x, y) => carom.triangleCross(triangle, vec(x, y, 1), vec(0, 0, -4));
  assertNear(fall(1, 1), { hits: true, fraction: 0.25, bounced: vec(0, 0, 3) });
  assertNear(fall(2, 2), { hits: false, crossesPlane: true, beyond: 0b010 });

  const square = new carom.Level([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], [0, 1, 2, 0, 2, 3]);
  assert.deepEqual(square.getNeighbours(0), [carom.NO_INDEX, carom.NO_INDEX, 1]);
});

test('a decal wraps round a corner, and keeps its area', () => {
  const { carom, vec, room } = space;
  const level = room(5);
  const up = vec(0, 1);
  const corners = ({ positions, indices }, t) =>
    range(3, (k) => [...positions.subarray(3 * indices[3 * t + k]).slice(0, 3)]);
  function area(decal) {
    return range(decal.surfaces.length).reduce((sum, t) => {
      const [a, b, c] = corners(decal, t);
      const [u, v] = [b, c].map((p) => p.map((x, k) => x - a[k]));
      return (
        sum + Math.hypot(...range(3, (k) => u[k] * v[(k + 1) % 3] - v[k] * u[(k + 1) % 3])) / 2
      );
    }, 0);
  }
  const hit = level.castRay(vec(4.5, 1, 0), vec(0, 0, -10));
  const decal = carom.createDecalAtHit(level, hit, up, 2, 1);
  assertNear(area(decal), 2);
  const sides = new Set(
    range(decal.normals.length / 3, (k) => decal.normals.subarray(3 * k, 3 * k + 3).join()),
  );
  assert.deepEqual(sorted(sides), ['-1,0,0', '0,0,1']);
  // Unfolded, the wall at x = 5 carries on from where the far wall ends.
  const unfolded = range(decal.uvs.length / 2).flatMap((k) => {
    const [x, y, z] = decal.positions.subarray(3 * k);
    return [(x + z + 5 - 3.5) / 2, y - 0.5];
  });
  assertNear(decal.uvs, unfolded);

  assertNear(
    area(carom.createDecal(level, vec(4.5, 1, -4.9), up, 2, 1, { minFoldCosine: 1 })),
    1.5,
  );
  assert.equal(carom.createDecalAtHit(level, null, up, 2, 1).indices.length, 0);
});
