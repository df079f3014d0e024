import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { SqliteQuery } from '../../src/engine/connectors/sqlite/query';
import { load, prepare } from '../support/load';

const copy = (columns, rows, target, more) =>
  load({ sources: { S: { columns, rows } }, targets: { T: { columns, ...target } }, links: ['SQ_S -> T'], ...more });
const imported = { session: { onLoss: 'powercenter', highPrecision: false } };

describe('a SQLite target', () => {
  test('binds by column type, and never lets SQLite invent a key', async () => {
    const ddl = 'create table T (id integer primary key, n text, any)';
    const run = await copy(
      'ID integer; N integer; ANY integer',
      [
        [1, 5, 6],
        [null, 5, 6],
      ],
      { ddl },
    );

    expect(run.query('select id, n, typeof(any) from T')).toEqual([[1, '5', 'integer']]);
    expect(run.bad()).toBe('0,D,,N,5,D,6,D\n');
  });

  test('keeps 64-bit integers, 28-digit decimals, nanoseconds, Unicode, and NULL against empty', async () => {
    const row = [
      -9223372036854775807n,
      '12345678901234567890.12345678',
      '2024-02-29 01:02:03.000000004',
      'é😀',
      '',
      null,
    ];
    const run = await copy('B bigint; D decimal(28,8); W date/time; U string(2); E string(1); N string(1)', [row]);

    expect(run.query('select cast(B as text), D, W, U, E, N from T')).toEqual([
      ['-9223372036854775807', ...row.slice(1)],
    ]);
  });

  test('rejects a decimal whose digits its column would drop', async () => {
    const run = await copy('D decimal(20,2)', [['123456789012345678.25'], ['1.25']], {
      ddl: 'create table T (D real)',
    });

    expect(run.table()).toEqual([[1.25]]);
    expect(run.rejects[0].reason).toContain('more digits than the column D REAL can keep');
  });

  test('rounds to the scale, and marks what does not fit in the reject file', async () => {
    const target = { columns: 'N decimal(3,1); V string(2); W date/time; UNLINKED integer' };
    const rows = [
      [1.25, 'ab', null],
      [100, 'ab', '2024-01-02 03:04:05'],
      [1, 'abc', null],
    ];
    const run = await copy('N double; V string(9); W date/time', rows, target, { session: { highPrecision: false } });

    expect(run.table()).toEqual([[1.3, 'ab', null, null]]);
    expect(run.bad()).toBe('0,D,100.0,O,ab,D,01/02/2024 03:04:05.000000,D,,N\n0,D,1.0,D,ab,T,,N,,N\n');
    expect(run.rejects.map(({ values }) => values.V)).toEqual(['ab', 'abc']);
  });

  test('for an import cuts a string, unless the target rejects truncated rows', async () => {
    const cut = await copy('V string(9)', [['abc'], ['abd']], { columns: 'V string(2) key' }, imported);
    expect(cut.table()).toEqual([['ab']]);
    expect(cut.bad()).toBe('0,D,ab,T\n');

    const strict = await copy(
      'V string(9)',
      [['abc']],
      { columns: 'V string(2)', overrides: { rejectOverflows: true } },
      imported,
    );
    expect(strict.table()).toEqual([]);
    expect(strict.bad()).toBe('0,D,ab,T\n');
  });

  test('sets only linked columns, and leaves no index behind on a table that has none', async () => {
    const rows = Array.from({ length: 200 }, (_, id) => [id, 'old', 'kept']);
    const target = {
      columns: 'ID integer key; V string(5); W string(5)',
      ddl: 'create table T (ID int, V text, W text)',
      rows,
    };
    const run = await copy(
      'ID integer; V string(5)',
      rows.map(([id]) => [id, null]),
      target,
      { session: { treatSourceRowsAs: 'update' } },
    );

    expect(run.query('select distinct V, W from T')).toEqual([[null, 'kept']]);
    expect(run.query("select name from sqlite_schema where type = 'index'")).toEqual([]);
    expect(run.kept('updated')[0]).toMatchObject({
      old: { ID: '0', V: 'old', W: 'kept' },
      values: { ID: '0', V: null, W: 'kept' },
    });
  });

  test('keeps a row that a trigger refuses or that the table ignores', async () => {
    const ddl = `create table T (N int unique on conflict ignore);
      create trigger odd before insert on T when new.N = 3 begin select raise(abort, 'not three'); end`;
    const run = await copy('N integer', [[1], [1], [3]], { ddl });

    expect(run.counts).toMatchObject({ inserted: 1, rejected: 1, unmatched: 1 });
    expect(run.rejects[0].reason).toBe('not three');
  });

  test('fails the session when a trigger ends the transaction', async () => {
    const ddl =
      "create table T (N int); create trigger all_out before insert on T when new.N = 2 begin select raise(rollback, 'out'); end";
    const run = await copy('N integer', [[1], [2], [3]], { ddl }, { fails: true });

    expect([run.status, run.table()]).toEqual(['failed', []]);
  });

  test('is created when it is missing, and named when it lacks a column', async () => {
    const place = prepare({
      sources: { S: { columns: 'N integer', rows: [[1]] } },
      targets: { T: { columns: 'N integer' } },
      links: ['SQ_S -> T'],
    });
    place.exec('drop table T');
    expect((await place.run()).table()).toEqual([[1]]);

    place.exec('alter table T rename N to M');
    expect((await place.run({ fails: true })).error.message).toBe('T: the table T has no column N. It has M.');
  });
});

describe('a Source Qualifier', () => {
  const EMP = {
    columns: ['NAME string(5)', ['DEPT integer', { references: 'DEPT.ID' }]],
    rows: [
      ['c', 1],
      ['a', 2],
      ['b', 1],
      ['b', 1],
    ],
  };
  const read = async (qualifier, more) =>
    (
      await load({
        sources: { EMP: { ...EMP, qualifier } },
        targets: { T: { columns: 'NAME string(5)' } },
        links: ['SQ_EMP -> T'],
        ...more,
      })
    )
      .table()
      .join(' ');

  test('filters, sorts and makes distinct', async () => {
    expect(
      await read(
        { filter: 'EMP.DEPT = $$Dept -- one', sortedPorts: 1, distinct: true },
        { parameters: { $$DEPT: '1' } },
      ),
    ).toBe('b c');
  });

  test('binds an override by position to the linked ports, and drops its filter', async () => {
    expect(await read({ query: 'select DEPT * 10, NAME from EMP limit 2;', filter: '1 = 0' })).toBe('10 20');
  });

  test('runs an override written for Oracle', async () => {
    expect(await read({ query: "SELECT NVL(NULL, 'x') || NULL FROM DUAL" }, { databaseType: 'Oracle' })).toBe('x');
  });

  test.each([[''], ['EMP.DEPT = DEPT.ID']])('joins tables on their keys, or on the join "%s"', async (join) => {
    const run = await load({
      sources: {
        EMP: { ...EMP, qualifier: false },
        DEPT: { columns: 'ID integer key; TOWN string(5)', rows: [[2, 'Oslo']], qualifier: false },
      },
      targets: { T: { columns: 'NAME string(5); TOWN string(5)' } },
      transformations: { SQ: { type: 'source-qualifier', join, ports: 'NAME string(5); TOWN string(5)' } },
      links: ['EMP -> SQ -> T', 'DEPT -> SQ'],
    });

    expect(run.table()).toEqual([['a', 'Oslo']]);
  });

  test('rejects a value that is not of its column type, and names the row by its key', async () => {
    const source = {
      columns: 'ID integer key; W date/time',
      ddl: 'create table S (ID, W)',
      rows: [
        [7, 'soon'],
        [8, '2024-01-02'],
      ],
    };
    const run = await load({
      sources: { S: source },
      targets: { T: { columns: source.columns } },
      links: ['SQ_S -> T'],
    });

    expect(run.table()).toEqual([[8, '2024-01-02 00:00:00']]);
    expect(run.rejects).toMatchObject([{ source: 'S where ID = 7', port: 'W', values: { ID: '7', W: 'soon' } }]);
  });

  test.each([
    ['select NAME from NOWHERE', 'SQ_EMP, SQL override: no such table: NOWHERE'],
    ['delete from EMP returning NAME', 'SQ_EMP, SQL override: the SQL is not a SELECT.'],
    ['select $$Missing', 'SQ_EMP: its SQL uses $$Missing, which has no value.'],
  ])('names itself when "%s" fails', async (query, message) => {
    await expect(read({ query })).rejects.toThrow(message);
  });
});

describe('files', () => {
  const files = (source, target, more) =>
    prepare({
      sources: { S: { columns: 'N integer', text: '2\n', ...source } },
      targets: { F: { columns: 'N integer', format: {}, ...target } },
      links: ['SQ_S -> F'],
      ...more,
    });

  test('append adds to the file, with one header', async () => {
    const place = files({}, { settings: { append: true, header: 'names' } });
    await place.run();

    expect((await place.run()).file('TgtFiles/F.out')).toBe('N\n2\n2\n');
  });

  test('a file list is read in turn, with the name of each file', async () => {
    const source = {
      columns: ['N integer', ['PATH string(200)', { fileName: true }]],
      text: 'a.csv\n\n b.csv\n',
      settings: { fileList: true },
    };
    const place = files(
      source,
      { columns: 'N integer; PATH string(200)' },
      { files: { 'SrcFiles/a.csv': '1\n', 'SrcFiles/b.csv': '2\n' } },
    );

    expect((await place.run()).file('TgtFiles/F.out')).toBe(
      `1,${place.root}/SrcFiles/a.csv\n2,${place.root}/SrcFiles/b.csv\n`,
    );
  });

  test('commands give the data, the header and the footer, with consent, and a value stays one argument', async () => {
    const settings = {
      header: 'command',
      headerCommand: 'printf "%s\\n" $$Title',
      footerCommand: "echo 'end of $$Title'",
    };
    const place = files(
      { settings: { command: 'echo 7' } },
      { settings },
      { parameters: { $$TITLE: "a; echo 'b' $(c)" } },
    );
    expect((await place.run({ fails: true })).error.code).toBe('untrusted');

    expect((await place.run({ trusted: true })).file('TgtFiles/F.out')).toBe(
      "a; echo 'b' $(c)\n7\nend of a; echo 'b' $(c)\n",
    );
    expect((await place.run({ job: { skipCommands: true } })).file('TgtFiles/F.out')).toBe('2\n');
  });

  test('a path outside the workspace needs consent, and a directory from another machine is replaced', async () => {
    expect((await files({}, { settings: { file: '../outside.txt' } }).run({ fails: true })).error.code).toBe(
      'untrusted',
    );
    expect(
      (await files({}, { settings: { directory: 'C:\\Data\\out', file: 'x.txt' } }).run()).file('TgtFiles/x.txt'),
    ).toBe('2\n');
  });
});

test('a table that is read in pages keeps every double, long integer and stray blob', async () => {
  const doubles = fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), { seed: 5, numRuns: 3000 });
  const rows = doubles.map((value, index) => [
    `${value}`,
    2n ** 63n - 1n - BigInt(index),
    index ? 'a"\\\n\u0001é' : Buffer.from('3455'),
  ]);
  const ddl = 'create table S (D real, B integer, V text)';
  const place = prepare({
    sources: { S: { columns: 'D double; B bigint; V string(9)', ddl, rows } },
    targets: { T: { columns: 'D double; B bigint; V string(9)' } },
    links: ['SQ_S -> T'],
  });
  await place.run();

  expect(
    place.query(
      'select count(*) from S join T on S.rowid = T.rowid and S.D = T.D and S.B = T.B and cast(S.V as text) = T.V',
    ),
  ).toEqual([[3000]]);
});

test('the reject of a record with too many fields keeps them all', async () => {
  const run = await load({
    sources: { S: { columns: 'ID integer; V string(9)', text: '1,a\n2,b,extra,"and, more"\n' } },
    targets: { T: { columns: 'ID integer; V string(9)' } },
    links: ['SQ_S -> T'],
  });

  expect(run.rejects).toMatchObject([{ reason: expect.stringMatching(/The record is: 2,b,extra,"and, more"$/) }]);
});

test("a query's values and order reach the ports as SQLite has them", async () => {
  const query = `select json_object('a', N), N / 10.0 + 0.2, 9223372036854775807 - N, N from S
    union all select 5.0, 1e300, null, 0 union all select x'6869', -1e-7, 1, 9 order by 4 desc -- last`;
  const columns = 'J string(20); D double; B bigint; N integer';
  const run = await load({
    sources: { S: { columns, rows: [[null, null, null, 1]], qualifier: { query } } },
    targets: { T: { columns } },
    links: ['SQ_S -> T'],
  });

  expect(run.query('select J, D, cast(B as text) from T')).toEqual([
    ['hi', -1e-7, '1'],
    ['{"a":1}', 0.1 + 0.2, '9223372036854775806'],
    ['5', 1e300, null],
  ]);
});

test("a query's long rows come few at a time, since a page of them is one string", () => {
  const database = openSqlite(':memory:');
  const sql = 'select hex(zeroblob(200000)) from (values (1), (2), (3))';
  const cursor = new SqliteQuery(database, sql, 'unused', new Set()).open({ exact: false, textual: true });
  const lengths = () => cursor.next()?.map(([text]) => text.length);

  expect([lengths(), lengths(), lengths(), lengths()]).toEqual([[400_000], [400_000], [400_000], undefined]);
  database.close();
});

test.each([
  ['that count up', 'ID integer primary key', (at) => BigInt(at - 700)],
  ['with a gap', 'ID integer primary key', (at) => BigInt(at < 1500 ? at : at + 1)],
  ['that pass 2^53', 'ID integer primary key', (at) => 2n ** 53n + BigInt(at - 2000)],
  ['that are not the row ids', 'ID integer primary key desc', (at) => BigInt(9000 - at)],
])('a table that is read in pages gives keys %s', async (_, key, keyOf) => {
  const rows = Array.from({ length: 3000 }, (_, at) => [`v${at}`, keyOf(at)]);
  const place = prepare({
    sources: { S: { columns: 'V string(9); ID bigint', ddl: `create table S (V text, ${key})`, rows } },
    targets: { T: { columns: 'V string(9); ID bigint' } },
    links: ['SQ_S -> T'],
  });
  await place.run();

  expect(place.query('select V, cast(ID as text) from T order by rowid')).toEqual(rows.map((row) => row.map(String)));
});
