import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, visit } from './browser.js';
import { distance, unpack } from './geometry.js';

/** The pixel that shows a point of the field. */
async function projection(user) {
  const [stage, { size }] = [await user.stage(), await user.inspect()];
  return ({ x, y }) => ({
    x: stage.x + (stage.width * x) / size.x,
    y: stage.y + (stage.height * y) / size.y,
  });
}

const speeds = ({ velocities }) => unpack(velocities).map(({ x, y }) => Math.hypot(x, y));

function assertAllInField({ positions, size }, margin) {
  for (const { x, y } of unpack(positions))
    assert.ok(Math.min(x, y, size.x - x, size.y - y) >= margin, `a ball is at ${x}, ${y}`);
}

test('the crowd', (t) =>
  visit('balls=1500', desktop, async (user) => {
    const pixelOf = await projection(user);
    const count = async () => (await user.inspect()).positions.length / 2;

    await t.test('is drawn where its balls are, and nowhere else', async () => {
      const { positions, pusher, radius } = await user.inspect();
      const balls = unpack(positions);
      const gaps = balls
        .map(({ x, y }) => ({ x: x + 1.6 * radius, y: 0.9 * y + 40 }))
        .filter((gap) => gap.x < 900 && distance(gap, pusher.position) > 100)
        .filter((gap) => balls.every((ball) => distance(ball, gap) > 1.6 * radius));
      assert.ok(gaps.length > 100);
      const [middle, ...rest] = await user.colours(
        [pusher.position, ...balls, ...gaps].map(pixelOf),
      );
      assert.deepEqual(middle, [0xff, 0xb5, 0x47]);
      assert.deepEqual(
        rest.map(([, , blue]) => blue > 100),
        [...balls.map(() => true), ...gaps.map(() => false)],
      );
    });

    await t.test('is shoved by the ball that follows the pointer', async () => {
      const alone = await user.step(20);
      await user.press('Reset');
      const target = { x: 200, y: 200 };
      await user.page.mouse.move(pixelOf(target).x, pixelOf(target).y);
      const shoved = await user.step(20);
      assert.ok(distance(shoved.pusher.position, target) < 3);

      const [before, after] = [unpack(alone.positions), unpack(shoved.positions)];
      const inTheWay = before.filter((ball) => distance(ball, target) < alone.pusher.radius);
      assert.ok(inTheWay.length > 5);
      const reach = shoved.pusher.radius + 0.99 * shoved.radius;
      assert.ok(after.every((ball) => distance(ball, shoved.pusher.position) > reach));
      assert.ok(Math.max(...speeds(shoved)) > 3 * Math.max(...speeds(alone)));
    });

    await t.test('keeps every ball when it is pressed into a corner', async () => {
      await user.page.mouse.move(pixelOf({ x: 3, y: 3 }).x, pixelOf({ x: 3, y: 3 }).y);
      const state = await user.step(40);
      assert.equal(state.positions.length / 2, 1500);
      assertAllInField(state, 0.99 * state.radius);
    });

    await t.test('charts its steps', async () => {
      const figure = async (label) => parseFloat((await user.readout(label)).replace(',', ''));
      let sum = 0;
      for (const phase of ['Move and remove', 'Sort', 'Sweep', 'Resolve'])
        sum += await figure(phase);
      assert.ok(sum > 0 && Math.abs(sum - (await figure('Whole step'))) < 0.03);
      for (const label of ['Candidates', 'Impacts', 'Memory']) assert.ok((await figure(label)) > 0);
    });

    await t.test(
      'goes on to the same bits when its method is switched at every stage',
      async () => {
        await user.press('Reset');
        const swept = await user.step(25);
        await user.press('Reset');
        for (const name of ['Axes', 'Quadtree', 'Sectors', 'Brute', 'Sweep']) {
          await user.press(name, 'radio');
          assert.equal((await user.step(5)).method, name.toLowerCase());
        }
        assert.deepEqual((await user.inspect()).positions, swept.positions);
      },
    );

    await t.test(
      'loses the balls that leave the screen, only while the walls are off',
      async () => {
        await user.press('Walls', 'switch');
        assertAllInField(await user.step(60), 0);
        await user.press('Walls', 'switch');
        const left = await count();
        assert.ok(left < 1480);
        await user.step(60);
        assert.equal(await user.readout('In play'), left.toLocaleString('en'));
      },
    );

    await t.test('takes a count that is typed or slid', async () => {
      await user.type('Balls', '2,345');
      assert.equal(await count(), 2345);
      assert.equal(user.setting('balls'), '2345');
      await user.page.getByLabel('Balls slider').press('Home');
      assert.equal(await count(), 10);
    });

    await t.test('refuses a bad count, and shows it as text', async () => {
      for (const bad of ['9', '200001', '12.5', '', '<img src=x>']) {
        await user.type('Balls', bad);
        assert.equal(
          await user.notice(),
          `Balls must be a whole number from 10 to 200,000, not “${bad}”.`,
        );
      }
      assert.equal(await count(), 10);
    });

    await t.test('reaches 200,000, but caps brute force', async () => {
      await user.press('Brute', 'radio');
      await user.type('Balls', '200000');
      assert.equal(await user.readout('In play'), '10,000');
      assert.match(await user.text('#panel .warning'), /Capped at 10,000 balls/);
      await user.press('Sweep', 'radio');
      assert.equal(await user.readout('In play'), '200,000');
    });
  }));

test('the crowd follows a finger, and keeps its balls when the phone is turned', () =>
  visit('balls=300', phone, async (user) => {
    const pixelOf = await projection(user);
    const target = { x: 800, y: 250 };
    await user.fingerDrag(pixelOf({ x: 300, y: 600 }), pixelOf(target));
    assert.ok(distance((await user.step(30)).pusher.position, target) < 5);

    await user.page.setViewportSize({ width: 780, height: 390 });
    await user.drawn();
    const [{ width, height }, state] = [await user.stage(), await user.step(30)];
    assert.ok(Math.abs(state.size.x / state.size.y - width / height) < 0.01);
    assert.equal(state.positions.length / 2, 300);
    assertAllInField(state, 0.99 * state.radius);
  }));
