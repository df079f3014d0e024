import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect as connectMysql } from '../../src/engine/connectors/mysql/driver';
import { setChanges } from '../../src/engine/connectors/mysql/set-changes';
import { ROOM } from '../../src/engine/connectors/odbc/native-connection';
import { scratch } from '../support/scratch';
import { PASSWORD } from '../support/servers';
import { feed, fileToTable, lines, numbered, onDatabases, PAIR } from './backends';
import { changesOf, copyContract } from './copy-contract';

onDatabases(['PostgreSQL'], (db) => {
  copyContract(db);

  test('keys that only the database takes for one are changed in turn', async () => {
    await db.query(
      "CREATE TABLE T (ID char(5), V varchar(9)); INSERT INTO T SELECT n, 'old' FROM generate_series(1, 20) n",
    );
    const run = await db.load(
      feed('ID string(5) key; V string(9)', `${lines(20, (n) => `1,${n},first`)}1,"7 ",second\n`),
    );

    expect(run.counts).toMatchObject({ updated: 21, rejected: 0 });
    expect(run.kept('updated').at(-1).old.V).toBe('first');
    expect(await db.query("SELECT V FROM T WHERE ID = '7'")).toEqual([['second']]);
  });

  test("a trigger sees each row by itself, and its error is that row's", async () => {
    await db.query(`CREATE TABLE T (ID int, V varchar(9)); CREATE TABLE SEEN (N int);
      CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF NEW.ID = 5 THEN RAISE 'not five'; END IF; INSERT INTO SEEN SELECT count(*) FROM T; RETURN NEW; END $$;
      CREATE TRIGGER noted AFTER INSERT ON T FOR EACH ROW EXECUTE FUNCTION note()`);
    const run = await db.load(
      fileToTable(
        PAIR,
        lines(10, (n) => `${n},v`),
      ),
    );

    expect(run.rejects).toMatchObject([{ reason: 'not five', values: { ID: '5' } }]);
    expect(`${await db.query('SELECT N FROM SEEN ORDER BY 1')}`).toBe('1,2,3,4,5,6,7,8,9');
  });

  test('a statement that no row could pass fails the session', async () => {
    await db.query('CREATE TABLE T (ID int, V text GENERATED ALWAYS AS (ID::text) STORED)');
    const run = await db.load(fileToTable(PAIR, '1,a\n2,b\n', {}, { fails: true }));

    expect(run).toMatchObject({
      error: { message: expect.stringContaining('generated column') },
      counts: { rejected: 0 },
    });
  });

  test('booleans are numbers, zoned times are UTC, and other types are text', async () => {
    await db.query(
      `CREATE TABLE S (B boolean, Z timestamptz, J jsonb); INSERT INTO S VALUES (true, '2024-06-01 12:00:00.5+02', '{"a":1}')`,
    );
    const columns = 'B integer; Z date/time; J string(20)';
    const run = await db.load({
      sources: { S: { columns } },
      targets: { T: { columns, overrides: { table: 'S' } } },
      links: ['SQ_S -> T'],
    });

    expect(run.kept('inserted')[0].values).toEqual({ B: '1', Z: '2024-06-01 10:00:00.5', J: '{"a": 1}' });
    expect(await db.query('SELECT count(*) FROM S GROUP BY B, Z, J')).toEqual([['2']]);
  });

  test('a connection that is lost during the commit is not said to have changed nothing', async () => {
    await db.query(`CREATE TABLE T (ID int, V varchar(9));
      CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NEW; END $$;
      CREATE CONSTRAINT TRIGGER last AFTER INSERT ON T INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()`);
    const run = await db.load(fileToTable(PAIR, '1,a\n', {}, { fails: true }));

    expect(run.error.code).toBe('commit-unsure');
    expect(run.log).not.toContain('No target was changed');
  });

  test('without the odbc package, ODBC says what to install, and other connections work', async () => {
    const hide = `const M = require('node:module'), resolve = M._resolveFilename;
      M._resolveFilename = (name, ...rest) => resolve(name === 'odbc' ? 'odbc-not-installed' : name, ...rest);`;
    vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(join(scratch({ 'hide.cjs': hide }), 'hide.cjs'))}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const run = await db.load(fileToTable(PAIR, '1,a\n', {}, { fails: true, connection: { url: db.odbcUrl } }));

    expect(run.error).toMatchObject({ code: 'missing-driver', message: expect.stringContaining('unixodbc-dev') });
    expect((await db.load(fileToTable(PAIR, '1,a\n'))).counts.inserted).toBe(1);
  });

  test('ODBC reads text and bytes of any length whole, or says that it cannot', async () => {
    const database = await db.open(db.odbcUrl);
    database.begin(false);
    function read(sql) {
      const query = database.query(sql);
      expect(query.columns).toHaveLength(2);
      const [cursor, rows] = [query.open({ exact: true }), []];
      for (let page = cursor.next(); page; page = cursor.next()) rows.push(...page);
      return rows;
    }
    const bytes = (size) =>
      read(`SELECT repeat('x', CASE n WHEN 2 THEN ${size} ELSE n END)::bytea, n FROM generate_series(1, 3) n`);

    expect(
      read("SELECT repeat('x', n) || '😀é', to_json(repeat('x', n) || '😀é') FROM generate_series(1, 600) n"),
    ).toEqual(numbered(600, (n) => [`${'x'.repeat(n)}😀é`, `"${'x'.repeat(n)}😀é"`]));
    for (const size of [256, 2 ** 20]) expect(bytes(size).map(([value]) => value.length)).toEqual([1, size, 3]);
    expect(() => bytes(ROOM)).toThrow(/binary value of exactly \d+ bytes. Cast it to text/);
  });

  test('TLS is never given up in silence', async () => {
    const failure = async (options) =>
      (await db.load(fileToTable(PAIR, '1,a\n', {}, { fails: true, connection: { url: `${db.url}?${options}` } })))
        .error.message;

    expect(await failure('sslmode=require')).toContain('does not support SSL');
    expect(await failure('ssl=true')).toContain('has the option ssl, which is none of sslmode');
  });
});

onDatabases(['MariaDB'], (db) => {
  const failure = async (overrides) =>
    (await db.load(fileToTable(PAIR, '1,a\n', { overrides }, { fails: true }))).error.message;

  test('a table that cannot roll back is refused, as a target and in SQL', async () => {
    await db.query('CREATE TABLE OLD (ID int, V varchar(9)) ENGINE = MyISAM; INSERT INTO OLD (ID) VALUES (9)');

    for (const overrides of [{ table: 'OLD' }, { preSql: 'truncate OLD' }, { preSql: 'UPDATE test.`OLD` SET ID = 0' }])
      expect(await failure(overrides)).toMatch(/The table OLD could not be rolled back .*MyISAM.* InnoDB/);
    expect(await db.query('SELECT ID FROM OLD')).toEqual([['9']]);
  });

  test('what would commit is refused, and a temporary table is not', async () => {
    for (const preSql of [
      'CREATE TABLE X (N int)',
      '/*! DROP TABLE X */ SELECT 1',
      'LOCK TABLES X WRITE',
      'SET autocommit = 1',
    ])
      expect(await failure({ preSql })).toMatch(/^T, Pre SQL: .* would end the session's one transaction on MySQL/);

    expect(
      (await db.load(fileToTable(PAIR, '1,a\n', { overrides: { preSql: 'CREATE TEMPORARY TABLE X (N int)' } }))).status,
    ).toBe('succeeded');
  });

  async function open() {
    const driver = await connectMysql({ name: 'DB', url: db.url, password: PASSWORD, isTrusted: true });
    onTestFinished(() => driver.close());
    return driver;
  }

  test.each([true, false])('deleted rows are counted, with RETURNING: %s', async (isMariadb) => {
    await db.query('CREATE TABLE T (ID bigint); INSERT INTO T VALUES (1), (2), (2), (4), (9007199254740991)');
    const driver = await open();
    const table = await driver.describe('T', '');
    const writer = { table, columns: table.columns, keys: [{ index: 0 }] };
    const changes = changesOf([2, 3, 2 ** 53 - 1, 1], { writer });

    expect([...(await setChanges(driver.run, isMariadb).change(writer, 'delete', changes))]).toEqual([2, 0, 1, 1]);
    expect(await db.query('SELECT * FROM T')).toEqual([['4']]);
  });

  test('a result that fails while it is put aside fails for its reader too', async () => {
    const driver = await open();
    const stream = driver.stream('SELECT IF(seq = 30000, (SELECT seq UNION SELECT 0), 1) FROM seq_1_to_30000');
    await stream.next();

    await expect(driver.run('SELECT 1')).rejects.toMatchObject({ state: '21000' });
    await expect(stream.next()).rejects.toMatchObject({ state: '21000' });
  });

  test('bits and years take numbers as numbers', async () => {
    await db.query('CREATE TABLE T (B bit(8), Y year)');
    await db.load(fileToTable('B integer; Y integer', '5,0\n1,2024\n'));

    expect(`${await db.query('SELECT B + 0, Y + 0 FROM T')}`).toBe('5,0,1,2024');
  });

  test('a counter makes up no key for a NULL or a zero', async () => {
    await db.query('CREATE TABLE T (ID int AUTO_INCREMENT PRIMARY KEY, V varchar(9))');
    const run = await db.load(fileToTable(PAIR, '5,a\n,b\n0,c\n'));

    expect(`${await db.query('SELECT * FROM T ORDER BY 1')}`).toBe('0,c,5,a');
    expect(run.rejects).toMatchObject([{ port: 'ID', values: { V: 'b' } }]);
  });
});
