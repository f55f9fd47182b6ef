// A world's bodies point to levels, hulls and regions, which must not be freed under them.
import { NO_BODY } from './generated/constants.js';
import type { Body } from './generated/types.js';
import type { Borrower, Resource } from './resource.js';

type Lent = Resource<2 | 3>;

/** What the loans need to know of their world. */
interface Holders {
  list(): Iterable<Body>;
  /** Nothing, if the body is gone. */
  partsOf(body: Body): (Lent | null | undefined)[];
}

/**
 * Remembers which bodies were given which objects. Bodies also vanish in a step and with their
 * parents, so the record is never trusted: it only says which bodies to ask about.
 */
export class Loans implements Borrower {
  readonly #holders = new Map<Lent, Set<Body>>();
  readonly #world: Holders;
  #recordsUntilPruning = 64;
  #isComplete = true;

  constructor(world: Holders) {
    this.#world = world;
  }

  record(resource: Lent | null | undefined, body: Body): void {
    if (!resource) return;
    this.#holders.set(resource, (this.#holders.get(resource) ?? new Set<Body>()).add(body));
    resource.borrowers.add(this);
    if (--this.#recordsUntilPruning === 0) this.#pruneAll();
  }

  /**
   * After a restore any body may hold one of these, or whatever the world had. Asking every body
   * would cost far more than the restore, so that waits until it matters.
   */
  recordRestore(offered: Lent[]): void {
    for (const resource of offered) {
      if (!this.#holders.has(resource)) this.#holders.set(resource, new Set());
      resource.borrowers.add(this);
    }
    this.#isComplete = false;
  }

  needs(resource: Lent): boolean {
    this.#complete();
    return this.#prune(resource) > 0;
  }

  copyTo(other: Loans): void {
    this.#complete();
    for (const [resource, bodies] of this.#holders)
      for (const body of bodies) other.record(resource, body);
  }

  /** Ends every loan. */
  clear(): void {
    for (const resource of this.#holders.keys()) resource.borrowers.delete(this);
    this.#holders.clear();
  }

  #complete(): void {
    if (this.#isComplete) return;
    const bodies = this.#world.list();
    this.#isComplete = true;
    for (const body of bodies)
      for (const part of this.#world.partsOf(body)) this.record(part, body);
  }

  /**
   * Forgets the bodies that no longer hold an object, and says how many still do. `NO_BODY` holds
   * the world's own level for good.
   */
  #prune(resource: Lent): number {
    const bodies = this.#holders.get(resource) ?? new Set();
    for (const body of bodies)
      if (body !== NO_BODY && !this.#world.partsOf(body).includes(resource)) bodies.delete(body);
    if (bodies.size === 0) {
      this.#holders.delete(resource);
      resource.borrowers.delete(this);
    }
    return bodies.size;
  }

  /** Waits for as many new records as it leaves, so that each costs constant time on average. */
  #pruneAll(): void {
    this.#complete();
    this.#recordsUntilPruning = 64;
    for (const resource of this.#holders.keys()) this.#recordsUntilPruning += this.#prune(resource);
  }
}
