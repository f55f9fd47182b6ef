// How JavaScript values are checked, written into the module's memory and read back.
import { memory, memoryAsBytes } from './module.js';

export interface Codec<T> {
  readonly size: number;
  read(at: number): T;
  /** Throws an error that mentions `name` unless `value` is fit. */
  write(at: number, value: unknown, name: string): void;
}

/** A codec for what a C function takes as a plain argument. */
export interface Scalar<T, Raw = number> extends Codec<T> {
  readonly encode: (value: unknown, name: string) => Raw;
}

export interface Field {
  readonly offset: number;
  readonly codec: Codec<unknown> & Partial<Pick<Layout<unknown>, 'change'>>;
  readonly optional: boolean;
}

/** A codec for a struct. */
export interface Layout<T, Key extends PropertyKey = never> extends Codec<T> {
  readonly fields: Record<Key, Field>;
  /** Writes the fields that `value` has over the struct that is already there. */
  change(at: number, value: unknown, name: string): void;
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const type = (value as { constructor?: { name: string } }).constructor?.name ?? 'Object';
  return `${/^[AEIO]/.test(type) ? 'an' : 'a'} ${type}`;
}

export function refuse(name: string, wanted: string, value: unknown, Kind = TypeError): never {
  throw new Kind(`${name} must be ${wanted}, not ${describe(value)}`);
}

function scalar<T, Raw>(
  size: number,
  encode: (value: unknown, name: string) => Raw,
  read: (at: number) => T,
  store: (at: number, raw: Raw) => void,
): Scalar<T, Raw> {
  return {
    size,
    encode,
    read,
    write(at, value, name) {
      store(at, encode(value, name));
    },
  };
}

function anyNumber(value: unknown, name: string): number {
  return typeof value === 'number' ? value : refuse(name, 'a number', value);
}

export function integerIn(least: number, most: number): (value: unknown, name: string) => number {
  return (value, name) => {
    const number = anyNumber(value, name);
    if (Number.isInteger(number) && number >= least && number <= most) return number;
    return refuse(name, `a whole number from ${least} to ${most}`, value, RangeError);
  };
}

const load32 = (at: number): number => memory().getUint32(at, true);
const load64 = (at: number): bigint => memory().getBigUint64(at, true);

function store32(at: number, raw: number): void {
  memory().setUint32(at, raw, true);
}

function store64(at: number, raw: bigint): void {
  memory().setBigUint64(at, raw, true);
}

export const bool = scalar(
  1,
  (value, name) => (typeof value === 'boolean' ? Number(value) : refuse(name, 'a boolean', value)),
  (at) => memory().getUint8(at) !== 0,
  (at, raw) => {
    memory().setUint8(at, raw);
  },
);

export const float = scalar(
  4,
  anyNumber,
  (at) => memory().getFloat32(at, true),
  (at, raw) => {
    memory().setFloat32(at, raw, true);
  },
);

export const double = scalar(
  8,
  anyNumber,
  (at) => memory().getFloat64(at, true),
  (at, raw) => {
    memory().setFloat64(at, raw, true);
  },
);

export const int32 = scalar(4, integerIn(-(2 ** 31), 2 ** 31 - 1), (at) => load32(at) | 0, store32);
export const uint32 = scalar(4, integerIn(0, 2 ** 32 - 1), load32, store32);

/** A category or a mask, which JavaScript's bit operators may have left negative. */
export const bits = scalar(4, integerIn(-(2 ** 31), 2 ** 32 - 1), load32, store32);

const safeInteger = integerIn(0, Number.MAX_SAFE_INTEGER);

export const uint64 = scalar(
  8,
  (value, name) => BigInt(safeInteger(value, name)),
  (at) => load32(at) + 2 ** 32 * load32(at + 4),
  store64,
);

export const body = scalar(
  8,
  (value, name) =>
    typeof value === 'bigint' && BigInt.asUintN(64, value) === value
      ? value
      : refuse(name, "a body's id, which is a bigint", value),
  load64,
  store64,
);

/** An enum, as strings. */
export function choice<T extends string>(
  values: Record<T, number>,
): Scalar<T> & { decode(raw: number): T } {
  const codes = new Map<unknown, number>(Object.entries(values));
  const names = new Map([...codes].map(([name, code]) => [code, name]));
  const wanted = `one of ${Object.keys(values).map(describe).join(', ')}`;
  const decode = (raw: number): T => names.get(raw) as T;
  const encode = (value: unknown, name: string): number =>
    codes.get(value) ?? refuse(name, wanted, value);
  return { ...scalar(4, encode, (at) => decode(load32(at)), store32), decode };
}

export function readMany<T>(item: Codec<T>, at: number, count: number): T[] {
  const items: T[] = [];
  for (let k = 0; k < count; k++) items.push(item.read(at + k * item.size));
  return items;
}

export function asArray(value: unknown, name: string): unknown[] {
  return Array.isArray(value) ? value : refuse(name, 'an array', value);
}

export function writeMany<T>(item: Codec<T>, at: number, items: unknown[], name: string): void {
  for (let k = 0; k < items.length; k++) item.write(at + k * item.size, items[k], `${name}[${k}]`);
}

/** An array in a struct: a full one, or one whose length is stored `lengthOffset` bytes from it. */
export function array<T>(item: Codec<T>, capacity: number, lengthOffset?: number): Codec<T[]> {
  const isFull = lengthOffset === undefined;
  return {
    size: capacity * item.size,
    read: (at) => readMany(item, at, isFull ? capacity : load32(at + lengthOffset)),
    write(at, value, name) {
      const items = asArray(value, name);
      if (isFull ? items.length !== capacity : items.length > capacity)
        refuse(
          `${name}.length`,
          `${isFull ? '' : 'at most '}${capacity}`,
          items.length,
          RangeError,
        );
      writeMany(item, at, items, name);
      if (!isFull) store32(at + lengthOffset, items.length);
    },
  };
}

/** Starts a struct that has no defaults. */
export function zeros(size: number): (at: number) => void {
  return (at) => memoryAsBytes().fill(0, at, at + size);
}

/** Checks that a value is an object, and that it has no key but these. */
export function asOptions(value: unknown, keys: string[], name: string): Record<string, unknown> {
  const object = asObject(value, keys, name);
  for (const key in object)
    if (!keys.includes(key))
      throw new TypeError(`${name} has no field "${key}"; its fields are ${keys.join(', ')}`);
  return object;
}

function asObject(value: unknown, keys: string[], name: string): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value))
    return value as Record<string, unknown>;
  return refuse(name, `an object like { ${keys.join(', ')} }`, value);
}

/**
 * A struct whose fields are all needed takes any object that has them, such as another library's
 * vector. One with optional fields refuses unknown keys, or a misspelt one would go unnoticed.
 */
export function struct<T, Key extends string>(
  size: number,
  fields: Record<Key, Field>,
  start: (at: number) => void,
  read: (at: number) => T,
): Layout<T, Key> {
  const keys = Object.keys(fields);
  const all = Object.entries<Field>(fields).map(([key, field]) => ({ key, ...field }));
  const isStrict = all.some((field) => field.optional);

  function change(at: number, value: unknown, name: string): void {
    const object = (isStrict ? asOptions : asObject)(value, keys, name);
    for (const { key, offset, codec, optional } of all) {
      const item = object[key];
      if (item === undefined && optional) continue;
      // What a filter leaves out keeps the value that the outer struct gave it.
      if (key === 'filter' && codec.change) codec.change(at + offset, item, `${name}.${key}`);
      else codec.write(at + offset, item, `${name}.${key}`);
    }
  }

  function write(at: number, value: unknown, name: string): void {
    if (isStrict) start(at);
    change(at, value, name);
  }

  return { size, fields, read, write, change };
}

/** A struct with a `found` flag, which is null when that is false. */
export function ifFound<T, Key extends string>(
  layout: Layout<T, Key>,
  offset: number,
): Layout<T | null, Key | 'found'> {
  const clear = zeros(layout.size);
  return {
    ...layout,
    fields: { ...layout.fields, found: { offset, codec: bool, optional: false } },
    read: (at) => (bool.read(at + offset) ? layout.read(at) : null),
    write(at, value, name) {
      if (value === null) clear(at);
      else layout.write(at, value, name);
      bool.write(at + offset, value !== null, name);
    },
  };
}
