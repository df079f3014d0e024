import { describe, expect, test } from 'vitest';
import { load } from '../support/load';

const COLUMNS = 'N integer; V integer';

/** Row 2 is flagged, and the table refuses row 3. */
const feed = (rows, { strategy = 'DD_INSERT', sql, transformations, links = ['SQ_S -> U -> T'], ...more }) =>
  load({
    sources: { S: { columns: COLUMNS, rows: [[1, 1], [2, 2], [3, -3], ...rows] } },
    targets: { T: { columns: COLUMNS, ddl: 'create table T (N integer, V integer check (V > 0))' } },
    transformations: {
      U: { type: 'update-strategy', ports: COLUMNS, strategy: `IIF(N = 2, DD_REJECT, ${strategy})` },
      ...transformations,
    },
    links,
    sql,
    fails: true,
    ...more,
  });

const outcome = (run) => ({
  error: run.error.code,
  rejects: run.rejects.map(({ values, code }) => `${values.N} ${code}`),
  bad: run.bad().trim().split(/\r?\n/),
  table: run.table(),
});
const BOTH = { rejects: ['2 dd-reject', '3 constraint'], bad: ['3,D,2,D,2,D', '0,D,3,D,-3,D'], table: [] };

describe.each([
  ['on one thread', undefined],
  ['with a thread for the database', 0],
])('the rejects that came first are kept, %s', (_, threadsFrom) => {
  test('when a transformation fails the session', async () => {
    const run = await feed([[4, 4]], {
      transformations: { Q: { type: 'sequence', ports: 'NEXTVAL bigint out', endValue: '3' } },
      links: ['SQ_S -> U -> T', 'Q.NEXTVAL -> T.N'],
      threadsFrom,
    });

    expect(outcome(run)).toEqual({ error: 'sequence-end', ...BOTH });
  });

  test('when a target with no key gets an update', async () => {
    const run = await feed([[4, 4]], { strategy: 'IIF(N = 4, N - 3, 0)', threadsFrom });

    expect(outcome(run)).toEqual({ error: 'no-key', ...BOTH });
  });

  test('when the database ends the transaction', async () => {
    const sql = "create trigger halt before insert on T when new.N = 4 begin select raise(rollback, 'halt'); end";
    const run = await feed([[4, 4]], { sql, threadsFrom });

    expect(run.error.message).toContain('halt');
    expect(run.rejects[0]).toMatchObject({ code: 'dd-reject', values: { N: '2' } });
    expect(run.table()).toEqual([]);
  });

  test('and none after the one that reaches Stop on errors', async () => {
    const run = await feed([[4, -4]], { config: { stopOnErrors: 1 }, threadsFrom });

    expect(outcome(run)).toEqual({ error: 'error-threshold', ...BOTH });
  });
});

test('the rejects that came before a stop are kept', async () => {
  const rows = Array.from({ length: 20_000 }, (_, index) => [index + 4, 1]);
  let asked = 0;
  const run = await feed(rows, { stopRequested: () => ++asked > 1 });

  expect(outcome(run)).toEqual({ error: 'stopped', ...BOTH });
});

test.each([
  [true, ['5100.00', '7.50', '1.00', '-2300.00', '-4.20']],
  [false, ['5100', '7.5', '1', '-2300', '-4.2']],
])('a decimal is spelled one way whatever becomes of its row, with high precision %s', async (highPrecision, texts) => {
  const columns = 'N integer; PAY decimal(7,2)';
  const run = await load({
    sources: {
      S: {
        columns,
        rows: [
          [0, 5100],
          [1, 7.5],
          [3, -2300],
          [4, -4.2],
        ],
      },
    },
    targets: {
      T: {
        columns: 'N integer key; PAY decimal(7,2)',
        ddl: 'create table T (N integer, PAY numeric check (PAY > 0))',
        rows: [[1, 1]],
      },
    },
    transformations: { U: { type: 'update-strategy', ports: columns, strategy: 'N' } },
    links: ['SQ_S -> U -> T'],
    session: { highPrecision },
  });
  const [[inserted], [updated]] = [run.kept('inserted'), run.kept('updated')];
  const rows = [inserted.values, updated.values, updated.old, ...run.rejects.map(({ values }) => values)];

  expect(rows.map(({ PAY }) => PAY)).toEqual(texts);
});

test.each([undefined, 0])(
  'thousands of rows of every outcome are kept in order, with threads from %s',
  async (threadsFrom) => {
    const columns = 'N integer; TEXT string(6)';
    const rows = Array.from({ length: 6000 }, (_, n) => [n, [`t${n}`, 'a"\\b', 'éééééé', null, 'x\ty'][n % 5]]);
    const isFlagged = ([n]) => n >= 200 && n % 3 > 0;
    const isRefused = ([n]) => n >= 200 && n % 21 === 0;
    const run = await load({
      sources: { S: { columns, text: rows.map((row) => `${row.join()}\n`).join('') } },
      targets: { T: { columns, ddl: 'create table T (N integer check (N < 200 or N % 21), TEXT text)' } },
      transformations: {
        U: {
          type: 'update-strategy',
          ports: columns,
          strategy: 'IIF(N >= 200 AND MOD(N, 3) > 0, DD_REJECT, DD_INSERT)',
        },
      },
      links: ['SQ_S -> U -> T'],
      threadsFrom,
    });
    const shown = ([n, TEXT]) => ({ source: `S.csv line ${n + 1}`, values: { N: `${n}`, TEXT } });
    const filed = (row) => `${isFlagged(row) ? 3 : 0},D,${row[0]},D,${row[1] === null ? ',N' : `${row[1]},D`}`;
    const rejected = rows.filter((row) => isFlagged(row) || isRefused(row));
    const kept = [...run.kept('inserted'), ...run.rejects].sort((a, b) => a.id - b.id);

    expect(kept.map(({ source, values }) => ({ source, values }))).toEqual(rows.map(shown));
    expect(run.rejects.map(({ code, reason, sourceValues }) => [code, reason.slice(0, 5), sourceValues])).toEqual(
      rejected.map((row) =>
        isFlagged(row) ? ['dd-reject', 'Flagg', shown(row).values] : ['constraint', 'CHECK', undefined],
      ),
    );
    expect(run.bad().trim().split(/\r?\n/)).toEqual(rejected.map(filed));
  },
);
