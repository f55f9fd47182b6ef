// The package has C's functions, by the rules in docs/javascript.md, apart from those listed here.
// Its fields, choices, statuses and constants are written from the headers, and so cannot differ.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inBothDimensions } from './support.js';

const module = new WebAssembly.Module(
  readFileSync(new URL(import.meta.resolve('carom/carom.wasm'))),
);

const otherNames = {
  decal_create: 'createDecal',
  decal_create_at_hit: 'createDecalAtHit',
  decal_destroy: 'createDecal',
  decal_get_mesh: 'createDecal',
  level_create_grid: 'Grid',
  simd_name: 'simdResolve',
  status_message: 'CaromError',
};

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

inBothDimensions(({ carom, axes }) => {
  function isOffered(name) {
    if ((otherNames[name] ?? camelCase(name)) in carom) return true;
    const [, owner, rest] = /^(box_set|[a-z]+)_(.*)/.exec(name);
    if (owner.startsWith('shape')) return camelCase(rest) in carom.shapes;
    const Class = (owner === 'level' && carom.Grid) || carom[camelCase(`_${owner}`)];
    if (!Class) return false;
    const member = { create: 'constructor', make: 'constructor', destroy: 'dispose' }[rest];
    return (member ?? camelCase(rest)) in (rest.startsWith('create_') ? Class : Class.prototype);
  }

  test('every function is offered', () => {
    const prefix = new RegExp(`^carom${axes}?_`);
    const missing = WebAssembly.Module.exports(module)
      .filter(({ name }) => prefix.test(name) && !/_(default|list_lines)$/.test(name))
      .map(({ name }) => name.replace(prefix, ''))
      .filter((name) => !isOffered(name));
    assert.deepEqual(missing, ['arithmetic_is_standard']);
  });

  test('the instruction set has a name', () => {
    assert.deepEqual([carom.simdResolve(), carom.simdResolve('scalar')], ['simd128', 'scalar']);
  });
});
