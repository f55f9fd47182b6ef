// Bulk data. It is copied in and out, so the caller never holds a view of the module's memory.
import { type ListReader, reserve } from './calls.js';
import * as codecs from './codecs.js';
import { memory, memoryAsBytes } from './module.js';

interface TypedArray {
  readonly length: number;
  set(values: ArrayLike<number | bigint> | this): void;
  slice(): this;
  subarray(start: number, end: number): this;
}

/** A type of element: its typed array, and the check for one that comes from any other array. */
export interface Element<A> {
  readonly Type: {
    new (buffer: ArrayBuffer, at: number, length: number): A & TypedArray;
    readonly BYTES_PER_ELEMENT: number;
  };
  readonly check: (value: unknown, name: string) => unknown;
}

export const floats: Element<Float32Array> = { Type: Float32Array, check: codecs.float.encode };
export const uint8s: Element<Uint8Array> = { Type: Uint8Array, check: codecs.integerIn(0, 0xff) };
export const uint16s: Element<Uint16Array> = {
  Type: Uint16Array,
  check: codecs.integerIn(0, 0xffff),
};
export const uint32s: Element<Uint32Array> = { Type: Uint32Array, check: codecs.uint32.encode };
export const bitSets: Element<Uint32Array> = { Type: Uint32Array, check: codecs.bits.encode };
export const bodies: Element<BigUint64Array> = { Type: BigUint64Array, check: codecs.body.encode };

function lengthOf(values: unknown, name: string): number {
  if (Array.isArray(values) || (ArrayBuffer.isView(values) && 'length' in values))
    return (values as ArrayLike<unknown>).length;
  return codecs.refuse(name, 'an array or a typed array', values);
}

/** How many items a flat array holds, with `width` numbers to each. */
export function countOf(values: unknown, width: number, name: string): number {
  const length = lengthOf(values, name);
  if (length % width !== 0)
    codecs.refuse(`${name}.length`, `a multiple of ${width}`, length, RangeError);
  return length / width;
}

function checkEach<A>({ check }: Element<A>, values: ArrayLike<unknown>, name: string): void {
  let k = 0;
  try {
    for (; k < values.length; k++) check(values[k], name);
  } catch {
    // Only the culprit is worth the cost of a name.
    check(values[k], `${name}[${k}]`);
  }
}

/** Copies in an array, which must have exactly this length. */
export function putArray<A>(
  element: Element<A>,
  values: unknown,
  length: number,
  name: string,
): number {
  if (lengthOf(values, name) !== length)
    codecs.refuse(`${name}.length`, String(length), lengthOf(values, name), RangeError);
  const address = reserve(length * element.Type.BYTES_PER_ELEMENT);
  if (!(values instanceof element.Type)) checkEach(element, values as ArrayLike<unknown>, name);
  new element.Type(memory().buffer, address, length).set(values as never[]);
  return address;
}

/** Copies in the bytes of a buffer, or of any view of one, and says how many there are. */
export function putBytes(source: unknown, name: string): [address: number, size: number] {
  let bytes: Uint8Array;
  if (source instanceof ArrayBuffer) bytes = new Uint8Array(source);
  else if (ArrayBuffer.isView(source))
    bytes = new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  else return codecs.refuse(name, 'an ArrayBuffer or a typed array', source);
  return [putArray(uint8s, bytes, bytes.length, name), bytes.length];
}

/** As `putArray`, or a null pointer if there is no array. */
export function putOptionalArray<A>(
  element: Element<A>,
  values: unknown,
  length: number,
  name: string,
): number {
  return values === undefined || values === null ? 0 : putArray(element, values, length, name);
}

/**
 * Reads a list as a flat typed array, with `width` elements to an item. It goes into the start of
 * `into` if it fits, which spares the engine a new array.
 */
export function flat<A>({ Type }: Element<A>, width = 1, into?: unknown): ListReader<A> {
  if (into !== undefined && !(into instanceof Type)) codecs.refuse('into', `a ${Type.name}`, into);
  return {
    itemSize: width * Type.BYTES_PER_ELEMENT,
    read(at, count) {
      const items = new Type(memory().buffer, at, count * width);
      if (into === undefined || into.length < items.length) return items.slice();
      into.set(items);
      return into.subarray(0, items.length);
    },
  };
}

export const indexList = flat(uint32s);
export const pairList = flat(uint32s, 2);
export const bodyList = flat(bodies);

/** An array of structs in the module's memory, seen one field at a time. */
export class Table<Key extends PropertyKey> {
  constructor(
    readonly layout: codecs.Layout<unknown, Key>,
    readonly address: number,
    readonly count: number,
  ) {}

  /** Gathers a field into a flat typed array. */
  column<A>({ Type }: Element<A>, key: Key): A {
    const { offset, codec } = this.layout.fields[key];
    const column = new Uint8Array(this.count * codec.size);
    const bytes = memoryAsBytes();
    for (let from = this.address + offset, to = 0; to < column.length; from += this.layout.size)
      for (let k = 0; k < codec.size; k++) column[to++] = bytes[from + k] ?? 0;
    return new Type(column.buffer, 0, column.length / Type.BYTES_PER_ELEMENT);
  }

  /** Scatters an array of floats into every struct, `width` of them at `offset` in each. */
  fill(offset: number, width: number, values: unknown, name: string): void {
    const source = putArray(floats, values, width * this.count, name);
    const view = memory();
    for (let row = 0, from = source; row < this.count; row++) {
      const to = this.address + row * this.layout.size + offset;
      for (let k = 0; k < width; k++, from += 4) view.setUint32(to + 4 * k, view.getUint32(from));
    }
  }
}
