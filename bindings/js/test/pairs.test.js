import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertStatus, inBothDimensions, range, seeded, sorted } from './support.js';

inBothDimensions(({ carom, axes, vec, flat, bounds }) => {
  function randomBoxes(count, seed) {
    const random = seeded(seed);
    return range(count, () => {
      const min = range(axes, () => random(0, 90 / axes));
      return [...min, ...min.map((x) => Math.fround(x + random(0, 3)))];
    });
  }
  const overlap = (a, b) => range(axes).every((k) => a[k] <= b[axes + k] && b[k] <= a[axes + k]);
  const names = (pairs) =>
    sorted(range(pairs.length / 2, (k) => `${pairs[2 * k]} ${pairs[2 * k + 1]}`));
  const bruteForce = (first, second, wanted) =>
    sorted(
      first.flatMap((a, i) =>
        second.flatMap((b, j) => (wanted(i, j) && overlap(a, b) ? [`${i} ${j}`] : [])),
      ),
    );

  const boxes = randomBoxes(601, 1);

  test('every method and instruction set finds the pairs of brute force', () => {
    const expected = bruteForce(boxes, boxes, (i, j) => i < j);
    assert.ok(expected.length > 100);
    for (const method of ['sweep', 'axes', 'quadtree', 'brute'])
      for (const simd of ['scalar', 'simd128']) {
        const broad = new carom.Broad({ method, simd });
        assert.deepEqual(names(broad.findPairs(Float32Array.from(boxes.flat()))), expected);
        assert.ok(broad.getStats().bytes > 0);
        broad.dispose();
      }
  });

  test('filters keep only the pairs that meet', () => {
    const filters = boxes.flatMap((_, k) => (k % 2 ? [1, ~1] : [2, ~2]));
    assert.deepEqual(
      names(new carom.Broad().findFilteredPairs(boxes.flat(), filters)),
      bruteForce(boxes, boxes, (i, j) => i < j && (i + j) % 2 === 1),
    );
  });

  test('two sets give pairs of one box from each', () => {
    const others = randomBoxes(200, 2);
    const broad = new carom.Broad();
    assert.deepEqual(
      names(broad.findPairsBetween(boxes.flat(), others.flat())),
      bruteForce(boxes, others, () => true),
    );
    const filters = others.flatMap((_, k) => [1, k % 2]);
    assert.deepEqual(
      names(broad.findPairsBetween(boxes.flat(), others.flat(), null, filters)),
      bruteForce(boxes, others, (_, j) => j % 2 === 1),
    );
  });

  test('pairs go into an array that is kept, if they fit', () => {
    const broad = new carom.Broad();
    const expected = broad.findPairs(boxes.flat());
    for (const spare of [-1, 0, 1]) {
      const kept = new Uint32Array(expected.length + spare);
      const pairs = broad.findPairs(boxes.flat(), kept);
      assert.deepEqual(names(pairs), names(expected));
      assert.equal(pairs.buffer === kept.buffer, spare >= 0);
    }
  });

  test('no boxes have no pairs', () => {
    assert.deepEqual(new carom.Broad().findPairs([]), new Uint32Array());
  });

  test('an error names the bad box, or the limit', () => {
    const bad = boxes.with(17, boxes[17].with(0, 1000)).flat();
    assert.throws(() => new carom.Broad().findPairs(bad), {
      status: 'badBounds',
      message: "a box's minimum is above its maximum (box 17)",
    });
    assertStatus('tooManyPairs', () => new carom.Broad({ maxPairs: 5 }).findPairs(boxes.flat()));
  });

  test('a kept set reports the pairs that began and ended', () => {
    const set = new carom.BoxSet();
    const [a, b, c] = [0, 1, 5].map((x) => set.add(bounds(x, 0, x + 1.5, 1)));
    const update = () => Object.values(set.update()).map((list) => [...list]);
    assert.deepEqual(update(), [[a, b], [a, b], []]);
    assert.deepEqual(update(), [[a, b], [], []]);
    set.move(b, bounds(4, 0, 5, 1));
    assert.deepEqual(update(), [
      [b, c],
      [b, c],
      [a, b],
    ]);
    set.moveMany([a], flat(vec(6, 0), vec(7, 1)));
    set.remove(b);
    assert.deepEqual(update(), [
      [a, c],
      [a, c],
      [b, c],
    ]);
    assertStatus('staleId', () => set.move(b, bounds(0, 0, 1, 1)));
  });

  test('a kept set answers queries, however long the list', () => {
    const set = new carom.BoxSet();
    for (let x = 0; x < 10000; x++) set.add(bounds(x, 0, x + 0.5, 1), { category: 1 << (x % 2) });
    set.update();
    assert.deepEqual(sorted(set.queryBox(bounds(-1, 0, Infinity, 1))), range(10000));
    assert.deepEqual([...set.queryPoint(vec(7.25, 0.5))], [7]);
    assert.deepEqual(sorted(set.queryRay(vec(0, 0.5), vec(5.25, 0), { mask: 2 })), [1, 3, 5]);
  });
});
