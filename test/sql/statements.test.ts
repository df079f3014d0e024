import { describe, expect, test } from 'vitest';
import { createTableSql } from '../../src/engine/sql/create-table';
import { selectListLength } from '../../src/engine/sql/select-list';
import { splitStatements } from '../../src/engine/sql/split';
import { column, database } from './database';

const SQL_SERVER = 'Microsoft SQL Server';

test.each([
  ['Oracle', 'DELETE HR.DEPT D WHERE D.DEPT > 10', '10 Sales'],
  ['Oracle', 'DELETE FROM DEPT WHERE ROWNUM = 1', '30 Audit'],
  ['Oracle', 'TRUNCATE TABLE HR."DEPT" DROP STORAGE;', ''],
  ['Teradata', 'DEL FROM DEPT ALL', ''],
  ['SQLite', 'truncate table DEPT', ''],
  ['Oracle', "UPDATE DEPT D SET D.TITLE = '', DEPT = DEPT / 4 WHERE DEPT = 10", '3 -|30 Audit'],
  ['Oracle', 'UPDATE DEPT D SET DEPT = (SELECT SUM(DEPT) FROM DEPT O WHERE O.DEPT <= D.DEPT) + 1', '11 Sales|41 Audit'],
  ['Oracle', 'UPDATE DEPT D SET (DEPT, TITLE) = (SELECT ID, NAME FROM EMP WHERE ID * 10 = D.DEPT)', '1 Ann|3 Cy'],
  ['Oracle', 'UPDATE DEPT SET DEPT = ROWNUM', '1 Sales|2 Audit'],
  ['Oracle', "INSERT INTO DEPT VALUES ('40', 5)", '10 Sales|30 Audit|40 5'],
  ['Oracle', 'INSERT /*+ APPEND */ INTO DEPT (DEPT) SELECT DEPT + 1 FROM DEPT', '10 Sales|11 -|30 Audit|31 -'],
  [
    'Oracle',
    `MERGE INTO DEPT D USING (SELECT ID * 10 N, NAME FROM EMP) E ON (D.DEPT = E.N)
     WHEN MATCHED THEN UPDATE SET D.TITLE = E.NAME WHERE E.N > 10
     WHEN NOT MATCHED THEN INSERT (D.DEPT, D.TITLE) VALUES (E.N, NAME) WHERE N < 40`,
    '10 Sales|20 bob|30 Cy',
  ],
  [
    SQL_SERVER,
    `MERGE DEPT AS d USING (VALUES (10, 'x'), (20, 'y')) AS s (n, t) ON d.DEPT = s.n
     WHEN MATCHED AND t = 'X' THEN UPDATE SET DEPT = 20
     WHEN NOT MATCHED BY TARGET THEN INSERT VALUES (n + 1, t)
     WHEN NOT MATCHED BY SOURCE THEN DELETE;`,
    '20 Sales|21 y',
  ],
  [
    SQL_SERVER,
    'UPDATE d SET TITLE = e.NAME FROM DEPT d JOIN EMP e ON e.ID * 10 = d.DEPT WHERE e.ID > 1',
    '10 Sales|30 Cy',
  ],
  [SQL_SERVER, 'DELETE d FROM EMP e JOIN DEPT d ON e.DEPT = d.DEPT', '30 Audit'],
])('%s: %s', async (databaseType, sql, rows) => {
  const { run } = await database(databaseType);
  run(sql);
  const shown = run('SELECT * FROM DEPT ORDER BY 1').map((row) => row.map((value) => value ?? '-').join(' '));
  expect(shown.join('|')).toBe(rows);
});

test('an EXISTS in SET sees the rows as they were', async () => {
  const { run } = await database('Oracle');
  run('UPDATE EMP e SET DEPT = CASE WHEN EXISTS (SELECT 1 FROM EMP b WHERE b.ID = e.ID - 1 AND b.DEPT > 0) THEN 1 END');

  expect(run('SELECT DEPT FROM EMP ORDER BY ID').flat()).toEqual([null, 1, 1, null]);
});

test('a MERGE that matches one row twice fails, and changes nothing', async () => {
  const { run } = await database('Oracle');
  const merge = 'MERGE INTO DEPT D USING EMP E ON (D.DEPT = E.DEPT) WHEN MATCHED THEN UPDATE SET TITLE = NAME';
  expect(() => run(merge)).toThrow('several rows');
  expect(run('SELECT TITLE FROM DEPT')).toEqual([['Sales'], ['Audit']]);
});

test('a value takes the type and scale of its column', async () => {
  const { run } = await database('Oracle');
  run("UPDATE EMP SET SAL = 2 / 3, HIRED = '01-FEB-24' WHERE ID = 1");
  run('UPDATE WIDE SET AMOUNT = 1 / 2 WHERE ID = 9');
  expect(run('SELECT SAL, HIRED, AMOUNT FROM EMP E, WIDE W WHERE E.ID = 1 AND W.ID = 9')).toEqual([
    [0.67, '2024-02-01 00:00:00', '0.50'],
  ]);
});

test('placeholders keep their order, however the statement is rearranged', async () => {
  const { run } = await database('Oracle');
  expect(
    run("UPDATE EMP SET NAME = NVL(?, 'why?') || ? WHERE HIRED = ? AND ROWNUM <= ?", '', 7, '2021-06-15 00:00:00', 1),
  ).toBe(1);
  expect(run('SELECT NAME FROM EMP WHERE ID = ?', 2)).toEqual([['why?7']]);
  expect(run('SELECT AMOUNT FROM WIDE WHERE ID = ?', 9)).toEqual([['-10.50']]);
});

test("a date in a user's own table may lack its time", async () => {
  const { run, sqlite } = await database('Oracle');
  sqlite.exec("CREATE TABLE OWN (A DATE, B TEXT); INSERT INTO OWN VALUES ('2024-03-15', '2024-03-15')");
  expect(run('SELECT COUNT(*) FROM OWN WHERE A >= TRUNC(SYSDATE) AND B >= TRUNC(SYSDATE)')).toEqual([[1]]);
});

test('tables are created and dropped', async () => {
  const { run } = await database('Oracle');
  run('CREATE TABLE HR.COPY NOLOGGING AS SELECT HIRED, SAL * 2 PAY FROM EMP');
  run('CREATE TABLE NOTE (ID NUMBER(3) PRIMARY KEY, BODY VARCHAR2(2) NOT NULL)');
  run('CREATE INDEX HR.IX ON COPY (HIRED)');
  expect(run('SELECT HIRED + 1 FROM COPY WHERE PAY = 0.4')).toEqual([['2021-06-16 00:00:00']]);
  expect(() => run("INSERT INTO NOTE VALUES (1, 'abc')")).toThrow('BODY must have at most 2 characters');
  run('DROP TABLE COPY PURGE');
  expect(() => run('SELECT 1 FROM COPY')).toThrow('no table COPY');
});

test.each([
  'COMMIT',
  'commit work;',
  'BEGIN TRANSACTION',
  '-- nothing',
  "ALTER SESSION SET NLS_SORT = 'BINARY'",
  "BEGIN dbms_stats.gather_table_stats('HR', 'EMP'); END;",
  'COLLECT STATISTICS ON EMP',
  'ALTER INDEX IX REBUILD',
])('%s means nothing here', async (sql) => {
  expect((await database('Oracle')).translate(sql)).toEqual([]);
});

test.each([
  "ATTACH ':memory:' AS other",
  "/* x */ vacuum main into'copy.db'",
  'PRAGMA journal_mode = OFF',
  'EXPLAIN PRAGMA foreign_keys = 0',
])('%s needs consent', async (sql) => {
  const { translate } = await database('SQLite');
  expect(() => translate(sql)).toThrow(expect.objectContaining({ code: 'untrusted' }));
  expect((await database('SQLite', true)).translate(sql)).toEqual([sql]);
});

test("SQLite's own SQL keeps its meaning", async () => {
  const { run } = await database('');
  expect(run("SELECT 7 / 2, '' IS NULL, ?", 'x')).toEqual([[3, 0, 'x']]);
  expect(run('PRAGMA table_info(DEPT)')).toHaveLength(2);
});

test('pre and post SQL is split outside quotes and comments', () => {
  const text = "DELETE FROM A WHERE X = 'a;b' /* ; */; ; BEGIN p\\; END\\;; -- it's;\nCOMMIT; -- done";
  expect(splitStatements(text)).toEqual(["DELETE FROM A WHERE X = 'a;b' /* ; */", 'BEGIN p; END;', "-- it's;\nCOMMIT"]);
});

test.each([
  ["SELECT A, NVL(B, ','), COUNT(*), C * 2 /* , */ FROM T", 4],
  ['WITH W AS (SELECT 1, 2 FROM DUAL) SELECT A FROM W UNION SELECT 1, 2', 1],
  ['SELECT A, T.* FROM T', undefined],
  ['SELECT $$COLUMNS FROM T', undefined],
  ['$$QUERY', undefined],
])('%s has %s columns', (sql, count) => {
  expect(selectListLength(sql)).toBe(count);
});

describe('a created table', () => {
  const columns = ['K integer 10 0 key', 'S varchar2 2', 'N number(p,s) 3 1', 'W number(p,s) 20 2', 'D date'];

  test.each([
    ['(K) VALUES (NULL)', 'NOT NULL constraint failed: T.K'],
    ['(K) VALUES (1), (1)', 'UNIQUE constraint failed: T.K'],
    ['(K) VALUES (2147483648)', 'K must be a number from'],
    ["(K, S) VALUES (1, 'abc')", 'S must have at most 2 characters'],
    ['(K, N) VALUES (1, 100)', 'N must be a number and have at most 2 digits'],
    ["(K, N) VALUES (1, 'x')", 'N must be a number'],
    ["(K, W) VALUES (1, '-1234567890123456789')", 'W must have at most 18 digits'],
    ["(K, D) VALUES (1, '03/15/2024')", 'D must be a date'],
  ])('rejects %s', async (values, words) => {
    const { sqlite } = await database('');
    sqlite.exec(createTableSql('T', columns.map(column), 'Oracle'));
    expect(() => sqlite.exec(`INSERT INTO T ${values}`)).toThrow(words);
  });

  test('keeps what fits', async () => {
    const { sqlite, run } = await database('');
    sqlite.exec(createTableSql('T', columns.map(column), 'Oracle'));
    const row = [1, 'é😀', -99.9, '-123456789012345678.90', '2024-03-15 00:00:00.5'];
    run('INSERT INTO T VALUES (?, ?, ?, ?, ?)', ...row);
    expect(run('SELECT * FROM T')).toEqual([row]);
  });
});

test('ALTER SESSION sets the format in which dates meet text', async () => {
  const { run } = await database('Oracle');
  run("ALTER SESSION SET NLS_DATE_FORMAT = 'DD/MM/YYYY'");
  expect(run("SELECT TO_CHAR(DATE '2024-03-01' + 1), TO_DATE('02/03/2024') FROM DUAL")).toEqual([
    ['02/03/2024', '2024-03-02 00:00:00'],
  ]);
});

test('ROLLBACK is refused, since passing over it would keep what it undoes', async () => {
  const { translate } = await database('SQLite');
  expect(() => translate('ROLLBACK')).toThrow('ROLLBACK cannot be run');
});

test('a view is read like a table', async () => {
  const { run, sqlite } = await database(SQL_SERVER);
  sqlite.exec('CREATE VIEW V AS SELECT NAME FROM EMP');
  expect(run('SELECT COUNT(*) FROM V a JOIN V b ON a.NAME = b.NAME')).toEqual([[6]]);
});
