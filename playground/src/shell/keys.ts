import { element, part } from './dom.ts';

export interface Binding {
  /** The `code`s of its keys. */
  codes: string[];
  /** Its effect and its keys, as the hint under the stage names them. */
  hint?: [effect: string, ...keys: string[]];
  /** The label of its button on a touch screen. */
  button: string;
}

/** Whether a key is the browser's, or that of a control with the focus. */
export function isTaken(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  return (
    event.target instanceof HTMLInputElement ||
    (event.target instanceof HTMLButtonElement && event.code === 'Space')
  );
}

function hintFor(effect: string, ...keys: string[]): HTMLElement {
  return element(
    'span',
    { className: 'key-hint' },
    ...keys.map((key) => element('kbd', {}, key)),
    ` ${effect}`,
  );
}

/** Reads a scene's actions from the keyboard, and from buttons under the stage. */
export class Keys<Action extends string> {
  /** By the key or pointer that holds each. */
  readonly #held = new Map<string | number, Action>();
  readonly #tapped = new Set<Action>();

  constructor(bindings: Record<Action, Binding>, signal: AbortSignal) {
    const entries = Object.entries(bindings) as [Action, Binding][];
    const onKey = (event: KeyboardEvent): void => {
      const action = entries.find(([, { codes }]) => codes.includes(event.code))?.[0];
      if (!action || isTaken(event)) return;
      event.preventDefault();
      this.#press(event.code, action);
    };
    addEventListener('keydown', onKey, { signal });
    addEventListener('keyup', (event) => this.#held.delete(event.code), { signal });
    addEventListener('blur', () => this.#held.clear(), { signal });

    part('#pad').append(...entries.map(([action, { button }]) => this.#makeButton(action, button)));
    const hints = entries.flatMap(([, { hint }]) => (hint ? [hintFor(...hint), ' '] : []));
    part('#hint').prepend(...hints);
  }

  /** The actions for one step: those held, and those tapped since the last. */
  take(): ReadonlySet<Action> {
    const actions = new Set([...this.#held.values(), ...this.#tapped]);
    this.#tapped.clear();
    return actions;
  }

  #press(holder: string | number, action: Action): void {
    this.#held.set(holder, action);
    this.#tapped.add(action);
  }

  #makeButton(action: Action, label: string): HTMLElement {
    const button = element('button', { ariaLabel: action, tabIndex: -1 }, label);
    button.addEventListener('pointerdown', (event) => {
      button.setPointerCapture(event.pointerId);
      button.classList.add('held');
      this.#press(event.pointerId, action);
    });
    for (const ending of ['pointerup', 'pointercancel'] as const)
      button.addEventListener(ending, (event) => {
        button.classList.remove('held');
        this.#held.delete(event.pointerId);
      });
    button.addEventListener('contextmenu', (event) => event.preventDefault());
    return button;
  }
}
