// A world's bodies point to levels, hulls and regions, which must not be freed under them.
import type { Body } from './generated/types.js';
import type { Borrower, Resource } from './resource.js';

type Lent = Resource<2 | 3>;

/**
 * Remembers which bodies were given which objects. Bodies also vanish in a step and with their
 * parents, so the record is never trusted: it only says which bodies to ask about.
 */
export class Loans implements Borrower {
  readonly #holders = new Map<Lent, Set<Body>>();
  readonly #holds: (body: Body, resource: Lent) => boolean;
  #recordsUntilPruning = 64;

  constructor(holds: (body: Body, resource: Lent) => boolean) {
    this.#holds = holds;
  }

  record(resource: Lent | null | undefined, body: Body): void {
    if (!resource) return;
    this.#holders.set(resource, (this.#holders.get(resource) ?? new Set<Body>()).add(body));
    resource.borrowers.add(this);
    if (--this.#recordsUntilPruning === 0) this.#pruneAll();
  }

  needs(resource: Lent): boolean {
    return this.#prune(resource) > 0;
  }

  copyTo(other: Loans): void {
    for (const [resource, bodies] of this.#holders)
      for (const body of bodies) other.record(resource, body);
  }

  /** Ends every loan. */
  clear(): void {
    for (const resource of this.#holders.keys()) resource.borrowers.delete(this);
    this.#holders.clear();
  }

  /** Forgets the bodies that no longer hold an object, and says how many still do. */
  #prune(resource: Lent): number {
    const bodies = this.#holders.get(resource) ?? new Set();
    for (const body of bodies) if (!this.#holds(body, resource)) bodies.delete(body);
    if (bodies.size === 0) {
      this.#holders.delete(resource);
      resource.borrowers.delete(this);
    }
    return bodies.size;
  }

  /** Waits for as many new records as it leaves, so that each costs constant time on average. */
  #pruneAll(): void {
    this.#recordsUntilPruning = 64;
    for (const resource of this.#holders.keys()) this.#recordsUntilPruning += this.#prune(resource);
  }
}
