// Does again what native/transcript.c did with the native library, and expects the same numbers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { nativeProgram } from '../native/programs.js';
import { inBothDimensions, range } from './support.js';

inBothDimensions(({ carom, axes, vec, flat }) => {
  const transcript = execFileSync(nativeProgram('transcript', axes), { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const entries = (action) => transcript.filter((entry) => entry.action === action);
  const assertSameFloats = (actual, printed) => assert.deepEqual(actual, printed.map(Math.fround));

  function replay(simd, broad = 'sweep') {
    let level, hull, world, mover;
    const shapeOf = ({ shape, radius, half }) => ({
      kind: shape,
      radius: radius[0],
      half: vec(...half),
      hull: shape === 'hull' ? hull : null,
    });
    const actions = {
      level({ vertices }) {
        level = new carom.Level(vertices, range(vertices.length / axes), { simd });
      },
      hull({ points }) {
        hull = new carom.Hull(points);
      },
      world({ gravity }) {
        world = new carom.World(level, { simd, broad });
        world.setGravity(vec(...gravity));
      },
      body(entry) {
        const [mass, restitution, friction] = entry.material;
        const [x, y, z, w] = entry.rotation;
        world.addBody({
          kind: entry.kinematic ? 'kinematic' : 'dynamic',
          shape: shapeOf(entry),
          position: vec(...entry.position),
          velocity: vec(...entry.velocity),
          rotation: axes === 2 ? { cos: x, sin: y } : { x, y, z, w },
          mass,
          restitution,
          friction,
          response: entry.response,
          isSensor: entry.sensor === 1,
          reportsContacts: entry.reports === 1,
        });
      },
      walk(entry) {
        mover ??= new carom.Mover(shapeOf(entry), vec(0, 0));
        mover.moveInWorld(world, vec(...entry.move), entry.duration[0]);
        assertSameFloats(flat(mover.position), entry.position);
        assert.deepEqual(
          [mover.floor, mover.wall, mover.ceiling].map((touch) => (touch ? 1 : 0)),
          entry.touches,
        );
      },
      step({ duration, hash, impacts, events, lastPoint }) {
        world.step(duration[0]);
        assert.equal(world.hash(), BigInt(hash));
        assert.deepEqual([world.getImpacts().length, world.getEvents().length], [impacts, events]);
        if (lastPoint) assertSameFloats(flat(world.getImpacts().at(-1).point), lastPoint);
      },
      save({ bytes, levelHash }) {
        assert.equal(level.hash(), BigInt(levelHash));
        assert.equal(Buffer.from(world.save()).toString('hex'), bytes);
        world = new carom.World(level, { simd, broad });
        world.restore(Buffer.from(bytes, 'hex'), { hulls: [hull] });
      },
      cast(entry) {
        const hit = level.castShape(
          shapeOf(entry),
          { position: vec(...entry.start) },
          vec(...entry.move),
        );
        assert.equal(hit?.surface, entry.surface);
        if (hit)
          assertSameFloats(
            [hit.fraction, ...flat(hit.point, hit.normal, hit.faceNormal, hit.safePosition)],
            [...entry.fraction, ...entry.vectors],
          );
      },
    };
    for (const entry of transcript) actions[entry.action](entry);
  }

  test('the native scene is a busy one', () => {
    const total = (key) => entries('step').reduce((sum, step) => sum + step[key], 0);
    assert.ok(total('impacts') > 300 && total('events') > 50);
    assert.equal(entries('save').length, 1);
    assert.ok(entries('cast').filter((cast) => cast.vectors).length > 50);
    assert.ok(entries('walk').filter((walk) => walk.touches.includes(1)).length > 10);
  });

  for (const simd of ['simd128', 'scalar'])
    test(`${simd} gives the native library's bits`, () => replay(simd));

  for (const broad of ['axes', 'quadtree', 'brute', ...(axes === 2 ? ['sectors'] : [])])
    test(`so does ${broad}`, () => replay('simd128', broad));
});
