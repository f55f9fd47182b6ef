import assert from 'node:assert/strict';
import { test } from 'node:test';
import { phone, useBrowser } from './browser.js';

const visit = useBrowser();

test('each scene, on a phone', (t) =>
  visit('balls=200&spheres=5', phone, async (page) => {
    for (const title of ['Crowd', 'Arena', 'Platformer', 'Room'])
      await t.test(`${title} fits, and can be stepped, played, paused and reset`, async () => {
        await page.press(title);
        await page.drawn();
        assert.equal(await page.page.evaluate(() => document.documentElement.scrollWidth), 390);
        const start = await page.inspect();
        await page.press('Step');
        assert.notDeepEqual(await page.inspect(), start);
        assert.equal(await page.text('#steps'), 'Step 1');

        await page.press('Play');
        await page.page.waitForFunction(() =>
          /Step ([3-9]|\d\d)/.test(document.querySelector('#steps').textContent),
        );
        await page.page.keyboard.press('p');
        const paused = await page.inspect();
        await page.drawn();
        await page.drawn();
        assert.deepEqual(await page.inspect(), paused);

        await page.press('Reset');
        assert.equal(await page.text('#steps'), 'Step 0');
        assert.deepEqual(await page.inspect(), start);
      });
  }));

test('the address keeps the settings, and a bad one is named as text', () =>
  visit('scene=arena&pucks=<b>9</b>', phone, async (page) => {
    assert.equal(
      await page.notice(),
      'The address sets pucks to “<b>9</b>”, but it must be a whole number from 0 to 400.',
    );
    assert.equal((await page.inspect()).pucks.length, 70);

    await page.type('Pucks', '12');
    await page.press('The BSP', 'switch');
    assert.equal(new URL(page.page.url()).search, '?paused=true&scene=arena&pucks=12&bsp=false');
    await page.page.reload();
    assert.equal((await page.inspect()).pucks.length, 12);
    assert.equal(await page.page.getByLabel('The BSP').isChecked(), false);
  }));
