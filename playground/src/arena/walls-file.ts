// The table of walls that docs/formats.md describes. Papa Parse splits the cells.
import { SURFACE_ONE_WAY } from 'carom/2d';
import Papa from 'papaparse';
import type { Wall } from '../plane/walls.ts';
import { counted, grouped, quoted } from '../shell/text.ts';
import { fault, NumberReader } from './table-numbers.ts';

// Few enough to read, build and draw without holding up the page.
const mostWalls = 10_000;
const mostLines = 100_000;
const mostBytes = 2_000_000;
const lastHeaderRow = 1000;

const needed = ['x0', 'y0', 'x1', 'y1'] as const;
const optional = ['one_way', 'category_bits'] as const;
type Column = (typeof needed)[number] | (typeof optional)[number];

// The usual ones come first, or a title that mentions the columns could pass for the header.
const separators = [',', ';', '\t', '|', ':', '~', '^', ' '];

interface Row {
  line: number;
  cells: string[];
  isMisquoted: boolean;
}

/** Calls `visit` with each row that is not blank, until it returns false. */
function splitRows(text: string, separator: string, visit: (row: Row) => boolean): void {
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step({ data, errors }, parser) {
      const cells = data
        .map((cell) => cell.trim())
        .filter((cell) => cell !== '' || separator !== ' ');
      if (cells.some(Boolean) && !visit({ line, cells, isMisquoted: errors.length > 0 }))
        parser.abort();
      line += data.join('').split('\n').length;
      if (line > mostLines) throw new Error(`it has more than ${grouped(mostLines)} lines`);
    },
  });
}

/** "One way (0/1)" and "one_way" are both "oneway". */
function plain(name: string): string {
  return name.replace(/[([].*|[\s_.#'"*:-]/gs, '').toLowerCase();
}

function missingFrom({ cells }: Row): Column[] {
  const names = cells.map(plain);
  return needed.filter((column) => !names.includes(column));
}

/** The first row that names every needed column, when split at one of the separators. */
function findHeader(text: string): { header: Row; separator: string } {
  const top = text.slice(0, 1 << 16);
  let best = { header: { line: 0, cells: [] as string[], isMisquoted: false }, separator: '' };
  for (const separator of separators)
    splitRows(top, separator, (header) => {
      if (missingFrom(header).length < missingFrom(best.header).length)
        best = { header, separator };
      return missingFrom(best.header).length > 0 && header.line < lastHeaderRow;
    });
  const missing = missingFrom(best.header);
  if (missing.length === needed.length)
    throw new Error(
      `it must be UTF-8 text with a header that names the columns ${needed.join(', ')}`,
    );
  if (missing.length > 0) throw fault(best.header.line, `the header lacks ${missing.join(', ')}`);
  return best;
}

/** Whether a name is another cut short, lengthened, or with a letter or two astray. */
function isSlipFor(name: string, wanted: string): boolean {
  let head = 0;
  while (head < name.length && name[head] === wanted[head]) head++;
  let tail = 0;
  while (
    head + tail < Math.min(name.length, wanted.length) &&
    name.at(-1 - tail) === wanted.at(-1 - tail)
  )
    tail++;
  const isShortened = head === name.length && head >= 3;
  return (
    isShortened ||
    head + tail === wanted.length ||
    head + tail + 2 >= Math.max(name.length, wanted.length)
  );
}

function placeColumns(
  { line, cells }: Row,
  separator: string,
): { places: Map<Column, number>; width: number } {
  const header = cells.filter((cell) => cell !== '#' || separator !== ' ');
  const names = header.map(plain);
  const places = new Map<Column, number>();
  for (const column of [...needed, ...optional]) {
    const place = names.indexOf(plain(column));
    if (place !== names.lastIndexOf(plain(column)))
      throw fault(line, `two columns are named ${column}`);
    if (place >= 0) places.set(column, place);
    // A mistyped optional column would quietly take its default.
    const slip = header.find((name) => place < 0 && isSlipFor(plain(name), plain(column)));
    if (slip)
      throw fault(
        line,
        `the column ${quoted(slip)} looks like ${column}: name it so, or less alike if it is something else`,
      );
  }
  return { places, width: header.length };
}

function wallOf({ line, cells }: Row, places: Map<Column, number>, numbers: NumberReader): Wall {
  const read = (column: Column, fallback?: number): number => {
    const text = cells[places.get(column) ?? -1];
    if (text) return numbers.read(text, column, line);
    if (fallback === undefined) throw fault(line, `${column} is empty`);
    return fallback;
  };
  const from = { x: read('x0'), y: read('y0') };
  const to = { x: read('x1'), y: read('y1') };
  const oneWay = read('one_way', 0);
  const category = read('category_bits', 1);
  if (oneWay !== 0 && oneWay !== 1) throw fault(line, `one_way is ${oneWay}, but must be 0 or 1`);
  if (!Number.isInteger(category) || category < 0 || category >= 2 ** 24)
    throw fault(line, `category_bits must be a whole number below ${grouped(2 ** 24)}`);
  return { from, to, flags: oneWay ? SURFACE_ONE_WAY : 0, category };
}

function parseWalls(text: string): Wall[] {
  if (text.trim() === '') throw new Error('it is empty');
  const { header, separator } = findHeader(text);
  const { places, width } = placeColumns(header, separator);
  const leastWidth = separator === ' ' ? width : 1 + Math.max(...places.values());
  const numbers = new NumberReader();
  const walls: Wall[] = [];
  splitRows(text, separator, (row) => {
    const { line, cells } = row;
    if (line <= header.line) return true;
    if (row.isMisquoted) throw fault(line, 'a quotation mark is not closed, or is out of place');
    // The space after the # keeps a spreadsheet's "#N/A" from passing for a comment.
    if (/^(# |```)/.test(cells.join(' '))) return true;
    if (cells.length < leastWidth || cells.slice(width).some(Boolean))
      throw fault(
        line,
        `the row has ${counted(cells.length, 'cell')}, but the header has ${width}`,
      );
    if (walls.length === mostWalls) throw new Error(`it has more than ${grouped(mostWalls)} walls`);
    walls.push(wallOf(row, places, numbers));
    return true;
  });
  numbers.checkMarks(separator);
  if (walls.length === 0) throw new Error('it has no walls');
  return walls;
}

/** An error's message completes "Could not load the file: …". */
export async function readWallsFile(file: Blob): Promise<Wall[]> {
  if (file.size > mostBytes) throw new Error(`it is larger than ${mostBytes / 1e6} MB`);
  return parseWalls((await file.text()).replace(/\r\n?/g, '\n'));
}
