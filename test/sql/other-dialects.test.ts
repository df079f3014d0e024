import { describe, expect, test } from 'vitest';
import { database } from './database';

const SQL_SERVER = 'Microsoft SQL Server';

describe('SQL Server', () => {
  test.each([
    ['GETDATE()', '2024-03-15 10:20:30.5'],
    ['CAST(GETDATE() AS DATE)', '2024-03-15 00:00:00'],
    ["DATEADD(DAY, 1, CAST('03/31/2024' AS DATE))", '2024-04-01 00:00:00'],
    ["DATEADD(mm, 1, '2024-02-29')", '2024-03-29 00:00:00'],
    ['DATEADD(month, DATEDIFF(month, 0, GETDATE()), 0)', '2024-03-01 00:00:00'],
    ["DATEDIFF(year, '2023-12-31', '2024-01-01')", 1],
    ["DATEDIFF(week, '2024-03-09', '2024-03-10')", 1],
    ["DATEDIFF(hh, '2024-03-15 10:59', '20240315')", -10],
    ['DATEPART(weekday, GETDATE()) * 100 + DATEPART(wk, GETDATE())', 611],
    ['DATENAME(month, GETDATE())', 'March'],
    ['YEAR(GETDATE()) + MONTH(GETDATE()) + DAY(GETDATE())', 2042],
    ['EOMONTH(GETDATE(), -1)', '2024-02-29 00:00:00'],
    ['DATEFROMPARTS(2024, 1, 2)', '2024-01-02 00:00:00'],
    ['CONVERT(VARCHAR(10), GETDATE(), 120)', '2024-03-15'],
    ['CONVERT(CHAR(8), GETDATE(), 112)', '20240315'],
    ["CONVERT(DATETIME, '02/01/2024', 103)", '2024-01-02 00:00:00'],
    ["CAST(CAST('2024-03-05 09:07' AS DATETIME) AS VARCHAR(MAX))", 'Mar  5 2024  9:07AM'],
    ['CAST(CAST(GETDATE() AS DATE) AS NVARCHAR(20))', '2024-03-15'],
    ['CAST(2.7 AS INT)', 2],
    ['CAST(CAST(5 AS DECIMAL(5, 2)) AS VARCHAR(9))', '5.00'],
    ["TRY_CAST('x' AS INT)", null],
    ["TRY_CONVERT(DATE, '2024-13-01')", null],
    ["ISNUMERIC('1.5') + ISDATE('soon')", 1],
    ['-7 / 2', -3],
    ['7 / 2.0', 3.5],
    ['CAST(7 AS FLOAT) / 2', 3.5],
    ['7 % 4', 3],
    ["'' + 1", 1],
    ["CAST('' AS DATETIME)", '1900-01-01 00:00:00'],
    ['ROUND(2.789, 1, 1)', 2.7],
    ["'1' + '2'", '12'],
    ["'1' + 2", 3],
    ["'a' + NULL", null],
    ["CONCAT('a', NULL, 0.5)", 'a0.5'],
    ["ISNULL('', 'x')", ''],
    ["IIF('a' = 'A ', 1, 0)", 1],
    ["LEN('ab ')", 2],
    ["SUBSTRING('abc', 0, 2) + LEFT('abc', 2) + RIGHT('abc', 5)", 'aababc'],
    ["CHARINDEX('B', 'abc')", 2],
    ["REPLACE('aA', 'a', 'x') + REPLICATE('-', 2) + SPACE(1) + CHAR(65) + REVERSE(N'ab')", 'xx-- Aba'],
  ])('%s is %j', async (expression, value) => {
    const { run } = await database(SQL_SERVER);
    expect(run(`SELECT ${expression}`)).toEqual([[value]]);
  });
});

test.each([
  [SQL_SERVER, 'SELECT TOP 2 [ID] FROM [db].[dbo].[EMP] WITH (NOLOCK) ORDER BY DEPT, ID', [3, 1]],
  [SQL_SERVER, 'SELECT TOP (1) N = ID FROM db..EMP e (NOLOCK) ORDER BY N DESC OPTION (MAXDOP 1)', [4]],
  [SQL_SERVER, 'SELECT TOP 1 ID FROM EMP UNION ALL SELECT TOP 1 DEPT FROM DEPT', [1, 10]],
  [SQL_SERVER, "SELECT ID FROM EMP WHERE NAME = 'ann'", [1, 4]],
  [SQL_SERVER, "SELECT ID FROM EMP WHERE NAME LIKE '[a-b]__'", [1, 2, 4]],
  [SQL_SERVER, 'SELECT ID FROM EMP ORDER BY NAME, ID', [1, 4, 2, 3]],
  [SQL_SERVER, 'SELECT COUNT(*) FROM (SELECT DISTINCT NAME FROM EMP) x', [3]],
  [SQL_SERVER, 'SELECT COUNT(*) FROM EMP GROUP BY NAME ORDER BY 1', [1, 1, 2]],
  [SQL_SERVER, "SELECT NAME FROM EMP EXCEPT SELECT 'ann' ORDER BY 1", ['bob', 'Cy']],
  [SQL_SERVER, 'SELECT COUNT(*) FROM EMP a JOIN EMP b ON a.NAME = b.NAME', [6]],
  [SQL_SERVER, 'SELECT MAX(NAME), AVG(ID) FROM EMP', ['Cy', 2]],
  [SQL_SERVER, "SELECT ID FROM EMP WHERE HIRED = '2021-06-15'", [2]],
  ['DB2', 'SELECT ID FROM EMP ORDER BY DEPT DESC FETCH FIRST 1 ROWS ONLY FOR READ ONLY WITH UR', [3]],
  ['DB2', 'SELECT CURRENT DATE - 1 MONTH + 2 DAYS FROM SYSIBM.SYSDUMMY1', ['2024-02-17 00:00:00']],
  [
    'DB2',
    "SELECT DAYS(CURRENT DATE) - DAYS('2024-03-01'), CHAR(CURRENT DATE) FROM SYSIBM.SYSDUMMY1",
    [14, '2024-03-15'],
  ],
  ['DB2', "SELECT ID FROM EMP WHERE NAME = 'ANN' AND HIRED < '2024-03-01-00.00.00.000000'", [4]],
  [SQL_SERVER, 'SELECT 1 UNION SELECT 2 INTERSECT SELECT 2', [1, 2]],
  [
    'DB2',
    "SELECT DECIMAL(2.79, 3, 1), STRIP(' a') CONCAT 'b', HIRED - (ID + 1) DAYS FROM EMP WHERE ID = 2",
    [2.7, 'ab', '2021-06-12 00:00:00'],
  ],
  ['Teradata', 'SEL ID MOD 3 FROM DB..EMP WHERE ID = 4', [1]],
  ['DB2', "SELECT 'a' || NULL, 7 / 2 FROM SYSIBM.SYSDUMMY1", [null, 3]],
  [
    'Teradata',
    'SEL ID FROM EMP QUALIFY ROW_NUMBER() OVER (PARTITION BY DEPT ORDER BY ID DESC) = 1 ORDER BY 1',
    [2, 3, 4],
  ],
  ['Teradata', 'LOCKING ROW FOR ACCESS SELECT ZEROIFNULL(DEPT) D, D + 1 FROM EMP GROUP BY 1 HAVING D = 0', [0, 1]],
  ['Netezza', "SELECT HIRED::DATE + INTERVAL '1 day' FROM EMP ORDER BY ID LIMIT 1", ['2020-02-01 00:00:00']],
  [
    'PostgreSQL',
    "SELECT CONCAT('a', NULL, 'b'), GREATEST(1, NULL, 3), REGEXP_REPLACE('aa', 'a', 'b')",
    ['ab', 3, 'ba'],
  ],
  ['PostgreSQL', "SELECT 'a_b' LIKE 'a\\_b', TO_DATE('2024-03-05 10', 'YYYY-MM-DD HH24')", [1, '2024-03-05 00:00:00']],
  ['PostgreSQL', "SELECT CODE || 'x', CONCAT(CODE, 'x'), LENGTH(CODE) FROM EMP WHERE ID = 2", ['Bx', 'B  x', 1]],
  ['PostgreSQL', "SELECT ASCII(''), ASCII('é'), REPEAT('a', -1), REPEAT('a', NULL)", [0, 233, '', null]],
  ['PostgreSQL', "SELECT CAST('abc' AS CHAR), 'abc'::character, CAST('abc' AS VARCHAR)", ['a', 'a', 'abc']],
  [
    'PostgreSQL',
    "SELECT 'a' = 'a ', 'a' IN ('a '), COALESCE('a', 'b') = 'a ', CODE = 'A ' FROM EMP WHERE ID = 1",
    [0, 0, 0, 1],
  ],
  [
    'PostgreSQL',
    "SELECT TO_DATE('69-01-02', 'YY-MM-DD'), TO_DATE('70-01-02', 'YY-MM-DD'), TO_DATE('2070-01-02', 'YY-MM-DD'), '02-JAN-60'::date",
    ['2069-01-02 00:00:00', '1970-01-02 00:00:00', '2070-01-02 00:00:00', '2060-01-02 00:00:00'],
  ],
  ['PostgreSQL', "SELECT EXTRACT(SECOND FROM NOW()), DATE_PART('second', NOW()) || ''", [30.5, '30.5']],
  [
    'MySQL',
    "SELECT ASCII(''), ASCII('é'), REPEAT('a', -1), SPACE(-1), EXTRACT(SECOND FROM NOW())",
    [0, 195, '', '', 30],
  ],
  ['PostgreSQL', "SELECT '01/02/60'::date, X = 'a ' FROM (SELECT 'a' AS X) t", ['2060-01-02 00:00:00', 0]],
  ['MySQL', "SELECT SUBSTR('abcde', -2), SUBSTR('abc', 0), LENGTH('é'), '1' + '2'", ['de', '', 2, 3]],
  ['MySQL', "SELECT INSTR('ABC', 'b'), CONCAT(CODE, 'x') FROM EMP WHERE ID = 2", [2, 'Bx']],
  ['MySQL', "SELECT COUNT(*) FROM (SELECT 'a' AS N UNION SELECT 'A') x", [1]],
  ['ODBC', "SELECT {fn UCASE(NAME)} FROM EMP WHERE HIRED = {d '2021-06-15'}", ['BOB']],
])('%s: %s', async (databaseType, sql, values) => {
  const { run } = await database(databaseType);
  expect(run(sql).flat()).toEqual(values);
});

test.each([
  [SQL_SERVER, 'SELECT TOP 5 PERCENT ID FROM EMP', 'PERCENT'],
  [SQL_SERVER, 'SELECT * FROM EMP CROSS APPLY (SELECT 1 a) x', 'CROSS APPLY'],
  [SQL_SERVER, 'EXEC dbo.load 1', 'stored procedure'],
  ['DB2', 'SELECT HIRED - HIRED FROM EMP', 'One date minus another'],
  ['PostgreSQL', 'SELECT HIRED - HIRED FROM EMP', 'One timestamp minus another'],
  ['PostgreSQL', 'SELECT EXTRACT(MILLISECOND FROM HIRED) FROM EMP', 'The date part'],
  ['PostgreSQL', "SELECT DATE_PART('week', HIRED) FROM EMP", 'The date part week'],
  ['MySQL', 'SELECT HIRED + 1 FROM EMP', 'A date used as a number'],
  ['MySQL', "SELECT NAME || 'x' FROM EMP", 'OR in MySQL'],
  ['MySQL', "SELECT 'a\\nb'", 'backslash'],
  ['MySQL', "SELECT TRIM('ab' FROM NAME) FROM EMP", 'TRIM'],
  ['MySQL', "SELECT REGEXP_SUBSTR(NAME, 'a') FROM EMP", 'REGEXP_SUBSTR'],
  ['ODBC', 'SELECT ID / 2 FROM EMP', 'division of two whole numbers'],
])('%s: %s is refused by name', async (databaseType, sql, words) => {
  const { run } = await database(databaseType);
  expect(() => run(sql)).toThrow(
    expect.objectContaining({ code: 'unsupported', message: expect.stringContaining(words) }),
  );
});
