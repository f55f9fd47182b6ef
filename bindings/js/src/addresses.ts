// Which JavaScript object stands for which of the library's.
import { refuse, type Scalar, uint32 } from './codecs.js';

export type ObjectKind = 'box_set' | 'broad' | 'hull' | 'level' | 'region' | 'world';

interface Entry {
  kind: ObjectKind;
  dimensions: number;
  /** 0 once the object has been disposed. */
  address: number;
}

const entries = new WeakMap<object, Entry>();
const owners = new Map<number, object>();

export function register(owner: object, entry: Entry): void {
  entries.set(owner, entry);
  owners.set(entry.address, owner);
}

export function unregister(entry: Entry): void {
  owners.delete(entry.address);
  entry.address = 0;
}

export function liveAddress({ kind, address }: Entry): number {
  if (address === 0) throw new Error(`the ${kind.replace('_', ' ')} has been disposed`);
  return address;
}

/** The address of a live object of the right kind and dimension. */
export function addressOf(
  value: unknown,
  kind: ObjectKind,
  dimensions: number,
  name: string,
): number {
  const entry = entries.get(value as object);
  if (entry?.kind !== kind) return refuse(name, `a ${kind}`, value);
  if (entry.dimensions !== dimensions)
    throw new TypeError(`${name} must be a ${dimensions}D ${kind}, not a ${entry.dimensions}D one`);
  return liveAddress(entry);
}

/** A pointer to an object, which may be null. */
export function objectCodec<T>(kind: ObjectKind, dimensions: number): Scalar<T> {
  const encode = (value: unknown, name: string): number =>
    value === null ? 0 : addressOf(value, kind, dimensions, name);
  return {
    size: uint32.size,
    encode,
    read: (at) => (owners.get(uint32.read(at)) ?? null) as T,
    write(at, value, name) {
      uint32.write(at, encode(value, name), name);
    },
  };
}
