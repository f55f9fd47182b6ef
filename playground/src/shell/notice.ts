import { part } from './dom.ts';

const box = part('#notice');

/** Shows a message over the stage until it is dismissed or replaced. */
export function showNotice(message: string, kind: 'error' | 'note' = 'error'): void {
  box.className = kind;
  box.hidden = false;
  part('#notice p').textContent = message;
}

export function clearNotice(): void {
  box.hidden = true;
}

part('#notice button').addEventListener('click', clearNotice);
