// What every entry point offers.
export type { Balls } from './bodies.js';
export type { PairChanges } from './box-set.js';
export { CaromError } from './error.js';
export * from './generated/constants.js';
export type { Hits, LevelDef } from './level.js';
export { init, memoryBytes, type ModuleSource, version } from './module.js';
export { ball, box, capsule, hullShape } from './shapes.js';
export { simdResolve } from './simd.js';
