import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertStatus, inBothDimensions, range } from './support.js';

const readKept = (name) =>
  readFileSync(new URL(`../../../tests/snapshots/${name}`, import.meta.url));

inBothDimensions(({ carom, axes, vec }) => {
  const kept = JSON.parse(readKept(`version1_${axes}d.json`));
  const snapshot = readKept(`version1_${axes}d.snapshot`);
  const levelOf = (corners) => new carom.Level(corners, range(corners.length / axes));

  function props() {
    const planes = range(kept.planes.length / (axes + 1), (k) => {
      const row = kept.planes.slice(k * (axes + 1));
      return { normal: vec(...row), offset: row[axes] };
    });
    return {
      levels: [levelOf(kept.shelf)],
      hulls: [new carom.Hull(kept.first_hull), new carom.Hull(kept.second_hull)],
      regions: [new carom.Region(planes)],
    };
  }

  function load(assets = props(), level = levelOf(kept.room)) {
    const world = new carom.World(level);
    world.restore(snapshot, assets);
    return world;
  }

  const runOn = (world) =>
    range(kept.steps).flatMap(() => {
      world.step(kept.duration);
      return world.getEvents();
    });

  test('the kept file of version 1 saves as it was, and runs on to its hash', () => {
    const world = load();
    assert.deepEqual(world.save(), new Uint8Array(snapshot));
    assert.equal(runOn(world).length, kept.events);
    assert.equal(world.hash(), BigInt(`0x${kept.hash}`));
  });

  test('a rollback has the same events, ids and settings', () => {
    const assets = props();
    const world = load(assets);
    const room = new Uint8Array(1 << 16);
    const saved = world.save(room);
    assert.equal(saved.buffer, room.buffer);
    const future = () => [world.getDef(), world.getGravity(), runOn(world), world.addBody()];
    const expected = future();
    world.setGravity(vec(7, 8));
    world.allowSleep(false);
    assert.deepEqual([world.getGravity(), world.getDef().allowSleep], [vec(7, 8), false]);
    world.restore(saved.slice().buffer, assets);
    assert.deepEqual(future(), expected);
  });

  test('a snapshot may be larger than the room for calls', () => {
    const [world, other] = [new carom.World(), new carom.World()];
    world.addBalls({ positions: range(5000 * axes) });
    other.restore(world.save(new Uint8Array(8)));
    assert.deepEqual([other.getStats().bodies, other.hash()], [5000, world.hash()]);
  });

  test('what a restored body uses cannot be disposed, and the rest can', () => {
    const [assets, level] = [props(), levelOf(kept.room)];
    const used = [level, ...Object.values(assets).flat()];
    const [spare, former] = range(2, (k) => new carom.Hull(range(2 * axes, (i) => i + k)));
    const world = new carom.World(level);
    world.addBody({ shape: carom.hullShape(former) });
    world.restore(snapshot, { ...assets, hulls: [spare, ...assets.hulls] });
    const copy = world.copy();
    for (const unused of [spare, former]) unused.dispose();
    for (const owner of [world, copy]) {
      owner.restore(snapshot);
      for (const object of used) assert.throws(() => object.dispose(), /is in use/);
      owner.dispose();
    }
    for (const object of used) object.dispose();
  });

  test('a refusal names its cause, and changes nothing', () => {
    const [assets, level] = [props(), levelOf(kept.room)];
    const world = new carom.World(level);
    world.addBody();
    const before = world.save();
    const refused = (status, bytes, changes) =>
      assertStatus(status, () => world.restore(bytes, { ...assets, ...changes }));
    refused('notSnapshot', readKept(`version1_${axes}d.json`));
    refused('snapshotCutOff', snapshot.subarray(0, -1));
    refused('snapshotDamaged', Uint8Array.from(snapshot).with(99, snapshot[99] ^ 1));
    refused('wrongDimensions', readKept(`version1_${5 - axes}d.snapshot`));
    refused('missingLevel', snapshot, { levels: [] });
    refused('missingHull', snapshot, { hulls: [] });
    refused('missingRegion', snapshot, { regions: [] });
    level.setEnabled([0], false);
    refused('wrongLevel', snapshot);
    level.setEnabled([0], true);
    assert.throws(() => world.restore('saved'), /snapshot must be an ArrayBuffer or a typed array/);
    assert.throws(() => world.restore(snapshot, { hull: [] }), /assets has no field "hull"/);
    assert.throws(() => world.restore(snapshot, { hulls: [level] }), /hulls\[0\] must be a hull/);
    assert.deepEqual(world.save(), before);
  });
});
