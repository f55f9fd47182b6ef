// How C's names and comments read in TypeScript.
import type { Enum } from './headers.js';

/** Types whose plain names the web platform, or a class of the package, has taken. */
const renamed: Partial<Record<string, string>> = {
  event: 'WorldEvent',
  response: 'BodyResponse',
  mover: 'MoverState',
};

export const camelCase = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** A name without its `carom_`, `carom2_` or `carom3_`. */
export const stem = (name: string): string => name.replace(/^carom[23]?_/i, '');

export const dimensionOf = (name: string): string | undefined => /^carom([23])_/.exec(name)?.[1];

export const typeName = (name: string): string =>
  renamed[stem(name)] ?? camelCase(`_${stem(name)}`);

/** What an enum's constant is as a string: the words that set it apart from the others. */
export function choiceName({ choices }: Enum, name: string): string {
  let prefix = name;
  while (!choices.every((choice) => choice.name.startsWith(`${prefix}_`)))
    prefix = prefix.slice(0, prefix.lastIndexOf('_'));
  return camelCase(name.slice(prefix.length + 1).replace(/^ERROR_/, ''));
}

/** A header's comment as a doc comment, less what it says of results that are null here. */
export function docComment(text: string): string {
  const doc = text
    .replace(/ (After a miss|If none is in range|All zeros if|With nothing,).*?\.(?= |$)/, '')
    .replace(/`CAROM_ERROR_(\w+)`/g, (_, name: string) => `\`'${camelCase(name)}'\``)
    .replace(/`CAROM_(\w+)`/g, '`$1`')
    .replace(/`([a-z0-9]+_\w+)`/g, (_, name: string) => `\`${camelCase(stem(name))}\``);
  return doc === '' ? '' : `/** ${doc} */\n`;
}
