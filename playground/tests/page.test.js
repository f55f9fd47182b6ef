import assert from 'node:assert/strict';
import { test } from 'node:test';
import { phone, visit } from './browser.js';

test('each scene, on a phone', (t) =>
  visit('balls=200&spheres=5', phone, async (user) => {
    for (const title of ['Crowd', 'Arena', 'Platformer', 'Room'])
      await t.test(`${title} fits, and can be stepped, played, paused and reset`, async () => {
        await user.press(title);
        await user.drawn();
        assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 390);
        const start = await user.inspect();
        await user.press('Step');
        assert.notDeepEqual(await user.inspect(), start);
        assert.equal(await user.text('#steps'), 'Step 1');

        await user.press('Play');
        await user.page.waitForFunction(() =>
          /Step ([3-9]|\d\d)/.test(document.querySelector('#steps').textContent),
        );
        // The second is the repeat of a key that is held.
        for (const action of ['down', 'down', 'up']) await user.page.keyboard[action]('p');
        const paused = await user.inspect();
        await user.drawn();
        await user.drawn();
        assert.deepEqual(await user.inspect(), paused);

        await user.press('Reset');
        assert.equal(await user.text('#steps'), 'Step 0');
        assert.deepEqual(await user.inspect(), start);
      });
  }));

test('the address keeps the settings, and a bad one is named as text', () =>
  visit('scene=arena&pucks=<b>9</b>', phone, async (user) => {
    assert.equal(
      await user.notice(),
      'The address sets pucks to “<b>9</b>”, but it must be a whole number from 0 to 400.',
    );
    assert.equal((await user.inspect()).pucks.length, 70);

    await user.type('Pucks', '12');
    await user.press('The BSP', 'switch');
    assert.equal(new URL(user.page.url()).search, '?paused=true&scene=arena&pucks=12&bsp=false');
    await user.page.reload();
    assert.equal((await user.inspect()).pucks.length, 12);
    assert.equal(await user.page.getByLabel('The BSP').isChecked(), false);

    for (const [key, steps] of ['.1', '.2', 'r0']) {
      await user.page.keyboard.press(key);
      assert.equal(await user.text('#steps'), `Step ${steps}`);
    }
  }));
