import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, visit } from './browser.js';

/** Holds some keys, and steps until `isDone` holds of the state. It runs in the page. */
async function until(user, keys, isDone) {
  for (const key of keys) await user.page.keyboard.down(key);
  const reached = await user.page.evaluate(`(async () => {
    for (let steps = 0; steps < 900; steps++) {
      await playground.step();
      if ((${isDone})(await playground.inspect())) return true;
    }
  })()`);
  for (const key of keys) await user.page.keyboard.up(key);
  assert.ok(reached, `never ${isDone}; at ${JSON.stringify((await user.inspect()).position)}`);
  return user.inspect();
}

async function jump(user, ...keys) {
  await until(user, [], ({ floor }) => floor);
  await user.page.keyboard.down('Space');
  await until(user, keys, ({ floor }) => !floor);
  return until(user, ['Space', ...keys], ({ floor }) => floor);
}

function assertStandsAt({ position, floor }, height) {
  assert.ok(
    floor && Math.abs(position.y - 0.7 - height) < 0.01,
    `its feet are at ${position.y - 0.7}`,
  );
}

async function featsDone(user) {
  await user.drawn();
  return user.page.getByRole('checkbox', { checked: true }).count();
}

test('the hero', (t) =>
  visit('scene=platformer', desktop, async (user) => {
    await t.test('walks up the stairs', async () => {
      assertStandsAt(await until(user, ['ArrowRight'], ({ position }) => position.x > 10.5), 3.8);
      assert.equal(await featsDone(user), 1);
    });

    await t.test('jumps up through a ledge, and drops down through it', async () => {
      assertStandsAt(await jump(user), 6);
      assertStandsAt(await user.step(30), 6);
      await user.page.keyboard.press('ArrowDown');
      assertStandsAt(await user.step(40), 3.8);
      assert.equal(await featsDone(user), 3);
    });

    await t.test('stands still on a slope, and walks up it', async () => {
      await until(user, ['ArrowRight'], ({ position }) => position.x > 20);
      const { position } = await user.step(20);
      assert.equal(await user.readout('Floor'), '34°');
      assert.deepEqual((await user.step(60)).position, position);
      assertStandsAt(await until(user, ['ArrowRight'], ({ position }) => position.x > 22.5), 4);
    });

    await t.test('cannot climb a steep one', async () => {
      await until(user, ['ArrowRight'], ({ position, floor }) => position.x > 25 && floor);
      assertStandsAt(await user.hold(['ArrowLeft'], 90), 2);
      assert.equal(await user.readout('Wall'), '61°');
    });

    await t.test('rides the lift to the top', async () => {
      await until(user, ['ArrowRight'], ({ position }) => position.x > 28);
      await until(user, [], ({ platforms: [lift] }) => lift.y < 2);
      assertStandsAt(await until(user, [], ({ platforms: [lift] }) => lift.y === 12), 12);
    });

    await t.test('is carried by the ferry to the flag', async () => {
      await until(user, ['ArrowLeft'], ({ position }) => position.x < 22);
      assertStandsAt(await jump(user, 'ArrowLeft'), 14.6);
      await until(user, [], ({ platforms: [, ferry] }) => ferry.x < 10);
      await until(user, [], ({ platforms: [, ferry] }) => ferry.x > 14.4);
      await until(user, ['Space', 'ArrowLeft'], ({ position }) => position.x < 14.8);
      assertStandsAt(await until(user, [], ({ floor }) => floor), 15);
      const { position } = await until(user, [], ({ platforms: [, ferry] }) => ferry.x < 8.8);
      assert.ok(position.x < 10.2);
      assertStandsAt(await until(user, ['ArrowLeft'], ({ position }) => position.x < 4), 15);
      assert.equal(await featsDone(user), 6);
    });

    await t.test('is stopped by a stair that is higher than its step', async () => {
      await user.press('Reset');
      await user.press('Box', 'radio');
      await user.type('Highest step (cm)', '25');
      const state = await user.hold(['ArrowRight'], 90);
      assertStandsAt(state, 2);
      assert.ok(Math.abs(state.position.x - 4.1) < 0.01);
      assert.equal(await featsDone(user), 0);
    });

    await t.test('is stopped by a slope that is steeper than its limit', async () => {
      await user.press('Ball', 'radio');
      await user.type('Highest step (cm)', '35');
      await until(user, ['ArrowRight'], ({ position }) => position.x > 18);
      await user.type('Steepest floor (°)', '30');
      assert.ok((await user.hold(['ArrowRight'], 90)).position.x < 20);
      assert.equal(await user.readout('Wall'), '34°');
    });

    await t.test('shows its normals and its trail only while they are on', async () => {
      const pictures = [await user.picture()];
      for (const name of ['Show their normals', 'Show its trail']) {
        await user.press(name, 'switch');
        pictures.push(await user.picture());
      }
      assert.equal(new Set(pictures).size, 3);
    });
  }));

test('the hero runs and jumps by touch', () =>
  visit('scene=platformer', phone, async (user) => {
    const start = await user.step(10);
    const { position } = await user.holdButtons(['right', 'jump'], 20);
    assert.ok(position.x > start.position.x + 1.5 && position.y > start.position.y + 2.5);
  }));
