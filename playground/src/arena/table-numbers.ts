import { quoted } from '../shell/text.ts';

const largest = 1e15;

export function fault(line: number, cause: string): Error {
  return new Error(`on line ${line}, ${cause}`);
}

/** Removes thousands marks that can be nothing else: spaces, a repeated mark, or one before the other. */
function ungrouped(text: string): string {
  const [, whole = '', mark = '', fraction = ''] =
    /^([+-]?[1-9]\d{0,2}([.,\s])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?$/.exec(text) ?? [];
  const groups = whole.split(mark);
  return fraction || groups.length > 2 || /\s/.test(mark) ? groups.join('') + fraction : text;
}

/** Reads the numbers of one table, which must agree on their decimal mark. */
export class NumberReader {
  /** Each mark's first use, and whether any use of it can only be as a decimal mark. */
  readonly #marks = new Map<string, { text: string; line: number; isDecimal: boolean }>();

  read(cell: string, column: string, line: number): number {
    const text = ungrouped(cell.replace(/^"(.*)"$/, '$1').replace(/^−/, '-'));
    if (!/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text))
      throw fault(line, `${column} is ${quoted(cell)}, which is not a number`);
    const value = Number(text.replace(',', '.'));
    if (Math.abs(value) > largest)
      throw fault(line, `${column} is ${quoted(cell)}, but must be within ±1e15`);

    const mark = /[.,]/.exec(text)?.[0];
    if (mark) {
      const use = this.#marks.get(mark) ?? { text, line, isDecimal: false };
      use.isDecimal ||= !/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
      this.#marks.set(mark, use);
    }
    return value;
  }

  checkMarks(separator: string): void {
    const point = this.#marks.get('.');
    const comma = this.#marks.get(',');
    if (point && comma)
      throw fault(
        comma.line,
        `${quoted(comma.text)} has a comma, but ${quoted(point.text)} on line ${point.line} has a point: use one decimal mark, and no thousands marks`,
      );
    // Semicolons come from the countries where a point groups thousands.
    const doubtful = comma ?? (separator === ';' ? point : undefined);
    if (doubtful && !doubtful.isDecimal)
      throw fault(
        doubtful.line,
        `${quoted(doubtful.text)} is ambiguous: remove the mark if it groups thousands, or add a 0 at the end if it begins a fraction`,
      );
  }
}
