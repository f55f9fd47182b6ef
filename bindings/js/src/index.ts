// Both dimensions. A game that needs one imports 'carom/2d' or 'carom/3d'.
export * from './common.js';
export * as carom2 from './2d/index.js';
export * as carom3 from './3d/index.js';
