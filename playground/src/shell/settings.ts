// Settings live in the address, so that a link or a reload brings them back.
import { showNotice } from './notice.ts';
import { grouped, quoted } from './text.ts';

/** The values that a setting may have, and how they are spelled. */
export interface Domain<Value> {
  /** Completes "it must be …". */
  description: string;
  parse(text: string): Value | undefined;
}

export class Setting<Value extends string | number | boolean> {
  readonly #key: string;
  readonly #initial: Value;
  readonly #listeners: ((value: Value) => void)[] = [];
  #value: Value;

  constructor(key: string, initial: Value, domain: Domain<Value>) {
    this.#key = key;
    this.#initial = initial;
    const text = new URLSearchParams(location.search).get(key);
    const parsed = text === null ? initial : domain.parse(text);
    this.#value = parsed ?? initial;
    if (text !== null && parsed === undefined) {
      showNotice(
        `The address sets ${key} to ${quoted(text)}, but it must be ${domain.description}.`,
      );
      this.#save();
    }
  }

  get value(): Value {
    return this.#value;
  }

  /** Changes the value but not the address: browsers limit how often that may be rewritten. */
  preview(value: Value): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of this.#listeners) listener(value);
  }

  set(value: Value): void {
    this.preview(value);
    this.#save();
  }

  onChange(listener: (value: Value) => void): void {
    this.#listeners.push(listener);
  }

  #save(): void {
    const address = new URL(location.href);
    if (this.#value === this.#initial) address.searchParams.delete(this.#key);
    else address.searchParams.set(this.#key, String(this.#value));
    if (address.href !== location.href) history.replaceState(null, '', address);
  }
}

export const onOrOff: Domain<boolean> = {
  description: 'true or false',
  parse: (text) =>
    /^(true|on|1)$/i.test(text) ? true : /^(false|off|0)$/i.test(text) ? false : undefined,
};

export function oneOf<Name extends string>(names: readonly Name[]): Domain<Name> {
  return {
    description: `one of ${names.join(', ')}`,
    parse: (text) => names.find((name) => name === text.toLowerCase()),
  };
}

/** Thousands may be grouped by commas, points or spaces. */
export function wholeNumbers(min: number, max: number): Domain<number> {
  return {
    description: `a whole number from ${grouped(min)} to ${grouped(max)}`,
    parse(text) {
      if (!/^-?(\d+|[1-9]\d{0,2}([,.\s]\d{3})+)$/.test(text.trim())) return undefined;
      const value = Number(text.replace(/[,.\s]/g, ''));
      return value >= min && value <= max ? value : undefined;
    },
  };
}
