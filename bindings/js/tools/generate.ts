// Writes src/generated/ from the C headers: the types, the layout of each struct, and the
// signature of each function that the module exports. Usage: generate.js CAROM.WASM
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type Enum, type Field, readHeaders, type Signature, type Struct } from './headers.js';
import { camelCase, choiceName, dimensionOf, docComment, stem, typeName } from './names.js';

/** What a caller may leave out of a struct that has no defaults. It is then zero. */
const optionalFields = new Set(['pose.rotation', 'shape.radius', 'shape.half', 'shape.hull']);

/** Fields that give the length of their struct's arrays. */
const lengthFields = new Set(['manifold.count', 'tile.corner_count']);

/** The module has one thread and one heap, and calls nothing back. */
const unusedStructs = new Set(['threads', 'allocator', 'draw_def', 'hull_def']);

const objects = new Set(['hull', 'level', 'region']);

const scalars: Partial<Record<string, { type: string; codec: string }>> = {
  bool: { type: 'boolean', codec: 'bool' },
  _Bool: { type: 'boolean', codec: 'bool' },
  float: { type: 'number', codec: 'float' },
  double: { type: 'number', codec: 'double' },
  int32_t: { type: 'number', codec: 'int32' },
  uint32_t: { type: 'number', codec: 'uint32' },
  size_t: { type: 'number', codec: 'uint32' },
  uint64_t: { type: 'number', codec: 'uint64' },
  carom_body: { type: 'Body', codec: 'body' },
};

const headers = readHeaders('module/lines.h', '../../include');
const module = new WebAssembly.Module(readFileSync(process.argv[2] ?? ''));
const exported = new Set(WebAssembly.Module.exports(module).map(({ name }) => name));
const structs = headers.structs.filter(({ name }) => !unusedStructs.has(stem(name)));
const functions = headers.functions.filter(({ name }) => exported.has(name));

const lines = <T>(items: T[], line: (item: T) => string): string => items.map(line).join('\n');
const twinName = (name: string): string => name.replace(/[23]/, (d) => (d === '2' ? '3' : '2'));
const structNamed = (name: string): Struct | undefined => structs.find((s) => s.name === name);
const isMirrored = (name: string): boolean => !!dimensionOf(name) && !!structNamed(twinName(name));
const objectIn = (type: string): string | undefined =>
  [...objects].find((object) => stem(type) === `${object} *`);
const isAddress = ({ type }: Field): boolean => type.endsWith('*') && !objectIn(type);
const hasField = (s: Struct, name: string): boolean => s.fields.some((f) => f.name === name);
const isLength = (s: Struct, f: Field): boolean => lengthFields.has(`${stem(s.name)}.${f.name}`);
const layoutName = (name: string): string => camelCase(stem(name)) + (dimensionOf(name) ?? '');
const defaultsOf = (s: Struct): string | undefined =>
  [`${s.name}_default`, `${s.name}_empty`].find((name) => exported.has(name));
const isOptional = (s: Struct, f: Field): boolean =>
  !!defaultsOf(s) || optionalFields.has(`${stem(s.name)}.${f.name}`);

const visibleFields = (s: Struct): Field[] =>
  s.fields.filter(
    (f) =>
      !['size', 'found'].includes(f.name) && !unusedStructs.has(stem(f.type)) && !isLength(s, f),
  );

/** What a value of a C type is in TypeScript. A struct that was not `found` is null. */
function valueType(type: string, dimension = dimensionOf(type) ?? ''): string {
  const object = objectIn(type);
  if (object) return `${typeName(object)}<${dimension}> | null`;
  if (type.endsWith('*')) return 'number';
  const struct = structNamed(type);
  const name = scalars[type]?.type ?? typeName(type) + (isMirrored(type) ? `<${dimension}>` : '');
  return struct && hasField(struct, 'found') ? `${name} | null` : name;
}

function declareEnum(e: Enum): string {
  const choices = e.choices.map(({ name, doc }) => ({ text: `'${choiceName(e, name)}'`, doc }));
  const notes = choices
    .filter(({ doc }) => doc)
    .map(({ text, doc }) => `\n * - \`${text}\`: ${doc}`);
  const union = choices.map(({ text }) => text).join(' | ');
  return `${docComment(e.doc + notes.join(''))}export type ${typeName(e.name)} = ${union};`;
}

function declareInterface(s: Struct, name: string, dimension?: string): string {
  const member = (f: Field): string =>
    `${docComment(f.doc)}${camelCase(f.name)}${isOptional(s, f) ? '?' : ''}: ` +
    `${valueType(f.type, dimension)}${f.length ? '[]' : ''};`;
  return `${docComment(s.doc)}export interface ${name} {\n${lines(visibleFields(s), member)}\n}`;
}

/** Twins become one type with the dimension as its parameter. */
function declareStruct(s: Struct): string {
  const name = typeName(s.name);
  const twin = isMirrored(s.name) ? structNamed(twinName(s.name)) : undefined;
  if (!twin) return declareInterface(s, name);
  if (dimensionOf(s.name) === '3') return '';
  const generic = `${name}<D extends 2 | 3>`;
  const shape = ({ fields }: Struct): string => lines(fields, (f) => f.name + stem(f.type));
  if (shape(s) === shape(twin)) return declareInterface(s, generic, 'D');
  return `${declareInterface(s, `${name}2`)}\n${declareInterface(twin, `${name}3`)}
export type ${generic} = D extends 2 ? ${name}2 : ${name}3;`;
}

function codecOf(s: Struct, f: Field): string {
  const object = objectIn(f.type);
  if (object) return `objectCodec<${valueType(f.type)}>('${object}', ${dimensionOf(f.type) ?? ''})`;
  if (isAddress(f)) return 'codecs.uint32';
  if (f.name === 'category' || f.name === 'mask') return 'codecs.bits';
  const scalar = scalars[f.type];
  const codec = scalar ? `codecs.${scalar.codec}` : layoutName(f.type);
  if (!f.length) return codec;
  const length = s.fields.find((other) => isLength(s, other));
  return `codecs.array(${codec}, ${f.length}${length ? `, ${length.offset - f.offset}` : ''})`;
}

function layOutEnum(e: Enum): string {
  const choices = e.choices.map(({ name, value }) => `${choiceName(e, name)}: ${value}`);
  return `export const ${layoutName(e.name)} = codecs.choice({ ${choices.join(', ')} });`;
}

function layOutStruct(s: Struct): string {
  const name = layoutName(s.name);
  const fields = visibleFields(s).map((f) => ({ ...f, key: camelCase(f.name) }));
  const describe = (f: (typeof fields)[number]): string =>
    `  ${f.key}: { offset: ${f.offset}, codec: ${codecOf(s, f)}, optional: ${isOptional(s, f)} },`;
  const read = (f: (typeof fields)[number]): string =>
    `  ${f.key}: ${name}Fields.${f.key}.codec.read(at + ${f.offset}),`;
  const defaults = defaultsOf(s);
  const found = s.fields.find((f) => f.name === 'found');
  const start = defaults ? `(at) => { c.${defaults}(at); }` : `codecs.zeros(${s.size})`;
  const type = `types.${valueType(s.name).replace(' | null', '')}`;
  const layout = `codecs.struct(${s.size}, ${name}Fields, ${start}, (at): Required<${type}> => ({
${lines(fields, read)}\n}))`;
  return `const ${name}Fields = {\n${lines(fields, describe)}\n};
export const ${name} = ${found ? `codecs.ifFound(${layout}, ${found.offset})` : layout};`;
}

/** A struct is passed by its address, and returned through a first parameter. */
function declareFunction(f: Signature, name: string): string {
  const asWasm = (type: string): string =>
    type === 'void' ? type : ['uint64_t', 'carom_body'].includes(type) ? 'bigint' : 'number';
  const parameters = f.parameters.map((p) => `${camelCase(p.name)}: ${asWasm(p.type)}`);
  return structNamed(f.result)
    ? `  ${name}: (${['result: number', ...parameters].join(', ')}) => void;`
    : `  ${name}: (${parameters.join(', ')}) => ${asWasm(f.result)};`;
}

function mirrors(f: Signature): boolean {
  const twin = functions.find(({ name }) => name === twinName(f.name));
  return dimensionOf(f.name) === '2' && twin?.parameters.length === f.parameters.length;
}

const importObjects = lines(
  [...objects],
  (o) => `import type { ${typeName(o)} } from '../${o}.js';`,
);
const twins = structs.filter((s) => isMirrored(s.name) && dimensionOf(s.name) === '2');

const types = `${importObjects}
/** Names a body in its world. Ids rise in the order in which bodies are added. */
export type Body = bigint;
${lines(headers.enums, declareEnum)}
${lines(structs, declareStruct)}`;

const tableOf = (dimension: string): string =>
  `export const layouts${dimension}: Layouts<${dimension}> = {
${lines(twins, (s) => `  ${camelCase(stem(s.name))}: ${camelCase(stem(s.name))}${dimension},`)}\n};`;

const layouts = `import * as codecs from '../codecs.js';
import { c } from '../module.js';
import { objectCodec } from '../addresses.js';
import type * as types from './types.js';
${importObjects}
${lines(headers.enums, layOutEnum)}
${lines(structs, layOutStruct)}
export interface Layouts<D extends 2 | 3> {
${lines(twins, (s) => {
  const type = `types.${typeName(s.name)}<D>`;
  const value = valueType(s.name, 'D').replace(/^\S+/, defaultsOf(s) ? `Required<${type}>` : type);
  return `  ${camelCase(stem(s.name))}: codecs.Layout<${value}, keyof ${type}${hasField(s, 'found') ? " | 'found'" : ''}>;`;
})}
}
${tableOf('2')}\n${tableOf('3')}`;

const signatures = `export interface Functions {
${lines(functions, (f) => declareFunction(f, f.name))}\n}
export interface MirroredFunctions {
${lines(functions.filter(mirrors), (f) => declareFunction(f, stem(f.name)))}\n}`;

/** The types that one dimension's entry point offers. A struct that holds addresses is hidden. */
function aliases(dimension: string): string {
  const offered = [...headers.enums, ...structs.filter((s) => !s.fields.some(isAddress))];
  return `import type * as types from './types.js';\nexport type { Body } from './types.js';
${lines(
  offered.filter(({ name }) => (dimensionOf(name) ?? dimension) === dimension),
  ({ name, doc }) =>
    `${docComment(doc)}export type ${typeName(name)} = types.${valueType(name).replace(' | null', '')};`,
)}`;
}

const constants = lines(
  [...headers.constants],
  ([name, value]) => `export const ${stem(name)} = ${value}${name === 'CAROM_NO_BODY' ? 'n' : ''};`,
);

const files = {
  types,
  layouts,
  signatures,
  constants,
  types2d: aliases('2'),
  types3d: aliases('3'),
};
mkdirSync('src/generated', { recursive: true });
for (const [name, text] of Object.entries(files))
  writeFileSync(`src/generated/${name}.ts`, `// Written by tools/generate.ts.\n${text}\n`);
