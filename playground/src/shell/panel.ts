import { element, setText } from './dom.ts';
import { clearNotice, showNotice } from './notice.ts';
import { oneOf, onOrOff, Setting, wholeNumbers } from './settings.ts';
import { grouped, quoted } from './text.ts';

interface Control<Value> {
  /** Its name in the address. No two scenes share one. */
  key: string;
  label: string;
  initial: Value;
}

interface Toggle extends Control<boolean> {
  colour?: string;
}

interface Slider extends Control<number> {
  min: number;
  max: number;
  /** Whether equal distances along it multiply the value. */
  logarithmic?: boolean;
}

export type Readout = (value: string | number) => void;

function readoutIn(target: HTMLElement): Readout {
  return (value) => setText(target, typeof value === 'number' ? grouped(value) : value);
}

function swatch(colour: string | undefined): HTMLElement[] {
  if (!colour) return [];
  const dot = element('i', { className: 'swatch' });
  dot.style.color = colour;
  return [dot];
}

/** A group of controls in the panel. Each control is bound to a setting, which it returns. */
export class Section {
  readonly #root = element('section');
  readonly #redraw: () => void;

  constructor(panel: HTMLElement, title: string, redraw: () => void) {
    this.#redraw = redraw;
    this.#root.append(element('h3', {}, title));
    panel.append(this.#root);
  }

  add<Child extends HTMLElement>(child: Child): Child {
    return this.#root.appendChild(child);
  }

  toggle({ key, label, initial, colour }: Toggle, ...extras: HTMLElement[]): Setting<boolean> {
    const setting = new Setting(key, initial, onOrOff);
    const box = element('input', { type: 'checkbox', role: 'switch', ariaLabel: label });
    box.addEventListener('change', () => setting.set(box.checked));
    this.add(
      element(
        'label',
        { className: 'row' },
        ...swatch(colour),
        element('span', {}, label),
        ...extras,
        box,
      ),
    );
    return this.#bind(setting, (value) => (box.checked = value));
  }

  /** A toggle with a figure beside it. */
  legend(toggle: Toggle): { setting: Setting<boolean>; show: Readout } {
    const figure = element('small');
    return { setting: this.toggle(toggle, figure), show: readoutIn(figure) };
  }

  choice<Name extends string>(control: Control<Name> & { names: readonly Name[] }): Setting<Name> {
    const setting = new Setting(control.key, control.initial, oneOf(control.names));
    const group = this.add(
      element('div', { className: 'choice', role: 'radiogroup', ariaLabel: control.label }),
    );
    for (const name of control.names) {
      const radio = element('input', { type: 'radio', name: control.key });
      radio.addEventListener('change', () => setting.set(name));
      group.append(element('label', {}, radio, name.charAt(0).toUpperCase() + name.slice(1)));
      this.#bind(setting, (value) => (radio.checked = value === name));
    }
    return setting;
  }

  /** A whole number that can be typed or slid. */
  slider({ key, label, initial, min, max, logarithmic }: Slider): Setting<number> {
    const domain = wholeNumbers(min, max);
    const setting = new Setting(key, initial, domain);
    const field = element('input', {
      type: 'text',
      ariaLabel: label,
      inputMode: min < 0 ? 'text' : 'numeric',
    });
    field.addEventListener('change', () => {
      const value = domain.parse(field.value);
      field.ariaInvalid = String(value === undefined);
      if (value === undefined) {
        showNotice(`${label} must be ${domain.description}, not ${quoted(field.value)}.`);
        return;
      }
      clearNotice();
      setting.set(value);
    });

    const notches = logarithmic ? 100 : max - min;
    const valueAt = (notch: number): number =>
      logarithmic
        ? Math.round(Number((min * (max / min) ** (notch / notches)).toPrecision(2)))
        : min + notch;
    const notchOf = (value: number): number =>
      logarithmic ? (notches * Math.log(value / min)) / Math.log(max / min) : value - min;
    const range = element('input', {
      type: 'range',
      max: String(notches),
      ariaLabel: `${label} slider`,
    });
    range.addEventListener('input', () => setting.preview(valueAt(range.valueAsNumber)));
    range.addEventListener('change', () => setting.set(setting.value));

    this.add(element('div', {}, element('div', { className: 'row' }, label, field), range));
    return this.#bind(setting, (value) => {
      field.value = range.ariaValueText = grouped(value);
      field.ariaInvalid = 'false';
      if (valueAt(range.valueAsNumber) !== value) range.valueAsNumber = notchOf(value);
      range.style.setProperty('--filled', `${(100 * notchOf(value)) / notches}%`);
    });
  }

  buttons(actions: Record<string, () => void>): void {
    const row = this.add(element('div', { className: 'buttons' }));
    for (const [label, action] of Object.entries(actions)) {
      const button = row.appendChild(element('button', {}, label));
      button.addEventListener('click', action);
      button.addEventListener('click', this.#redraw);
    }
  }

  /** A labelled figure, placed in `parent` if there is one. */
  readout(label: string, colour?: string, parent: HTMLElement = this.#root): Readout {
    // A figure that changes at every step must not be read aloud at every step.
    const output = element('output', { ariaLabel: label, ariaLive: 'off' });
    parent.append(
      element(
        'div',
        { className: 'row readout' },
        ...swatch(colour),
        element('span', {}, label),
        output,
      ),
    );
    return readoutIn(output);
  }

  #bind<Value extends string | number | boolean>(
    setting: Setting<Value>,
    show: (value: Value) => void,
  ): Setting<Value> {
    show(setting.value);
    setting.onChange(show);
    setting.onChange(this.#redraw);
    return setting;
  }
}
