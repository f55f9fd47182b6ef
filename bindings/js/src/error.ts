import * as layouts from './generated/layouts.js';
import type { Status } from './generated/types.js';
import { c, readText } from './module.js';

/** The library refused a call. Unless the method says otherwise, nothing was changed. */
export class CaromError extends Error {
  override readonly name = 'CaromError';

  /** The cause, for a program to test. */
  readonly status: Status;

  constructor(status: Status, detail?: string) {
    const cause = readText(c.carom_status_message(layouts.status.encode(status, 'status')));
    super(detail === undefined ? cause : `${cause} (${detail})`);
    this.status = status;
  }
}

/**
 * Throws unless a C function's status says that it succeeded.
 * @internal
 */
export function check(status: number, detail?: () => string | undefined): void {
  if (status !== 0) throw new CaromError(layouts.status.decode(status), detail?.());
}
