import { simd } from './generated/layouts.js';
import type { Simd } from './generated/types.js';
import { c } from './module.js';

/** The instruction set that an object uses if its def has `simd: cap`. */
export function simdResolve(cap: Simd = 'auto'): Simd {
  return simd.decode(c.carom_simd_resolve(simd.encode(cap, 'cap')));
}
