// Asks clang what the public headers declare, and how it lays them out for WebAssembly.
import { execFileSync } from 'node:child_process';

export interface Named {
  name: string;
  doc: string;
}

export interface Field extends Named {
  /** As C spells it; an element's, for an array. */
  type: string;
  length: number | undefined;
  offset: number;
}

export interface Struct extends Named {
  size: number;
  fields: Field[];
}

export interface Enum extends Named {
  choices: (Named & { value: number })[];
}

export interface Signature {
  name: string;
  result: string;
  parameters: { name: string; type: string }[];
}

export interface Headers {
  structs: Struct[];
  enums: Enum[];
  functions: Signature[];
  constants: Map<string, number>;
}

/** A node of clang's syntax tree. */
interface Syntax {
  id: string;
  kind: string;
  name?: string;
  text?: string;
  value?: string;
  type?: { qualType: string };
  ownedTagDecl?: { id: string };
  inner?: Syntax[];
}

type Compile = (source: string, ...options: string[]) => string;

const nameOf = (node: Syntax): string => node.name ?? '';
const typeOf = (node: Syntax): string => (node.type?.qualType ?? '').replace(/^const /, '');

function children(node: Syntax, kind: string): Syntax[] {
  return (node.inner ?? []).filter((child) => child.kind === kind);
}

function named(node: Syntax): Named {
  const text = (part: Syntax): string => part.text ?? (part.inner ?? []).map(text).join('');
  return { name: nameOf(node), doc: children(node, 'FullComment').map(text).join('').trim() };
}

function parse(compile: Compile, source: string): Syntax {
  return JSON.parse(compile(source, '-fsyntax-only', '-Xclang', '-ast-dump=json')) as Syntax;
}

/** Has clang work out integer constant expressions, as the values of an enum. */
function evaluate(compile: Compile, expressions: string[]): (expression: string) => number {
  const source = `enum : long long {${expressions.map((e, k) => `v${k} = ${e}`).join(',')}};`;
  const valueIn = (node?: Syntax): string | undefined =>
    node && (node.value ?? valueIn(node.inner?.[0]));
  const values = children(parse(compile, source), 'EnumDecl').at(-1)?.inner ?? [];
  return (expression) => {
    const value = valueIn(values[expressions.indexOf(expression)]);
    if (value === undefined) throw new Error(`clang gave no value for ${expression}`);
    return Number(value);
  };
}

/** The types that are declared as `typedef struct {...} carom_x`, or the same with `enum`. */
function definitions(unit: Syntax, kind: string, memberKind: string): [Named, Syntax[]][] {
  const bodies = new Map(children(unit, kind).map((body) => [body.id, children(body, memberKind)]));
  return children(unit, 'TypedefDecl').flatMap((type): [Named, Syntax[]][] => {
    const members = bodies.get(type.inner?.[0]?.ownedTagDecl?.id ?? '');
    return nameOf(type).startsWith('carom') && members?.length ? [[named(type), members]] : [];
  });
}

function signature(node: Syntax): Signature {
  return {
    name: nameOf(node),
    result: typeOf(node).replace(/ ?\(.*/, ''),
    parameters: children(node, 'ParmVarDecl').map((p) => ({ name: nameOf(p), type: typeOf(p) })),
  };
}

export function readHeaders(header: string, includeFolder: string): Headers {
  const compile: Compile = (source, ...options) =>
    execFileSync(
      'clang',
      ['--target=wasm32-wasi', '-I', includeFolder, '-include', header, ...options, '-xc', '-'],
      { input: source, encoding: 'utf8', maxBuffer: Infinity },
    );
  const unit = parse(compile, '');
  const structs = definitions(unit, 'RecordDecl', 'FieldDecl');
  const enums = definitions(unit, 'EnumDecl', 'EnumConstantDecl');
  const macros = [...compile('', '-E', '-dM').matchAll(/^#define (CAROM_\w+) ([\d(U].*)$/gm)].map(
    ([, name = '', text = '']) => ({ name, text, isFloat: text.endsWith('f') }),
  );

  const offset = (type: Named, field: Syntax): string => `offsetof(${type.name}, ${nameOf(field)})`;
  const valueOf = evaluate(compile, [
    ...structs.map(([type]) => `sizeof(${type.name})`),
    ...structs.flatMap(([type, fields]) => fields.map((field) => offset(type, field))),
    ...enums.flatMap(([, choices]) => choices.map(nameOf)),
    ...macros.filter((macro) => !macro.isFloat).map((macro) => macro.name),
  ]);

  return {
    structs: structs.map(([type, fields]) => ({
      ...type,
      size: valueOf(`sizeof(${type.name})`),
      fields: fields.map((field) => {
        const array = /^(\w+) ?\[(\d+)\]$/.exec(typeOf(field));
        return {
          ...named(field),
          type: array?.[1] ?? typeOf(field),
          length: array ? Number(array[2]) : undefined,
          offset: valueOf(offset(type, field)),
        };
      }),
    })),
    enums: enums.map(([type, choices]) => ({
      ...type,
      choices: choices.map((choice) => ({ ...named(choice), value: valueOf(nameOf(choice)) })),
    })),
    functions: children(unit, 'FunctionDecl').map(signature),
    constants: new Map(
      macros.map(({ name, text, isFloat }) => [name, isFloat ? parseFloat(text) : valueOf(name)]),
    ),
  };
}
