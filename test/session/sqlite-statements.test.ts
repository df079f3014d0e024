import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kindNumber } from '../../src/engine/connectors/changes/batch';
import { BatchPacker } from '../../src/engine/connectors/changes/batch-packer';
import { SqliteDatabase } from '../../src/engine/connectors/sqlite/database';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { scratch } from '../support/scratch';

function open(sql) {
  const path = join(scratch({}), 'a.db');
  openSqlite(path).exec(`pragma synchronous = off; ${sql}`).close();
  return { path, database: new SqliteDatabase(path, { mayCreate: false, trusted: false }) };
}

/** Gives what became of each row of each batch, and the table. */
function write(sql, batches) {
  const { database } = open(sql);
  database.begin(true);
  const table = database.describe('T');
  const { id } = database.writer({ table, columns: table.columns, keys: [{ index: 0 }], shown: ['ID', 'V'] });
  const packer = new BatchPacker();
  packer.allow(3);
  const outcomes = batches.map(({ operation, wantsOld, rows }) => {
    for (const row of rows) {
      for (const cell of row) packer.value(cell);
      packer.endRow(kindNumber(id, operation, wantsOld));
    }
    return database.write(packer.take());
  });
  const { rows } = database.run('select ID, V, N, typeof(V), typeof(N) from T');
  database.close();
  return { outcomes, rows };
}

const TABLES = [
  'create table T (ID integer primary key, V text, N real check (N <> 13))',
  'create table T (ID integer primary key autoincrement, V text, N)',
  'create table T (ID integer not null default 7 primary key, V text, N)',
  'create table T (ID int primary key, V text not null, N numeric)',
  'create table T (ID integer primary key, V, N text) without rowid',
  'create table T (ID int, V text, N real) strict',
];
const ROWS = `with recursive n (i) as (select 1 union all select i + 1 from n where i < 400)
  insert into T select i, 'old', 0 from n where i % 10 or i > 200; delete from T where ID > 300;`;
const IDLE = 'create trigger idle after insert on T begin select 1; end';

/** Keys in a run, which may follow on from the table's last. A column may have one value in all rows, or in all but one. */
const batch = fc
  .record({
    operation: fc.constantFrom('insert', 'insert', 'update', 'upsert', 'delete'),
    wantsOld: fc.constantFrom(false, false, true),
    first: fc.constantFrom(-70, 1, 150, 301, 301, 302, 501, 2 ** 45),
    step: fc.constantFrom(1, 1, 1, -1, 2),
    texts: fc.constantFrom(['a'], [''], [null], ['é', 'éa', '', null], ['é', null, 'ab'], ['', null], ['7', 7]),
    numbers: fc.constantFrom([0.5], [null], [1, 2, null], [2n ** 62n]),
    odd: fc.array(fc.tuple(fc.nat(199), fc.nat(2), fc.constantFrom(null, 13, 310, 'b')), { maxLength: 2 }),
  })
  .map(({ first, step, texts, numbers, odd, ...rest }) => {
    const row = (_, at) => [first + at * step, texts[at % texts.length], numbers[at % numbers.length]];
    const rows = Array.from({ length: 200 }, row);
    for (const [at, column, value] of odd) rows[at][column] = value;
    return { ...rest, rows };
  });

test('many rows a statement give the counts, refusals, old values and table of a row at a time', () => {
  fc.assert(
    fc.property(fc.constantFrom(...TABLES), fc.array(batch, { minLength: 1, maxLength: 3 }), (table, batches) => {
      expect(write(`${table}; ${ROWS}`, batches)).toEqual(write(`${table}; ${ROWS} ${IDLE}`, batches));
    }),
    { seed: 20270102, numRuns: 120 },
  );
});

test('a table and a query give as JSON the values that the driver gives, however the row ids are spread', () => {
  const value = fc.oneof(
    fc.constantFrom(
      null,
      '',
      'null',
      '[1,"]"]',
      '\\',
      'a\n"\0',
      'x'.repeat(70_000),
      1e300,
      -1e-7,
      Number.POSITIVE_INFINITY,
    ),
    fc.string({ unit: 'grapheme' }),
    fc.maxSafeInteger().map(BigInt),
    fc.integer().map((cents) => cents / 100),
    fc.double({ noNaN: true }).map((number) => number + 0),
  );
  const rows = fc.sample(fc.tuple(value, value), { seed: 1, numRuns: 1500 });
  const { path, database } = open('create table T (A, B)');
  const direct = openSqlite(path);
  const insert = direct.prepare('insert into T (rowid, A, B) values (?, ?, ?)');
  const idOf = (at) => (at < 600 ? BigInt(at - 5) : at < 900 ? BigInt(at) ** 4n : 2n ** 63n - BigInt(1500 - at));
  direct.transaction(() => rows.map((row, at) => insert.run(idOf(at), ...row)))();
  const expected = direct.prepare('select * from T').raw().all();

  for (const table of ['T', undefined]) {
    const cursor = database.query('select * from T').open({ exact: false, textual: true, table });
    const read = [];
    for (let page = cursor.next(); page; page = cursor.next()) read.push(...page);
    expect(read).toEqual(expected);
  }
  direct.close();
  database.close();
});

test('a row that a STRICT table refuses leaves the rows of its statement there once', () => {
  const rows = Array.from({ length: 128 }, (_, id) => [id, 'x', id === 40 ? 2.5 : 1]);
  const written = write('create table T (ID int, V text, N int) strict', [
    { operation: 'insert', wantsOld: false, rows },
  ]);

  expect(written.rows.map(([id]) => Number(id))).toEqual(rows.map(([id]) => id).toSpliced(40, 1));
});

test.each(['T', undefined])('text that a JSON function has made stays one cell of text, from the table %s', (table) => {
  const { database } = open(`create table T (D text, A text as (json_extract(D, '$.a')), N int);
    insert into T values ('{"a":["p","q"]}', 1), ('{"a":"r"}', 2)`);
  const query = database.query(table ? 'select A, N from T' : "select json_extract(D, '$.a'), N from T");

  expect(query.open({ exact: false, textual: true, table }).next()).toEqual([
    ['["p","q"]', 1],
    ['r', 2],
  ]);
  database.close();
});

test('a load that outgrows its cache does not wait for a reader until it commits', () => {
  const { path, database } = open('create table T (V); insert into T values (1)');
  const reader = openSqlite(path).exec('begin; select * from T');
  database.begin(true);
  database.run('pragma cache_size = 10');

  expect(database.run('pragma busy_timeout').rows).toEqual([[0n]]);
  for (let row = 0; row < 20; row++) database.run('insert into T values (zeroblob(100000))');
  reader.exec('commit');
  database.commit();
  expect(reader.prepare('select count(*) from T').pluck().get()).toBe(21);
  reader.close();
  database.close();
});

const PARENT = `create table P (ID integer primary key); insert into P values (1);`;
const orphanOf = (id) => `create table C (T references T); pragma foreign_keys = off; insert into C values (${id});`;

test.each([
  ['a child', `${PARENT} create table T (ID integer primary key, V, N references P);`, [70, 150]],
  [
    'a child, checked at the commit',
    `${PARENT} create table T (ID, V, N references P deferrable initially deferred);`,
    [],
  ],
  ['a parent', `create table T (ID integer primary key, V, N check (N = 1)); ${orphanOf(71)}`, [70, 150]],
  [
    'the parent of an orphan, and a child',
    `${PARENT} create table T (ID integer primary key, V, N references P); ${orphanOf(71)}`,
    [70, 150],
  ],
  ['its own parent', 'create table T (ID integer primary key, V, N references T);', [70]],
  ['scattered over an index', 'create table T (ID, V unique, N check (N = 1));', [70, 150]],
])('inserts into a table that is %s are refused as they would be one at a time', (_, sql, refused) => {
  const rows = Array.from({ length: 300 }, (_, at) => [
    at + 1,
    `v${(at * 7919) % 307}`,
    [69, 149].includes(at) ? 75 : 1,
  ]);
  const batches = [{ operation: 'insert', wantsOld: false, rows }];
  const written = write(sql, batches);

  expect([...written.outcomes[0].refusals.keys()].map((at) => at + 1)).toEqual(refused);
  expect(written).toEqual(write(sql + IDLE, batches));
});

test('a table takes its rows though another refers to a column of it that is no key', () => {
  const rows = Array.from({ length: 300 }, (_, at) => [at, 'v', 1]);
  const sql = 'create table T (ID, V, N); create table C (T references T (V))';

  expect(write(sql, [{ operation: 'insert', wantsOld: false, rows }]).rows).toHaveLength(300);
});
