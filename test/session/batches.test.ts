import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { load, prepare } from '../support/load';

const ONE_THREAD = Number.POSITIVE_INFINITY;
const PORTS = 'OP integer; ID integer; V string(9)';
const quoted = (cell) => (typeof cell === 'string' ? `"${cell}"` : (cell ?? ''));

/** New keys, and changes to the 200 that the table has. A few of each are bad, or are for each other's keys. */
const feed = fc
  .tuple(
    fc.array(
      fc.tuple(
        fc.boolean(),
        fc.integer({ min: 0, max: 210 }),
        fc.oneof(
          { arbitrary: fc.constantFrom('a', 'é€😀', '', 'x\ny', 'b,c'), weight: 200 },
          fc.constantFrom(null, 'bad', 'far too long a text'),
        ),
      ),
      { minLength: 1500, maxLength: 4000 },
    ),
    fc.constantFrom(205, 1000),
  )
  .map(([rows, first]) =>
    rows.map(([isNew, id, value], index) => (isNew ? [0, first + index, value] : [1, id, value])),
  );

test('one thread, several threads and a row at a time give the same rows, order and rejects', async () => {
  const write = async (rows, threadsFrom, trigger = '') => {
    const run = await load({
      sources: {
        S: { columns: PORTS, text: rows.map((row) => row.map(quoted)).join('\n'), format: { quote: 'double' } },
      },
      targets: {
        T: {
          columns: 'ID integer key; V string(9)',
          ddl: `create table T (ID int primary key, V text not null check (V <> 'bad')); ${trigger}`,
          rows: Array.from({ length: 200 }, (_, id) => [id, 'old']),
        },
      },
      transformations: { UPD: { type: 'update-strategy', ports: PORTS, strategy: 'OP' } },
      links: ['SQ_S -> UPD -> T'],
      threadsFrom,
    });
    const kept = ['rejected', 'inserted', 'updated'].map((outcome) => run.kept(outcome).map(({ id, ...row }) => row));
    return [run.table(), run.targets, run.bad(), kept];
  };

  await fc.assert(
    fc.asyncProperty(feed, async (rows) => {
      const expected = await write(rows, ONE_THREAD, 'create trigger idle after insert on T begin select 1; end');

      expect(await write(rows, ONE_THREAD)).toEqual(expected);
      expect(await write(rows, 0)).toEqual(expected);
    }),
    { seed: 20270102, numRuns: 4, endOnFailure: true },
  );
});

describe.each([
  ['one thread', ONE_THREAD],
  ['a thread of its own', 0],
])('SQLite on %s', (_, threadsFrom) => {
  const rows = Array.from({ length: 300 }, (_, id) => [id, [null, '', 'é€😀', 'a\0b'][id % 4]]);
  const columns = 'ID integer; V string(3000000)';
  const copy = { sources: { S: { columns, rows } }, targets: { T: { columns } }, links: ['SQ_S -> T'], threadsFrom };

  test('keeps NULL, empty text and text of any length apart', async () => {
    const long = rows.with(70, [70, 'é'.repeat(2_000_000)]);

    expect((await load({ ...copy, sources: { S: { columns, rows: long } } })).table()).toEqual(long);
  });

  test('writes to a database whose encoding is UTF-16', async () => {
    const ddl = `pragma encoding = 'UTF-16le'; create table S (ID int, V text)`;
    const run = await load({ ...copy, sources: { S: { columns, rows, ddl } } });

    expect(run.query('pragma encoding')).toEqual([['UTF-16le']]);
    expect(run.table()).toEqual(rows);
  });

  test("runs translated SQL by the session's clock", async () => {
    const qualifier = { filter: "ID < 2 AND TO_CHAR(SYSDATE, 'YYYY') = '2024'" };
    const run = await load({ ...copy, sources: { S: { columns, rows, qualifier } }, databaseType: 'Oracle' });

    expect(run.table().map(([id]) => id)).toEqual([0, 1]);
  });

  test('commits no batch that follows the one which ended the transaction', async () => {
    const many = Array.from({ length: 9000 }, (_, id) => [id, 'x']);
    const ddl = `create table T (ID int, V text);
      create trigger halt before insert on T when new.ID = 5 begin select raise(rollback, 'no'); end`;
    const run = await prepare({
      ...copy,
      sources: { S: { columns, rows: many } },
      targets: { T: { columns, ddl } },
    }).run({
      fails: true,
    });

    expect(run.status).toBe('failed');
    expect(run.table()).toEqual([]);
  });
});

test.each([
  ['update', {}],
  ['update else insert', { updateElseInsert: true }],
])('past the rows that are kept, %s by many rows a statement gives what a row at a time gives', async (_, settings) => {
  // Long runs of keys that are all there, and that are all missing, with a bad row or a repeated key here and there.
  const line = (id) => `${id % 1700 === 0 ? id - 1 : id},${id % 2300 === 0 ? 'bad' : `v${id}`}`;
  const write = async (trigger) => {
    const columns = 'ID integer key; V string(9)';
    const run = await load({
      sources: { S: { columns, text: Array.from({ length: 32_000 }, (_, id) => line(id)).join('\n') } },
      targets: {
        T: {
          columns,
          settings,
          ddl: `create table T (ID integer primary key, V text check (V <> 'bad')); ${trigger}`,
          rows: Array.from({ length: 28_000 }, (_, id) => [id, 'old']),
        },
      },
      transformations: { UPD: { type: 'update-strategy', ports: 'ID integer; V string(9)', strategy: 'DD_UPDATE' } },
      links: ['SQ_S -> UPD -> T'],
    });
    return [`${run.table()}`, run.targets, run.bad()];
  };
  const expected = await write('create trigger idle after update on T begin select 1; end');

  expect(expected[1][0].updated).toBeGreaterThan(27_000);
  expect(await write('')).toEqual(expected);
});
