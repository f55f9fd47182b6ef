import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, visit } from './browser.js';
import { distance, distanceToSegment, isInside } from './geometry.js';

async function projection(user) {
  await user.drawn();
  const [stage, { camera }] = [await user.stage(), await user.inspect()];
  return ({ x, y }) => ({
    x: stage.x + stage.width / 2 + camera.zoom * (x - camera.centre.x),
    y: stage.y + stage.height / 2 - camera.zoom * (y - camera.centre.y),
  });
}

const bodiesOf = ({ craft, pucks, bullets }) => [craft.position, ...pucks, ...bullets];

function dropFile(user, name, text) {
  return user.page.evaluate(
    ([fileName, contents]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([contents], fileName));
      document.querySelector('#notice button').click();
      const drop = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector('#stage').dispatchEvent(drop);
    },
    [name, text],
  );
}

test('the arena', (t) =>
  visit('scene=arena&stride=10000', desktop, async (user) => {
    const pixelOf = await projection(user);
    const start = await user.inspect();

    await t.test('draws each overlay only while it is on', async () => {
      await user.hold(['ArrowUp'], 25);
      const pictures = [await user.picture()];
      for (const name of [
        'The BSP',
        'The craft’s sector',
        'Its three rays',
        'Sectors of its sweep',
        'Walls tested',
        'Bodies by sector',
      ]) {
        await user.press(name, 'switch');
        pictures.push(await user.picture());
      }
      assert.equal(new Set(pictures).size, 7);
    });

    await t.test('tests few walls, and among them the one that the craft would hit', async () => {
      let hits = 0;
      for (let turn = 0; turn < 6; turn++) {
        const { survey, walls } = await user.hold(['ArrowLeft'], 17);
        assert.ok(survey.walls.length < walls.length / 2);
        for (const sector of [survey.sector, ...survey.raySectors])
          assert.ok(survey.sweepSectors.includes(sector));
        if (!survey.hit) continue;
        const end = { x: survey.start.x + survey.move.x, y: survey.start.y + survey.move.y };
        const gap = Math.min(...survey.walls.map((wall) => distanceToSegment(end, walls[wall])));
        assert.ok(Math.abs(gap - 24) < 0.01);
        hits++;
      }
      assert.ok(hits > 2);
    });

    await t.test('tests more walls when its sectors are larger', async () => {
      const tested = async (most) => {
        await user.type('Target walls in a sector', most);
        return (await user.inspect()).survey.walls.length;
      };
      assert.ok((await tested('32')) > (await tested('4')));
    });

    await t.test('has a craft that turns and thrusts with the keys', async () => {
      await user.press('Reset');
      const { heading } = await user.hold(['KeyA'], 20);
      assert.ok(Math.abs(heading - start.heading - 1.2) < 1e-6);
      const { velocity } = (await user.hold(['ArrowUp'], 8)).craft;
      assert.ok(Math.abs(Math.atan2(velocity.y, velocity.x) - heading) < 0.01);
    });

    await t.test(
      'keeps every body, under bullets that cross it seven times in a step',
      async () => {
        let longest = 0;
        for (let burst = 0; burst < 8; burst++) {
          const state = await user.hold(
            ['Space', 'ArrowUp', ...(burst % 2 ? ['ArrowLeft'] : [])],
            45,
          );
          assert.ok(state.bullets.length > 0);
          assert.equal(state.pucks.length, 70);
          for (const body of bodiesOf(state)) assert.ok(isInside(body, state.outlines));
          const { points } = state.tracers[0];
          longest = Math.max(
            longest,
            points.slice(1).reduce((sum, point, i) => sum + distance(point, points[i]), 0),
          );
        }
        assert.ok(longest > 9000);
      },
    );

    await t.test('is divided by a wall that is drawn across it', async () => {
      await user.drag(pixelOf({ x: 700, y: 20 }), pixelOf({ x: 700, y: 1030 }));
      const before = await user.step(30);
      const { from, to } = before.walls.at(-1);
      assert.ok(distance(from, { x: 700, y: 20 }) < 3 && distance(to, { x: 700, y: 1030 }) < 3);
      const sides = ({ pucks }) => pucks.map(({ x }) => x < from.x);
      assert.deepEqual(sides(await user.hold(['Space'], 200)), sides(before));
      await user.press('Undo');
      assert.notDeepEqual(sides(await user.hold(['Space'], 200)), sides(before));
    });

    await t.test('takes the walls of a file that is dropped in, and its name as text', async () => {
      await dropFile(user, '<b>kite.csv', 'x0,y0,x1,y1\n0,0,8,0\n8,0,8,5\n8,5,2,6\n2,6,0,0\n');
      assert.equal(await user.notice(), 'Loaded 4 walls from “<b>kite.csv”.');
      assert.equal(await user.readout('Level'), '<b>kite.csv');
      const state = await user.hold(['Space', 'ArrowUp'], 100);
      const kite = state.walls.slice(4).map(({ from }) => from);
      assert.deepEqual(kite[2], { x: 1360, y: 855 });
      for (const body of bodiesOf(state)) assert.ok(isInside(body, [kite]));
    });

    await t.test('is left as it was by a bad file', async () => {
      const before = await user.inspect();
      const buffer = Buffer.from('x0,y0,x1,y1\n0,0,1,1\n0,<i>2</i>,1,1\n');
      await dropFile(user, 'dot.csv', 'x0,y0,x1,y1\n1,1,1,1');
      assert.equal(
        await user.notice(),
        'Could not load “dot.csv”: all of its walls are at one point.',
      );
      await user.press('Dismiss');
      await user.page.setInputFiles('[type=file]', {
        name: 'bad.csv',
        mimeType: 'text/csv',
        buffer,
      });
      assert.equal(
        await user.notice(),
        'Could not load “bad.csv”: on line 3, y0 is “<i>2</i>”, which is not a number.',
      );
      assert.deepEqual(await user.inspect(), before);
      await user.press('Restore');
      assert.deepEqual(await user.inspect(), start);
    });
  }));

test('the arena is driven and drawn on by touch', () =>
  visit('scene=arena', phone, async (user) => {
    const start = await user.inspect();
    const driven = await user.holdButtons(['forward', 'fire'], 20);
    assert.ok(driven.craft.position.x > start.craft.position.x + 20 && driven.bullets.length > 0);
    assert.equal((await user.step(20)).bullets.length, 0);

    const pixelOf = await projection(user);
    await user.fingerDrag(pixelOf({ x: 500, y: 200 }), pixelOf({ x: 500, y: 600 }));
    assert.ok(distance((await user.inspect()).walls.at(-1).to, { x: 500, y: 600 }) < 8);
  }));
