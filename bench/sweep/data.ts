import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';

export const COLUMNS =
  'ID integer; K integer; CODE string(12); NAME string(40); CITY string(20); AMOUNT decimal(12,2); DAY string(10)';
export const WIDE = Array.from({ length: 200 }, (_, index) => `C${index} ${index % 2 ? 'string(20)' : 'integer'}`);
export const DIMENSION = 'DK integer; DCODE string(12); LOW integer; HIGH integer; LABEL string(20)';

const CITIES = ['Lisbon', 'Tallinn', 'Accra', 'Osaka', 'Quito', 'Perth', 'Tunis'];
const ABROAD = ['São Tomé', 'Zürich', 'Besançon', 'Málaga', 'Århus', 'Liège', 'Córdoba'];
const WIDTHS = [10, 10, 12, 40, 20, 14, 10];
const PART_ROWS = 2000;
const two = (number) => `${number}`.padStart(2, '0');

/** Row `id` of `rows`. It is the same in every file, and its key is one of a tenth as many. */
function rowOf(id, rows, seed, cities = CITIES) {
  const mixed = Math.imul(Math.imul(id ^ seed, 0x9e3779b1) ^ (id >>> 7), 0x85ebca6b) >>> 0;
  const key = mixed % Math.ceil(rows / 10);
  const day = `${two((mixed % 12) + 1)}/${two((mixed % 28) + 1)}/${1990 + (mixed % 35)}`;
  const name = `${mixed.toString(36)} of ${cities[id % 7]}`;
  return [id, key, `C-${key.toString(36)}`, name, cities[mixed % 7], ((mixed % 999_999) / 100).toFixed(2), day];
}

const dimensionRow = (key) => [key, `C-${key.toString(36)}`, key * 10, key * 10 + 9, `Label ${key}`];

function writeLines(path, count, line, encoding = 'utf8') {
  writeFileSync(path, '');
  for (let start = 0; start < count; start += 10_000) {
    const lines = Array.from({ length: Math.min(10_000, count - start) }, (_, index) => line(start + index));
    appendFileSync(path, lines.join(''), encoding);
  }
}

function fillTable(database, table, types, count, row) {
  database.exec(`CREATE TABLE ${table} (${types})`);
  const insert = database.prepare(`INSERT INTO ${table} VALUES (${row(0).map(() => '?')})`);
  database.transaction(() => {
    for (let id = 0; id < count; id++) insert.run(row(id));
  })();
}

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const related = (kind, target) =>
  `<Relationships><Relationship Id="r1" Type="${RELATION}/${kind}" Target="${target}"/></Relationships>`;

function writeWorkbook(path, count, row) {
  const cell = (value) =>
    typeof value === 'number' ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const lines = Array.from({ length: count }, (_, id) => Buffer.from(`<row>${row(id).map(cell).join('')}</row>`));
  const parts = {
    '_rels/.rels': Buffer.from(related('officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': Buffer.from('<workbook><sheets><sheet name="Rows" r:id="r1"/></sheets></workbook>'),
    'xl/_rels/workbook.xml.rels': Buffer.from(related('worksheet', 'sheet.xml')),
    'xl/sheet.xml': Buffer.concat([
      Buffer.from('<worksheet><sheetData>'),
      ...lines,
      Buffer.from('</sheetData></worksheet>'),
    ]),
  };
  writeFileSync(path, zipSync(parts, { level: 1 }));
}

export const SERVER_TYPES =
  'ID integer primary key, K integer, CODE varchar(12), NAME varchar(40), CITY varchar(20), AMOUNT decimal(12,2), DAY varchar(10)';
const TYPES = 'ID integer primary key, K integer, CODE text, NAME text, CITY text, AMOUNT real, DAY text';

/** Each makes one input, of the size that `rows` plain rows have. */
export function inputs(folder, rows, seed) {
  const file = (name, count, line, encoding) => () => writeLines(join(folder, name), count, line, encoding);
  const row = (id, cities) => rowOf(id, rows, seed, cities);
  const database = (name, fill) => () => {
    const opened = openSqlite(join(folder, name));
    fill(opened);
    opened.close();
  };
  const withTable = (name, count, sql = '') =>
    database(name, (opened) => {
      fillTable(opened, 'T', TYPES, count, row);
      opened.exec(sql);
    });
  const wide = (id) => WIDE.map((_, column) => (column % 2 ? row(id + column)[2] : id + column));
  const keys = Math.ceil(rows / 10);
  const dimension = 'DK integer primary key, DCODE text, LOW integer, HIGH integer, LABEL text';
  return {
    'plain.csv': file('plain.csv', rows, (id) => `${row(id)}\n`),
    'parts.list'() {
      const names = Array.from({ length: Math.ceil(rows / PART_ROWS) }, (_, part) => `part${part}.csv`);
      for (const [part, name] of names.entries())
        file(name, Math.min(PART_ROWS, rows - part * PART_ROWS), (id) => `${row(part * PART_ROWS + id)}\n`)();
      writeFileSync(join(folder, 'parts.list'), names.join('\n'));
    },
    'crlf.csv': file('crlf.csv', rows, (id) => `${row(id)}\r\n`),
    'quoted.csv': file('quoted.csv', rows, (id) => `"${row(id).join('","')}"\n`),
    'breaks.csv': file('breaks.csv', rows, (id) => `${row(id).with(3, '"two\nlines, ""said"" he"')}\n`),
    'utf8.csv': file('utf8.csv', rows, (id) => `${row(id, ABROAD)}\n`),
    'latin.csv': file('latin.csv', rows, (id) => `${row(id, ABROAD)}\n`, 'latin1'),
    'utf16.csv': file('utf16.csv', rows, (id) => `${row(id, ABROAD)}\n`, 'utf16le'),
    // Each city is the two characters of Tokyo, in Shift JIS.
    'japan.csv': file('japan.csv', rows, (id) => `${row(id, Array(7).fill('\x93\x8c\x8b\x9e'))}\n`, 'latin1'),
    'long.csv': file('long.csv', rows, (id) => `${row(id).join('|~')}\n`),
    'german.csv': file(
      'german.csv',
      rows,
      (id) =>
        `${row(id)
          .join(';')
          .replace(/(\d)?(\d{3})\./, (_, high, low) => `${high ? `${high}.` : ''}${low},`)
          .replace(/\.(?=\d\d;)/, ',')}\n`,
    ),
    'spaced.csv': file(
      'spaced.csv',
      rows,
      (id) =>
        `${row(id)
          .join(', ')
          .replace(/ (?=\S+$)/, '')}\n`,
    ),
    'fixed.txt': file(
      'fixed.txt',
      rows,
      (id) =>
        `${row(id)
          .map((cell, at) => `${cell}`.padEnd(WIDTHS[at]))
          .join('')}\n`,
    ),
    'wide.csv': file('wide.csv', Math.ceil(rows / 22), (id) => `${wide(id)}\n`),
    'book.xlsx': () => writeWorkbook(join(folder, 'book.xlsx'), rows, row),
    'dimension.csv': file('dimension.csv', keys, (key) => `${dimensionRow(key)}\n`),
    'empty.db': withTable('empty.db', 0),
    'full.db': withTable('full.db', rows),
    'most.db': withTable('most.db', Math.floor(rows * 0.7)),
    'indexed.db': withTable('indexed.db', 0, 'CREATE INDEX BY_CODE ON T (CODE)'),
    'named.db': withTable('named.db', rows, 'CREATE INDEX BY_NAME ON T (NAME)'),
    'audited.db': withTable(
      'audited.db',
      0,
      'CREATE TABLE SEEN (ID); CREATE TRIGGER NOTED AFTER INSERT ON T BEGIN INSERT INTO SEEN VALUES (NEW.ID); END',
    ),
    'child.db': database('child.db', (opened) => {
      fillTable(opened, 'D', dimension, keys, dimensionRow);
      fillTable(opened, 'T', `${TYPES}, FOREIGN KEY (K) REFERENCES D`, 0, row);
    }),
    'dimension.db': database('dimension.db', (opened) => fillTable(opened, 'D', dimension, keys, dimensionRow)),
  };
}

export const fixedColumns = COLUMNS.split('; ').map((column, index) => [column, { width: WIDTHS[index] }]);
