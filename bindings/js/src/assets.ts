// The objects that are offered to a restore.
import { objectCodec } from './addresses.js';
import { put, putMany } from './calls.js';
import { asArray, asOptions } from './codecs.js';
import type { Dimension } from './dimension.js';
import type { Hull } from './hull.js';
import type { Level } from './level.js';
import type { Region } from './region.js';

/**
 * What a snapshot's bodies may need. Spare ones do no harm. Where several are equal, a body keeps
 * the one that it has, and the rest are handed out in the order listed, to bodies by rising id.
 */
export interface Assets<D extends 2 | 3> {
  levels?: Level<D>[];
  hulls?: Hull<D>[];
  regions?: Region<D>[];
}

/** @internal */
export function putAssets<D extends 2 | 3>(d: Dimension<D>, assets: unknown): number {
  const given = asOptions(assets, ['levels', 'hulls', 'regions'], 'assets');
  const fields: Record<string, number> = {};
  for (const kind of ['level', 'hull', 'region'] as const) {
    const name = `assets.${kind}s`;
    const objects = asArray(given[`${kind}s`] ?? [], name);
    fields[`${kind}s`] = putMany(objectCodec(kind, d.axes), objects, name);
    fields[`${kind}Count`] = objects.length;
  }
  return put(d.layouts.assets, fields, 'assets');
}
