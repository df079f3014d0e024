import { expect, test } from 'vitest';
import { Program } from '../../src/engine/expression/program';
import { Decimal } from '../../src/engine/expression/values/decimal';
import { GroupMemory } from '../../src/engine/session/spill';
import { asKeys, KeyTable } from '../../src/engine/transformations/storage/key-table';
import { PackedStore } from '../../src/engine/transformations/storage/packed-store';
import { PAGE_ROWS, Page, Pages } from '../../src/engine/transformations/storage/pages';
import { RowStore } from '../../src/engine/transformations/storage/row-store';
import { load } from '../support/load';
import { scratch } from '../support/scratch';

const memory = () => ({ limit: Number.POSITIVE_INFINITY, used: 0 });
const numbered = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const listCode = (values) => `[${[...values.values()].map(({ code }) => code)}]`;

function rowStore() {
  const program = new Program();
  const kinds = ['string', 'bigint', 'decimal', 'date', 'binary', 'string'];
  const shape = new Map(kinds.map((kind, index) => [`P${index}`, { kind, code: `values[${index}]` }]));
  const store = new RowStore({ program, memory: memory() }, shape);
  const set = program.define('set', ['row', 'values'], () => store.set('row', shape));
  const get = program.define('get', ['row'], () => program.line(`return ${listCode(store.read('row'))};`));
  return { pages: store.pages, ...program.build(`{ set: ${set}, get: ${get} }`) };
}

const rowOf = (n) =>
  [
    `é${n}`.repeat(n % 997 ? n % 7 : 9000),
    n % 2 ? n : -(2n ** 60n) - BigInt(n),
    new Decimal(n % 3 ? n : 10n ** 25n + BigInt(n), 2),
    { date: 2024_01_01, time: n },
    Buffer.from([n % 256]),
    `${n}`,
  ].map((value, column) => (n % 11 === column ? null : value));

test('rows that are written over keep their last values, on every page', () => {
  const { set, get } = rowStore();
  const last = [];
  for (let n = 0; n < 60_000; n++) {
    const row = n < 4200 ? n : (n * 7919) % (n % 4 ? 4200 : 50);
    last[row] = rowOf(n);
    set(row, last[row]);
  }

  expect(numbered(4200, get)).toEqual(last);
});

test('many rows in few groups take no more room as they go', () => {
  const { set, pages } = rowStore();
  for (let n = 0; n < 60_000; n++) set(n % 3, ['x'.repeat(200), ...rowOf(n).slice(1)]);

  expect(pages.pageOf(0).bytes.length).toBeLessThan(200_000);
  expect(pages.bigs.length).toBeLessThanOrEqual(6);
});

test('a page refuses more text than its cells can point to', () => {
  expect(() => new Page(0, 1, 0).reserve(2 ** 31)).toThrow(/more than 1 GB of text/);
});

test.each([
  ['a sequence', 'integer', (n) => n, true],
  ['negative numbers', 'integer', (n) => 500 - n, true],
  ['a stride of 2^8', 'integer', (n) => n * 256, false],
  ['a stride of 2^20', 'integer', (n) => (n - 1000) * 2 ** 20, false],
  ['one early collision', 'integer', (n) => (n === 1 ? 2048 : n), true],
  ['NULL beside its own hash', 'integer', (n) => (n > 1 ? n : [null, 0x2c1b3c6d][n]), false],
  ['fractions', 'double', (n) => n / 4 - 9, false],
  ['numbers past 2^53', 'bigint', (n) => (n % 2 ? n * 2 ** 32 : 2n ** 60n + BigInt(n)), false],
  ['text', 'string', (n) => (n > 1 ? `k${n}` : [null, ''][n]), false],
])('keys are found, missed and replaced as in a Map: %s', (_, kind, keyOf, isDirect) => {
  const program = new Program();
  const keys = asKeys([{ kind, code: 'key' }]);
  const store = new PackedStore({ program, memory: memory() }, keys);
  const table = new KeyTable(program, store);
  const put = program.build(
    program.define('put', ['key'], () => {
      const search = table.search(keys);
      const row = store.append(keys);
      program.block(`if (${search.row} < 0)`, () => search.add(row));
      program.block('else', () => search.replace(row));
      program.line(`return ${search.row};`);
    }),
  );
  const given = numbered(4000, (n) => keyOf(n % 2 ? (n * 7919) % ((n + 1) >> 1) : n / 2));
  const rows = new Map();
  const expected = given.map((key, row) => [rows.get(key) ?? -1, rows.set(key, row)][0]);

  expect(given.map((key) => put(key))).toEqual(expected);
  expect([...table.index.rows()]).toEqual([...rows.values()].sort((a, b) => a - b));
  expect(table.index.isDirect).toBe(isDirect);
});

test.each([
  ['a file', (rows) => ({ text: rows.map((row) => row.join()).join('\n') })],
  ['a table', (rows) => ({ rows })],
])('a cache that is large enough to be looked ahead in finds each key from %s', async (_, given) => {
  const stored = Array.from({ length: 9000 }, (_, id) => [id * 3, `c${id}`, `é${id}`]);
  const sought = Array.from({ length: 3000 }, (_, id) =>
    id % 7 ? [id * 9, `c${id * 3}`] : id % 2 ? [null, 'none'] : [-id, null],
  );
  const lookup = (condition) => ({
    type: 'lookup',
    table: 'D',
    condition,
    ports: `K integer; C string(9); DK integer lookup; DC string(9) lookup; L string(9) lookup`,
  });
  const run = await load({
    sources: { S: { columns: 'K integer; C string(9)', ...given(sought) } },
    tables: { D: { columns: 'DK integer; DC string(9); L string(9)', rows: stored } },
    targets: { T: { columns: 'A string(9); B string(9)' } },
    transformations: { X: lookup('DK = K'), Y: lookup('DC = C AND DK = K') },
    links: ['SQ_S -> X', 'SQ_S -> Y', 'X.L -> T.A', 'Y.L -> T.B'],
  });

  expect(run.table()).toEqual(
    sought.map(([key, code], id) =>
      code?.startsWith('c') ? [`é${id * 3}`, `é${id * 3}`] : [key === 0 ? 'é0' : null, null],
    ),
  );
});

test('a cache that outgrows its budget keeps the newest pages that fit, and reads the others back', () => {
  const room = new GroupMemory(0.1, scratch({}));
  const pages = new Pages(room, 1, []);
  for (let row = 0; row < PAGE_ROWS * 8; row++) pages.open().cells[pages.count++ % PAGE_ROWS] = row;
  const sought = numbered(500, (at) => (at * 7919) % pages.count);
  const read = (page, row) => page.cells[row - page.first];

  expect(pages.spilled).toBe(PAGE_ROWS * 4);
  expect(sought.map((row) => read(pages.pageOf(row), row))).toEqual(sought);
  room.close();
});
