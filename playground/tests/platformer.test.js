import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, useBrowser } from './browser.js';

const visit = useBrowser();

/** Holds some keys, and steps until `isDone` holds of the state. It runs in the page. */
async function until(page, keys, isDone) {
  for (const key of keys) await page.page.keyboard.down(key);
  const reached = await page.page.evaluate(`(async () => {
    for (let steps = 0; steps < 900; steps++) {
      await playground.step();
      if ((${isDone})(await playground.inspect())) return true;
    }
  })()`);
  for (const key of keys) await page.page.keyboard.up(key);
  assert.ok(reached, `never ${isDone}; at ${JSON.stringify((await page.inspect()).position)}`);
  return page.inspect();
}

async function jump(page, ...keys) {
  await until(page, [], ({ floor }) => floor);
  await page.page.keyboard.down('Space');
  await until(page, keys, ({ floor }) => !floor);
  return until(page, ['Space', ...keys], ({ floor }) => floor);
}

function assertStandsAt({ position, floor }, height) {
  assert.ok(
    floor && Math.abs(position.y - 0.7 - height) < 0.01,
    `its feet are at ${position.y - 0.7}`,
  );
}

async function featsDone(page) {
  await page.drawn();
  return page.page.getByRole('checkbox', { checked: true }).count();
}

test('the hero', (t) =>
  visit('scene=platformer', desktop, async (page) => {
    await t.test('walks up the stairs', async () => {
      assertStandsAt(await until(page, ['ArrowRight'], ({ position }) => position.x > 10.5), 3.8);
      assert.equal(await featsDone(page), 1);
    });

    await t.test('jumps up through a ledge, and drops down through it', async () => {
      assertStandsAt(await jump(page), 6);
      assertStandsAt(await page.step(30), 6);
      await page.page.keyboard.press('ArrowDown');
      assertStandsAt(await page.step(40), 3.8);
      assert.equal(await featsDone(page), 3);
    });

    await t.test('stands still on a slope, and walks up it', async () => {
      await until(page, ['ArrowRight'], ({ position }) => position.x > 20);
      const { position } = await page.step(20);
      assert.equal(await page.readout('Floor'), '34°');
      assert.deepEqual((await page.step(60)).position, position);
      assertStandsAt(await until(page, ['ArrowRight'], ({ position }) => position.x > 22.5), 4);
    });

    await t.test('cannot climb a steep one', async () => {
      await until(page, ['ArrowRight'], ({ position, floor }) => position.x > 25 && floor);
      assertStandsAt(await page.hold(['ArrowLeft'], 90), 2);
      assert.equal(await page.readout('Wall'), '61°');
    });

    await t.test('rides the lift to the top', async () => {
      await until(page, ['ArrowRight'], ({ position }) => position.x > 28);
      await until(page, [], ({ platforms: [lift] }) => lift.y < 2);
      assertStandsAt(await until(page, [], ({ platforms: [lift] }) => lift.y === 12), 12);
    });

    await t.test('is carried by the ferry to the flag', async () => {
      await until(page, ['ArrowLeft'], ({ position }) => position.x < 22);
      assertStandsAt(await jump(page, 'ArrowLeft'), 14.6);
      await until(page, [], ({ platforms: [, ferry] }) => ferry.x < 10);
      await until(page, [], ({ platforms: [, ferry] }) => ferry.x > 14.4);
      assertStandsAt(await jump(page, 'ArrowLeft'), 15);
      const { position } = await until(page, [], ({ platforms: [, ferry] }) => ferry.x < 8.8);
      assert.ok(position.x < 10.2);
      assertStandsAt(await until(page, ['ArrowLeft'], ({ position }) => position.x < 4), 15);
      assert.equal(await featsDone(page), 6);
    });

    await t.test('is stopped by a stair that is higher than its step', async () => {
      await page.press('Reset');
      await page.press('Box', 'radio');
      await page.type('Highest step (cm)', '25');
      const state = await page.hold(['ArrowRight'], 90);
      assertStandsAt(state, 2);
      assert.ok(Math.abs(state.position.x - 4.1) < 0.01);
      assert.equal(await featsDone(page), 0);
    });
  }));

test('the hero runs and jumps by touch', () =>
  visit('scene=platformer', phone, async (page) => {
    const start = await page.step(10);
    const { position } = await page.holdButtons(['right', 'jump'], 20);
    assert.ok(position.x > start.position.x + 1.5 && position.y > start.position.y + 2.5);
  }));
