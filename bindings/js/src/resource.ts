/// <reference lib="esnext.disposable" preserve="true" />
import { liveAddress, type ObjectKind, register, unregister } from './addresses.js';
import { output } from './calls.js';
import { uint32 } from './codecs.js';
import type { Dimension } from './dimension.js';

/**
 * Calls one of C's `_create` functions, and gives its status.
 * @internal
 */
export type Maker<D extends 2 | 3> = (d: Dimension<D>, result: number) => number;

/** @internal */
export interface Borrower {
  needs(resource: object): boolean;
}

/** An object that holds some of the module's memory until it is disposed. */
export abstract class Resource<D extends 2 | 3> {
  /**
   * Set by each dimension's subclass.
   * @internal
   */
  static readonly dimension: Dimension<2> | Dimension<3>;

  readonly dimensions: D;

  /** @internal */
  readonly d: Dimension<D>;

  /**
   * The worlds that may still use this.
   * @internal
   */
  readonly borrowers = new Set<Borrower>();

  readonly #entry: { kind: ObjectKind; dimensions: D; address: number };

  /** @internal */
  constructor(kind: ObjectKind, make: Maker<D>) {
    const d = new.target.dimension as Dimension<D>;
    this.d = d;
    this.dimensions = d.axes;
    this.#entry = {
      kind,
      dimensions: d.axes,
      address: output(uint32, (result) => make(d, result)),
    };
    register(this, this.#entry);
  }

  /** @internal */
  get address(): number {
    return liveAddress(this.#entry);
  }

  get isDisposed(): boolean {
    return this.#entry.address === 0;
  }

  /**
   * Frees the object's memory, after which its other methods throw. Doing it twice is harmless.
   * A level, a hull or a region refuses while a world or one of its bodies uses it.
   */
  dispose(): void {
    if (this.isDisposed) return;
    const { kind, address } = this.#entry;
    for (const borrower of this.borrowers)
      if (borrower.needs(this))
        throw new Error(`the ${kind} is in use: remove its bodies, or dispose of its world, first`);
    this.d.c[`${kind}_destroy`](address);
    unregister(this.#entry);
  }

  /** The same as `dispose`, for `using` declarations. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
