import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, visit } from './browser.js';
import { distance, distanceToSegment, isInside, sidesOf, unpack } from './geometry.js';

async function projection(user) {
  const [stage, { viewProjection: matrix }] = [await user.stage(), await user.inspect()];
  return ({ x, y, z }) => {
    const row = (r) => matrix[r] * x + matrix[4 + r] * y + matrix[8 + r] * z + matrix[12 + r];
    return {
      x: stage.x + (stage.width * (1 + row(0) / row(3))) / 2,
      y: stage.y + (stage.height * (1 - row(1) / row(3))) / 2,
    };
  };
}

/** A decal's area on the faces whose normals lie along each axis. */
function areas({ positions, indices }) {
  const vertices = unpack(positions, 'xyz');
  const sums = { x: 0, y: 0, z: 0 };
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.slice(i, i + 3).map((index) => vertices[index]);
    for (const [axis, u, v] of ['xyz', 'yzx', 'zxy'])
      sums[axis] += ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) / 2;
  }
  return sums;
}

function assertOnBothWalls(decal, size = 2.2) {
  const { x, y, z } = areas(decal);
  const area = size ** 2;
  assert.ok(Math.min(x, z) > 0.37 * area && Math.abs(y) < 1e-3, `its areas are ${x}, ${y}, ${z}`);
  assert.ok(Math.abs(x + z - area) < 0.01 * area);
}

/** Checks the lit spheres against their distances from the hexagonal prism. */
function assertLitExactlyInRegion({ positions, radii, lit, region }) {
  const hexagon = [0, 1, 2, 3, 4, 5].map((i) => ({
    x: region.x + 1.9 * Math.cos((i * Math.PI) / 3),
    y: region.z + 1.9 * Math.sin((i * Math.PI) / 3),
  }));
  const touching = unpack(positions, 'xyz').map(({ x, y, z }, i) => {
    const spot = { x, y: z };
    const across = Math.min(...sidesOf(hexagon).map((side) => distanceToSegment(spot, side)));
    return Math.hypot(isInside(spot, [hexagon]) ? 0 : across, Math.max(y - 3.2, 0)) <= radii[i];
  });
  assert.deepEqual(lit, touching);
  assert.ok(lit.includes(true) && lit.includes(false));
}

const farCorner = { x: -6, y: 3, z: -4.5 };

test('the room', (t) =>
  visit('scene=room', desktop, async (user) => {
    const pixelOf = await projection(user);
    const { mouse } = user.page;

    await t.test('has spheres that bounce, and stay in it', async () => {
      await user.step(600);
      const [before, after] = [await user.inspect(), await user.step(1)].map(({ positions }) =>
        unpack(positions, 'xyz'),
      );
      const { radii } = await user.inspect();
      after.forEach(({ x, y, z }, i) =>
        assert.ok(Math.min(6 - Math.abs(x), y, 4.5 - y, 4.5 - Math.abs(z)) > 0.99 * radii[i]),
      );
      assert.ok(after.filter(({ y }, i) => y > before[i].y + 0.01).length > 10);
    });

    await t.test('takes a scorch mark on both walls of a corner that is clicked', async () => {
      await user.press('Reset');
      await user.type('Spheres', '1');
      const beside = [
        { ...farCorner, x: -5.55 },
        { ...farCorner, z: -4.05 },
      ].map(pixelOf);
      const clean = await user.colours(beside);
      await mouse.click(pixelOf(farCorner).x, pixelOf(farCorner).y);
      const { decals } = await user.inspect();
      assert.equal(decals.length, 1);
      assertOnBothWalls(decals[0]);
      // Off the room, so that no triangle is marked.
      await mouse.move(5, (await user.stage()).y + 5);
      (await user.colours(beside)).forEach(([, , blue], i) => assert.ok(blue < clean[i][2] / 2));
    });

    await t.test('shows the four normals of the triangle under the pointer', async () => {
      const { x, y } = pixelOf({ x: 3.5, y: 4, z: -4.5 });
      await mouse.move(x, y);
      const normals = [];
      for (const label of ['Face normal', 'Boundary 1', 'Boundary 2', 'Boundary 3'])
        normals.push(await user.readout(label));
      // Its sides are 3, 2.25 and 3.75 long.
      assert.deepEqual(normals, [
        '0.00, 0.00, 1.00',
        '0.60, −0.80, 0.00',
        '0.00, 1.00, 0.00',
        '−1.00, 0.00, 0.00',
      ]);
    });

    await t.test('draws a normal that points into the floor', async () => {
      const { x, y } = pixelOf({ x: 5.7, y: 1, z: -4.5 });
      await mouse.move(x, y);
      const [[red, green]] = await user.colours([pixelOf({ x: 4.5, y: -0.93, z: -4.24 })]);
      assert.ok(red > 200 && green < 150);
    });

    await t.test('lights the spheres in its region, wherever that is dragged', async () => {
      await user.type('Spheres', '100');
      assertLitExactlyInRegion(await user.step(50));
      await user.drag(pixelOf({ x: 3.3, y: 3.2, z: 1.7 }), pixelOf({ x: -3, y: 3.2, z: -1 }));
      const state = await user.inspect();
      assert.ok(distance({ ...state.region, y: 0 }, { x: -3, y: 0, z: -1 }) < 0.1);
      assertLitExactlyInRegion(state);
      assert.equal(user.setting('x') / 100, state.region.x);
      assert.equal(state.decals.length, 1);
    });
  }));

test('the room is turned and scorched by touch', () =>
  visit('scene=room&spheres=1&scorch=160', phone, async (user) => {
    const before = (await projection(user))(farCorner);
    await user.fingerDrag({ x: 40, y: 130 }, { x: 70, y: 130 });
    const after = (await projection(user))(farCorner);
    assert.ok(distance(before, after) > 10);
    await user.page.touchscreen.tap(after.x, after.y);
    assertOnBothWalls((await user.inspect()).decals[0], 1.6);
  }));
