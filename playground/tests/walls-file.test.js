import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const source = fileURLToPath(new URL('../src/arena/walls-file.ts', import.meta.url));
const reader = runnerImport(source);
const read = async (text) => (await reader).module.readWallsFile(new Blob([text]));

const expected = [
  { from: { x: 0, y: -1 }, to: { x: 1200.5, y: 2 }, flags: 0, category: 1 },
  { from: { x: 3, y: 4 }, to: { x: 5, y: 6 }, flags: 1, category: 6 },
];

const spellings = {
  'a clean file': 'x0,y0,x1,y1,one_way,category_bits\n0,-1,1200.5,2,0,1\n3,4,5,6,1,6\n',
  'a spreadsheet’s, with decimal commas':
    '\uFEFFWalls: x0, y0 and so on;;\r\n\r\nX0 (m);Y0 (m);X1 (m);Y1 (m);One way;Category bits;\r\n0;−1;1.200,5;2;;;\r\n;;;;;;\r\n3;4;5;6;1;6;\r\n',
  'quoted cells, other columns and another order':
    'note,"y1\n(m)",x1,y0,x0,category_bits,one-way\r"a, ""b""\nc",2,"1,200.5",-1,0,,\r,6,5, "4",3,6,1',
  'columns lined up with spaces, and comments':
    '# x0  y0  x1       y1  one_way  category_bits\n  0   -1  1.2005e3  2  0  1\n# a ledge\n  3   4   5  6  1  6\n',
  'tabs and grouping spaces':
    'x0\ty0\tx1\ty1\tone_way\tcategory_bits\n0\t-1\t1 200.5\t2\t\t\n3\t4\t5\t6\t1\t6',
};

for (const [name, text] of Object.entries(spellings))
  test(`reads ${name}`, async () => assert.deepEqual(await read(text), expected));

const header = 'x0,y0,x1,y1\n';
const faults = [
  ['', 'it is empty'],
  [header, 'it has no walls'],
  ['0,0,1,1\n', 'a header that names the columns x0, y0, x1, y1'],
  [Buffer.from(header, 'utf16le'), 'must be UTF-8'],
  ['Title\nx0,y0,x1\n', 'on line 2, the header lacks y1'],
  ['x0,y0,x1,y1,X 0\n', 'two columns are named x0'],
  ['x0,y0,x1,y1,one_wya\n', '“one_wya” looks like one_way'],
  ['x0,y0,x1,y1,category\n', '“category” looks like category_bits'],
  ['x0,y0,x1,y1,note\n0,0,1,1,"a\nb"\n\n0,,1,1\n', 'on line 5, y0 is empty'],
  [header + '0,0,1\n', 'the row has 3 cells, but the header has 4'],
  [header + '0,0,1,5,1\n', 'the row has 5 cells'],
  [header + '0,"0,1,1\n0,0,1,1\n', 'on line 2, a quotation mark'],
  [header + '#N/A,0,1,1\n', 'x0 is “#N/A”, which is not a number'],
  [header + '0x10,0,1,1\n', 'not a number'],
  [header + '1e16,0,1,1\n', 'within ±1e15'],
  [header + '"1,200",0,1,1\n', '“1,200” is ambiguous'],
  ['x0;y0;x1;y1\n1.200;0;1;1\n', '“1.200” is ambiguous'],
  ['x0;y0;x1;y1\n1.5;0;1;1\n1,5;0;1;1\n', 'on line 3, “1,5” has a comma, but “1.5” on line 2'],
  ['x0,y0,x1,y1,one_way\n0,0,1,1,2\n', 'must be 0 or 1'],
  ['x0,y0,x1,y1,category_bits\n0,0,1,1,-1\n', 'must be a whole number'],
  [header + '0,0,1,1\n'.repeat(10_001), 'more than 10,000 walls'],
  [header + '\n'.repeat(100_001), 'more than 100,000 lines'],
  ['x'.repeat(2_000_001), 'larger than 2 MB'],
];

for (const [text, cause] of faults)
  test(`refuses a file with “${cause}”`, () =>
    assert.rejects(read(text), ({ message }) => message.includes(cause)));
