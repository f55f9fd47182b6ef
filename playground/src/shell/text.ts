const numbers = new Intl.NumberFormat('en');

/** 200000 as "200,000". */
export function grouped(value: number): string {
  return numbers.format(value);
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A user's words, cut to a length that fits in a message. */
export function quoted(text: string): string {
  return `“${text.length > 60 ? text.slice(0, 60) + '…' : text}”`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
