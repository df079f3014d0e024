import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sheet } from '../../src/engine/connectors/excel/sheet';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { proposeFile } from '../../src/engine/wizards/file/propose-file';
import { portside } from '../support/cli';
import { load } from '../support/load';
import { scratch } from '../support/scratch';
import { DATE, HOURS, MONEY, OWN_DATE, styled, TIME, workbook, ZIP } from '../support/workbook';

const read = (columns, bytes, format = {}, more = {}) =>
  load({
    sources: { S: { columns, format, settings: { file: 'book.xlsx' }, overrides: more.overrides } },
    targets: { T: { columns } },
    links: ['SQ_S -> T'],
    files: { 'SrcFiles/book.xlsx': bytes },
    fails: more.fails,
  });

const propose = (sheets, reading) =>
  proposeFile(join(scratch({ 'book.xlsx': workbook(sheets) }), 'book.xlsx'), reading);

test('a sheet is chosen by name, and its columns by the header under its title', async () => {
  const rows = [['Sales'], null, ['Note', 'Name', 'Id'], [null, 'a', 1], null, ['x', null, 2], [null, 'c', 'three']];
  const bytes = workbook({
    Hidden: [
      ['Id', 'Name'],
      [8, 'hidden'],
    ],
    First: [
      ['Id', 'Name'],
      [9, 'first'],
    ],
    Sales: rows,
  });
  const run = await read('ID integer; NAME string(9)', bytes, { sheet: 'sales', header: true });

  expect(run.table()).toEqual([
    [1, 'a'],
    [2, null],
  ]);
  expect(run.rejects).toMatchObject([{ source: 'book.xlsx line 7', code: 'not-a-number' }]);
  expect((await read('ID integer; NAME string(9)', bytes, { skipRows: 1 })).table()).toEqual([[9, 'first']]);
});

test('numbers are as they are stored, whatever the format and the separators', async () => {
  const rows = [
    [styled(MONEY, '1.1000000000000001'), 0.1 + 0.2, 0.1 + 0.2, 9007199254740993n, styled(0, '1E-7')],
    ['2,5', ['t="b"', '<v>1</v>'], ['', '<f>1+1</f><v>2</v>'], null, ['t="b"', '<v>0</v>']],
  ];
  const columns = 'A decimal(9,2); B decimal(9,2); C double; D bigint; E string(20)';
  const run = await read(columns, workbook({ S: rows }), {}, { overrides: { decimalSeparator: 'comma' } });

  expect(run.query('select A, B, C, cast(D as text), E from T')).toEqual([
    [1.1, 0.3, 0.30000000000000004, '9007199254740993', '0.0000001'],
    [2.5, 1, 2, null, 'FALSE'],
  ]);
});

test('dates are read under both date systems, and typed ones by the format', async () => {
  const rows = [
    [styled(DATE, 45351.75), styled(OWN_DATE, 45351)],
    [styled(OWN_DATE, '45292.999999988424'), styled(TIME, 0.5)],
    [styled(DATE, 59), styled(DATE, 61)],
    ['12/31/2023 01:02:03', null],
    [styled(DATE, 60), null],
  ];
  const run = await read('D date/time; S string(30)', workbook({ S: rows }));
  const mac = await read('D date/time', workbook({ S: [[styled(DATE, 1)]] }, { properties: 'date1904="1"' }));

  expect(run.table()).toEqual([
    ['2024-02-29 18:00:00', '2024-02-29 00:00:00'],
    ['2024-01-01 23:59:59.999', '12:00:00'],
    ['1900-02-28 00:00:00', '1900-03-01 00:00:00'],
    ['2023-12-31 01:02:03', null],
  ]);
  expect(run.rejects).toMatchObject([{ source: 'book.xlsx line 5' }]);
  expect(mac.table()).toEqual([['1904-01-02 00:00:00']]);
});

test('shared and rich text is whole, and a row with no value or too many is rejected', async () => {
  const strings = [
    '<r><t>東</t></r><r><t xml:space="preserve">京 😀</t></r><rPh><t>トウ</t></rPh>',
    '<t>a_x000D_\nb &amp; _x005F_x0041_</t>',
  ];
  const shared = (index) => ['t="s"', `<v>${index}</v>`];
  const rows = [
    [1, shared(0)],
    [2, shared(1)],
    [3, ['t="e"', '<v>#N/A</v>']],
    [4, ['t="str"', '<f>""</f><v></v>']],
    [5, ['', '<f>A1</f>']],
    [6, 'a', 'stray'],
    [7],
  ];
  const run = await read('ID integer; V string(30)', workbook({ S: rows }, { strings }));

  expect(run.table().map(([, value]) => value)).toEqual(['東京 😀', 'a\r\nb & _x0041_', '#N/A', null, null]);
  expect(run.rejects.map(({ code }) => code)).toEqual(['no-value', 'field-count']);
});

test('text keeps the zeros and the hours that a format shows, and no noise', async () => {
  const rows = [[styled(ZIP, 501), styled(ZIP, 501), styled(HOURS, 1.5625), 0.1 + 0.2]];
  const run = await read('ZIP string(9); N integer; WORKED string(9); SUM string(30)', workbook({ S: rows }));

  expect(run.table()).toEqual([['00501', 501, '37:30:00', '0.3']]);
});

test('a cell that is merged down a column is in each of its rows, and in its first column alone', async () => {
  const rows = [['Id', 'Where'], [null, 'Dept', 'Room'], [1, 'Sales'], [2], null, [3, null, 'c'], [4]];
  const bytes = workbook({ S: rows }, { merged: ['A1:A2', 'B1:C1', 'B3:C5'] });

  expect((await read('ID integer; DEPT string(9); ROOM string(9)', bytes, { header: true })).table()).toEqual([
    [1, 'Sales', null],
    [2, 'Sales', null],
    [3, null, 'c'],
    [4, null, null],
  ]);
});

test("a formula's 0 is no value in a workbook that is yet to be calculated", async () => {
  const rows = [[['', '<f>1+1</f><v>0</v>']], [['', '<f>1+1</f><v>2</v>']], [0]];
  const run = await read('N integer', workbook({ S: rows }, { calculation: 'fullCalcOnLoad="1"' }));

  expect(run.table()).toEqual([[2], [0]]);
  expect(run.rejects).toMatchObject([{ code: 'no-value' }]);
  expect((await read('N integer', workbook({ S: rows }))).table()).toEqual([[0], [2], [0]]);
});

test('the wizard names the sheets that it leaves, and doubts only numbers that are typed as text', () => {
  const rates = (rate) => [
    ['Id', 'Rate'],
    [1, rate],
  ];

  expect(propose({ Jan: rates(1.234), Hidden: [], Feb: [] })).toMatchObject({
    doubts: [],
    notes: [expect.stringMatching(/^book.xlsx: the sheet "Jan" is read.* To read "Feb", choose that sheet/)],
    sheets: ['Jan', 'Feb'],
    source: { format: { sheet: '' } },
  });
  expect(propose({ S: rates('1.200,5') }).source).toMatchObject({ decimalSeparator: 'comma' });
  expect(propose({ S: rates('1.234') }).doubts).toHaveLength(1);
  expect(
    propose({
      S: [
        ['Id', 2024],
        ['a', 1],
      ],
    }).doubts[0].message,
  ).toMatch(/line 1: "Id.+2024" may not be the header/);
  expect(() => propose({ Cover: [], Data: rates(1) }, { sheet: 'cover' })).toThrow(/"Cover" has no rows/);
  expect(() => propose({ S: rates(['', '<f>A2</f>']) })).toThrow(/line 2: no row can be read. A formula/);
});

test('the wizard passes over an empty sheet, and asks when the first may be only notes', () => {
  const Data = [
    ['Id', 'Name', 'Dept'],
    [1, 'Ann', 'Ops'],
  ];
  const About = [
    ['Report', 'Staff'],
    ['Rows', 1],
  ];
  const asked = propose({ Empty: [], About, Data });

  expect(propose({ Empty: [], Data })).toMatchObject({ doubts: [], source: { format: { sheet: 'Data' } } });
  expect(asked.doubts).toMatchObject([
    {
      message: 'book.xlsx: the sheet "About" comes first, and may be only notes, for "Data" has more columns.',
      choices: [{ reading: { sheet: 'Data' } }, { reading: { sheet: 'About' } }],
    },
  ]);
  expect(asked.rows).toMatchObject([{ cells: ['1', 'Ann', 'Ops'] }]);
  expect(propose({ About, Data }, { sheet: 'About' })).toMatchObject({ doubts: [], rows: [{ cells: ['Rows', '1'] }] });
});

test('a run whose first sheet does not fit names the others', async () => {
  const bytes = workbook({ Notes: [['Exported today']], Data: [['Id'], [1]] });

  expect((await read('ID integer', bytes, { header: true }, { fails: true })).error.message).toMatch(
    /The first sheet, "Notes", was read. To read "Data", set the sheet in the format of S.$/,
  );
});

test('a count of days that has lost its format is a date in a date column, and no other number is', async () => {
  const rows = [[45351], [45351.75], [2024], [20240229], ['45351'], [10224], [99999]];
  const run = await read('D date/time', workbook({ S: rows }));
  const mac = await read('D date/time', workbook({ S: [[43889]] }, { properties: 'date1904="1"' }));
  const digits = await read([['D date/time', { dateFormat: 'YYDDD' }]], workbook({ S: [[24060]] }));
  const S = [
    ['Id', 'Hired'],
    [1, 45351],
    [2, 45352],
  ];

  expect(run.table()).toEqual([['2024-02-29 00:00:00'], ['2024-02-29 18:00:00']]);
  expect(run.rejects).toHaveLength(5);
  expect([mac.table(), digits.table()]).toEqual([[['2024-02-29 00:00:00']], [['2024-02-29 00:00:00']]]);
  expect(propose({ S }).notes).toEqual([expect.stringMatching(/line 2, Hired: "45351" .* count of days/)]);
  expect(propose({ S }, { types: { Hired: 'date' } })).toMatchObject({
    doubts: [],
    rows: [{ cells: ['1', '2024-02-29 00:00:00'] }, {}],
    source: { columns: [{}, { type: 'datetime' }] },
  });
});

test('a long sheet is read in batches, to its last row', async () => {
  const run = await read(
    'ID integer; V string(9)',
    workbook({ S: Array.from({ length: 20_000 }, (_, id) => [id, `é${id}`]) }),
  );

  expect(run.query("select count(*) from T where V = 'é' || ID")).toEqual([[20_000]]);
});

function rowsOf(rows, options) {
  const sheet = new Sheet(join(scratch({ 'book.xlsx': workbook({ S: rows }, options) }), 'book.xlsx'), '');
  try {
    return [...sheet.rows()];
  } finally {
    sheet.close();
  }
}

test('a sheet gives the same rows with a prefix on each tag, whether or not it numbers and indents them', () => {
  const cell = fc.constantFrom(
    ...[null, 7, -0.25, 'é😀', ' ', 'a &amp; b', 'a\r\nb', 'a > b', '_x000D_', styled(DATE, 45351), ['s="1"', '']],
    ['t="s"', '<v>0</v>'],
    ['t="b" s="0"', '<v>1</v>'],
    ['t="str"', '<f>A1&amp;""</f><v></v>'],
    ['s="5" t="n"', '<f t="shared" si="0"/><v>2</v>'],
    ['s="0"', '<f>A1</f>'],
    ['t="inlineStr"', '<is><t xml:space="preserve"> a </t></is>'],
  );
  const rows = fc.sample(fc.option(fc.array(cell, { maxLength: 4 })), { seed: 1, numRuns: 3000 });
  const unnumbered = (xml) => xml.replace(/ r="\w+"/g, '');
  const spaced = (xml) => xml.replace(/<(row|c) r="\w+"/g, '\n $&').replace(/<row r="\d+"/g, '$& x14ac:dyDescent="1"');

  for (const spell of [(xml) => xml, unnumbered, spaced]) {
    const read = (respell) => rowsOf(rows, { strings: ['<t>s</t>'], respell: (xml) => respell(spell(xml)) });
    const parsed = read((xml) => xml.replace(/<(\/?)(?=\w)/g, '<$1x:'));
    expect(parsed.length).toBeGreaterThan(1500);
    expect(read((xml) => xml)).toEqual(parsed);
  }
});

test.each([
  ['<!--', '-->', 'a'],
  ['<?note ', '?>', 'a'],
  ['<![CDATA[', ']]>', 'a</row><row><c><v>9</v></c></row>'],
])('what looks like a row after %s is none', (open, close, text) => {
  const rows = rowsOf([[1], [`a${open}</row><row><c><v>9</v></c></row>${close}`], [3]]);

  expect(rows.map(({ cells }) => cells)).toEqual([['1'], [text], ['3']]);
});

test('a missing sheet, and a file that is no workbook or is cut short, give a clear message', async () => {
  const bytes = workbook({ Orders: [[1]] });
  const failure = async (given, format) => (await read('ID integer', given, format, { fails: true })).error.message;

  expect(await failure(bytes, { sheet: 'Sales' })).toMatch(
    /^book.xlsx: the workbook has no sheet .Sales.\. It has .Orders.\.$/,
  );
  for (const given of ['1,2\n', '', bytes.subarray(0, 500)])
    expect(await failure(given)).toMatch(
      /^book.xlsx: the workbook cannot be read: it is not an .xlsx file, or is cut short\./,
    );
});

test('a load is made for a sheet, and run', () => {
  const rows = [
    ['Id', 'Price', 'Sold'],
    [1, 2.5, styled(DATE, 45351)],
    [2, 10, styled(DATE, 45352.5)],
  ];
  const root = scratch({ 'SrcFiles/book.xlsx': workbook({ Notes: [['Nothing']], Sales: rows }) });
  const steps = [
    ['new', 'load', join(root, 'SrcFiles/book.xlsx'), '--table', 'T', '--sheet', 'Sales'],
    ['run', 'wf_T'],
  ];
  expect(portside([...steps[0].slice(0, -2), '-w', root]).stderr).toMatch(/--sheet "Sales" +Sales, with 3 columns/);
  for (const args of steps) expect(portside([...args, '-w', root])).toMatchObject({ status: 0 });

  const database = openSqlite(join(root, 'Data/warehouse.db'));
  expect(database.prepare('select * from T').raw().all()).toEqual([
    [1, 2.5, '2024-02-29 00:00:00'],
    [2, 10, '2024-03-01 12:00:00'],
  ]);
  database.close();
});
