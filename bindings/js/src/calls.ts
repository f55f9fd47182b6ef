// Calling C: temporary memory for arguments and results, which lasts for one `scope`.
import { asArray, type Codec, readMany, uint32, writeMany } from './codecs.js';
import { CaromError, check } from './error.js';
import { c } from './module.js';

/** Most calls fit in one block, which is kept, and so never allocate. */
const scratchSize = 1 << 16;
const alignment = 8;

let scratch = 0;
let used = 0;
const largeBlocks: number[] = [];

function allocate(size: number): number {
  const address = size < 2 ** 31 ? c.malloc(size) : 0;
  if (address === 0) throw new CaromError('outOfMemory');
  return address;
}

/** Runs `work`, and then frees what it reserved. */
export function scope<T>(work: () => T): T {
  scratch ||= allocate(scratchSize);
  const usedBefore = used;
  const blocksBefore = largeBlocks.length;
  try {
    return work();
  } finally {
    used = usedBefore;
    while (largeBlocks.length > blocksBefore) c.free(largeBlocks.pop() ?? 0);
  }
}

export function reserve(size: number): number {
  if (size > scratchSize - used) {
    const block = allocate(size);
    largeBlocks.push(block);
    return block;
  }
  const address = scratch + used;
  used += Math.ceil(size / alignment) * alignment;
  return address;
}

export function put<T>(codec: Codec<T>, value: unknown, name: string): number {
  const address = reserve(codec.size);
  codec.write(address, value, name);
  return address;
}

/** The same, or a null pointer if there is no value. */
export function putOptional<T>(codec: Codec<T>, value: unknown, name: string): number {
  return value === undefined || value === null ? 0 : put(codec, value, name);
}

export function putMany<T>(codec: Codec<T>, values: unknown, name: string): number {
  const items = asArray(values, name);
  const address = reserve(items.length * codec.size);
  writeMany(codec, address, items, name);
  return address;
}

/** Makes a call that gives only a status. */
export function run(call: () => number): void {
  check(scope(call));
}

/** Makes a call that writes one result. */
export function output<T>(codec: Codec<T>, call: (result: number) => number): T {
  return scope(() => {
    const result = reserve(codec.size);
    check(call(result));
    return codec.read(result);
  });
}

/** Reads a list out of the module's memory. */
export interface ListReader<T> {
  readonly itemSize: number;
  read(at: number, count: number): T;
}

export function objects<T>(codec: Codec<T>): ListReader<T[]> {
  return { itemSize: codec.size, read: (at, count) => readMany(codec, at, count) };
}

/** Makes a call that fills a list, and makes it again if there was too little room. */
export function list<T>(
  reader: ListReader<T>,
  call: (items: number, capacity: number, count: number) => number,
  capacity = Math.floor(scratchSize / 2 / reader.itemSize),
): T {
  return scope(() => {
    const items = reserve(capacity * reader.itemSize);
    const count = output(uint32, (result) => call(items, capacity, result));
    return count <= capacity ? reader.read(items, count) : list(reader, call, count);
  });
}

/** Makes a call that lends a list of the library's own, and copies it. */
export function borrow<T>(
  reader: ListReader<T>,
  call: (items: number, count: number) => number,
): T {
  return scope(() => {
    const items = reserve(uint32.size);
    const count = output(uint32, (result) => call(items, result));
    return reader.read(uint32.read(items), count);
  });
}
