import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { carom2, carom3, init } from 'carom';

await init();

/** Numbers from `low` to `high` that are the same in every run. */
export function seeded(seed) {
  return (low, high) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.fround(low + ((high - low) * seed) / 2 ** 32);
  };
}

export const range = (count, make = (k) => k) => Array.from({ length: count }, (_, k) => make(k));

export const sorted = (list) => [...list].sort((a, b) => (a < b ? -1 : 1));

/** Compares numbers, or those in arrays and objects, to within a thousandth. */
export function assertNear(actual, expected, path = 'value') {
  if (typeof expected === 'number')
    assert.ok(Math.abs(actual - expected) < 1e-3, `${path} is ${actual}, not ${expected}`);
  else if (typeof expected !== 'object' || expected === null) assert.equal(actual, expected, path);
  else {
    assert.equal(actual.length, expected.length, `${path}.length`);
    for (const key of Object.keys(expected))
      assertNear(actual[key], expected[key], `${path}.${key}`);
  }
}

export function assertStatus(status, call) {
  assert.throws(call, { name: 'CaromError', status });
}

/** Lets a test be written in the plane z = 0, for either dimension. */
function toolsFor(carom, axes) {
  const vec = (x, y, z = 0) => (axes === 2 ? { x, y } : { x, y, z });
  const flat = (...vectors) => vectors.flatMap(Object.values);

  /** A level of walls given as [x0, y0, x1, y1]. In 3D each is one tall triangle. */
  function walls(segments, def) {
    const corners = segments.flatMap(([x0, y0, x1, y1]) => {
      if (axes === 2) return [x0, y0, x1, y1];
      const [dx, dy] = [x1 - x0, y1 - y0];
      return [
        x1 + dx / 2,
        y1 + dy / 2,
        -50,
        x0 - dx / 2,
        y0 - dy / 2,
        -50,
        x0 + dx / 2,
        y0 + dy / 2,
        50,
      ];
    });
    return new carom.Level(corners, range(corners.length / axes), def);
  }

  /** A closed, hollow square or cube that runs from -half to half. */
  function room(half, def) {
    const corners = range(2 ** axes).flatMap((k) =>
      range(axes, (a) => ((k >> a) & 1 ? half : -half)),
    );
    const faces = axes === 2 ? '01 13 32 20' : '013 032 475 467 051 045 237 276 026 064 173 157';
    return new carom.Level(corners, faces.match(/\d/g).map(Number), { fill: 'hollow', ...def });
  }

  return {
    carom,
    axes,
    vec,
    flat,
    walls,
    room,
    at: (x, y) => ({ position: vec(x, y) }),
    bounds: (x0, y0, x1, y1) => ({ min: vec(x0, y0, -1), max: vec(x1, y1, 1) }),
    quarterTurn: axes === 2 ? { cos: 0, sin: 1 } : { x: 0, y: 0, z: 1, w: 1 },
  };
}

export const plane = toolsFor(carom2, 2);
export const space = toolsFor(carom3, 3);

export function inBothDimensions(define) {
  for (const tools of [plane, space]) describe(`${tools.axes}D`, () => define(tools));
}
