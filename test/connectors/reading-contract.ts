import { expect, test } from 'vitest';
import { feed, fileToTable, lines, PAIR } from './backends';

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const loaded = (run) => run.kept('inserted').map(({ values }) => Object.values(values));

const WIDE = 'ID bigint key; D decimal(28,8); W decimal(28,0); F double; AT date/time';
const WIDE_ROWS = [
  [
    '-9223372036854775808',
    '-99999999999999999999.99999999',
    '9999999999999999999999999999',
    '0.1',
    '0001-01-01 00:00:00.100001',
  ],
  ['9007199254740992', '0.00000001', '1', '0.30000000000000004', '2024-03-31 02:30:00.000001'],
  [
    '9007199254740993',
    '12345678901234567890.12345678',
    '9007199254740993',
    '-123456.789',
    '9999-12-31 23:59:59.999999',
  ],
  ['9223372036854775807', null, null, null, null],
];

const TEXTS = [
  '😀😀😀😀',
  'Zoë Łukasz 日本語',
  "'); DROP TABLE T; --",
  'a\tb\nc\r\nd',
  '\\',
  '\\N',
  '\\.',
  '\\x41',
  'NULL',
  '?1 $1 ? :TU.V',
  '{fn x} "q", %_',
  ' pad ',
];

export function readingContract(db) {
  /** The rows of a table, as a session reads them. */
  const read = async (table, columns, qualifier = { sortedPorts: 1 }) =>
    loaded(
      await db.load({
        sources: { S: { columns, qualifier, overrides: { table }, ddl: 'SELECT 1' } },
        targets: { OUT: { columns, format: {} } },
        links: ['SQ_S -> OUT'],
      }),
    );

  test('64-bit integers, 28-digit decimals, doubles and microseconds come back whole', async () => {
    const spec = fileToTable(WIDE, WIDE_ROWS.join('\n'));
    spec.sources.S.overrides = { dateFormat: 'YYYY-MM-DD HH24:MI:SS.US' };
    await db.load(spec);

    expect(await db.query('SELECT ID, D, W FROM T ORDER BY ID')).toEqual(WIDE_ROWS.map((row) => row.slice(0, 3)));
    expect(await read('T', WIDE)).toEqual(WIDE_ROWS);
  });

  test('a key is matched to its last digit, and old values are kept to theirs', async () => {
    const columns = 'ID bigint key; K decimal(28,8) key; V string(9)';
    const key = (n) => `9007199254740990${n % 2},12345678901234567890.123456${10 + n}`;
    await db.load(
      fileToTable(
        columns,
        lines(40, (n) => `${key(n)},old`),
      ),
    );
    const run = await db.load(
      feed(
        columns,
        lines(20, (n) => `${2 - (n % 2)},${key(n)},new`),
      ),
    );

    expect(run.counts).toMatchObject({ updated: 10, deleted: 10, rejected: 0 });
    expect(run.kept('updated')[0].old).toEqual({
      ID: '90071992547409901',
      K: '12345678901234567890.12345611',
      V: 'old',
    });
  });

  test('Unicode, and text that looks like SQL, stay text when inserted and as keys', async () => {
    const columns = 'K string(20) key; V string(20); FOUR string(4)';
    await db.load(fileToTable(columns, TEXTS.map((text) => `${quoted(text)},x,😀😀😀😀\n`).join('')));
    const run = await db.load(
      feed(columns, TEXTS.map((text) => `1,${quoted(text)},${quoted(text)},😀😀😀😀\n`).join('')),
    );

    expect(run.counts.updated).toBe(TEXTS.length);
    expect((await db.query('SELECT V FROM T')).flat().sort()).toEqual(TEXTS.toSorted());
    const byCodePoint = TEXTS.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
    expect(await read('T', columns)).toEqual(byCodePoint.map((text) => [text, text, '😀😀😀😀']));
  });

  test('NULL and the empty string stay apart, and long text and bytes whole', async () => {
    const columns = 'ID integer key; V string(30000); B binary(16)';
    const text = "V string(30000) = DECODE(ID, 1, '', 2, NULL, RPAD('é', 20000, 'x'))";
    await db.load({
      sources: { S: { columns: 'ID integer', text: '1\n2\n3\n' } },
      targets: { T: { columns } },
      transformations: {
        X: {
          type: 'expression',
          ports: ['ID integer', text, "B binary(16) = DEC_BASE64(IIF(ID = 2, NULL, 'AFwKCf8n'))"],
        },
      },
      links: ['SQ_S -> X -> T'],
    });
    const copy = await db.load({
      sources: { T: { columns, qualifier: { sortedPorts: 1 } } },
      targets: { U: { columns } },
      links: ['SQ_T -> U'],
    });

    const expected = [
      ['1', '', '005c0a09ff27'],
      ['2', null, null],
      ['3', 'é'.padEnd(20000, 'x'), '005c0a09ff27'],
    ];
    expect(await db.query('SELECT ID, V FROM T ORDER BY 1')).toEqual(expected.map((row) => row.slice(0, 2)));
    expect(loaded(copy)).toEqual(expected);
  });

  test('awkward names are quoted, and match in any case', async () => {
    const table = "Order; --'?1";
    await db.query(`CREATE TABLE "${table}" ("select" int PRIMARY KEY, "a""b\`c" varchar(9), "Größe%" int)`);
    const columns = ['SELECT integer key', 'A"B`C string(9)', 'größe% integer'];
    const target = { overrides: { table: table.toUpperCase() }, ddl: 'SELECT 1' };
    await db.load(
      fileToTable(
        columns,
        lines(20, (n) => `${n},old,1`),
        target,
      ),
    );
    await db.load(
      fileToTable(
        columns,
        lines(20, (n) => `${n},new,2`),
        target,
        { session: { treatSourceRowsAs: 'update' } },
      ),
    );

    expect((await read(table, columns))[19]).toEqual(['20', 'new', '2']);
  });

  test('a source sees pre SQL, and never the rows that its own load writes', async () => {
    await db.load(
      fileToTable(
        PAIR,
        lines(9000, (n) => `${n},v`),
      ),
    );
    const run = await db.load({
      sources: { T: { columns: PAIR, qualifier: { preSql: "INSERT INTO T VALUES (0, 'pre')" } } },
      targets: { AGAIN: { columns: PAIR, overrides: { table: 'T' } } },
      transformations: { X: { type: 'expression', ports: 'N integer in; ID integer = N + 10000; V string(9)' } },
      links: ['SQ_T.ID -> X.N', 'SQ_T -> X -> AGAIN'],
    });

    expect(run.sources[0].read).toBe(9001);
    expect(await db.query('SELECT count(*), max(ID) FROM T')).toEqual([['18002', '19000']]);
  });

  test('a filter, a sort and an override are run', async () => {
    await db.load(fileToTable(PAIR, '1,b\n2,B\n3,a\n4,skip\n'));

    expect(await read('T', 'V string(9)', { filter: 'T.ID < 4', sortedPorts: 1, distinct: true })).toEqual([
      ['B'],
      ['a'],
      ['b'],
    ]);
    expect(await read('T', PAIR, { query: "SELECT max(ID), '?' FROM T; -- the last" })).toEqual([['4', '?']]);
    expect(await read('T', PAIR, { filter: 'ID > 4' })).toEqual([]);
  });

  test.each([true, false])('a lookup finds numbers, text and dates, cached: %s', async (cached) => {
    const stored = 'K decimal(28,2); NAME string(9); SINCE date/time; N integer; V decimal(28,2)';
    const big = '1234567890123456789012';
    const text = `${big}.01,it's,01/01/2024 00:00:00,1,${big}.55\n${big}.02,it's,01/01/2024 00:00:00,1,2\n`;
    await db.load(fileToTable(stored, text, { overrides: { table: 'L' } }));
    const inputs = 'I_K decimal(28,2); I_NAME string(9); I_AT date/time; I_N double';
    const ports = [
      ...inputs.split(';').map((port) => `${port} in`),
      ...stored.split(';').map((port) => `${port} lookup`),
    ];
    const condition = 'K = I_K AND NAME = I_NAME AND SINCE < I_AT AND N < I_N';
    const asked = ['01,1.5', '00,1.5', '01,0.5'].map((end) => `${big}.01,it's,01/01/2024 00:00:${end}\n`);
    const run = await db.load({
      sources: { S: { columns: inputs, text: asked.join('') } },
      targets: { OUT: { columns: 'V decimal(28,2)', format: {} } },
      transformations: { LKP: { type: 'lookup', table: 'l', ports, condition, cached } },
      links: ['SQ_S -> LKP -> OUT'],
    });

    expect(loaded(run)).toEqual([[`${big}.55`], [null], [null]]);
  });

  test('a lookup reads the same values with a cache as without, into ports of other types', async () => {
    await db.query(`CREATE TABLE L (K int, N decimal(20,3), F double precision, V varchar(30));
      INSERT INTO L VALUES (1, -0.005, 0.5, '2024-02-29 01:02:03.5'), (2, 12345678901234567, -3, '2024-02-29'),
        (3, NULL, NULL, NULL), (4, 7.5, 1e15, '02/29/2024 00:00:00')`);
    const columns = 'A decimal(28,3); B double; C bigint; D string(30); E string(30); G date/time';
    const query = 'SELECT K, N AS A, N AS B, N AS C, F AS D, K AS E, V AS G FROM L; -- all';
    const ports = ['ID integer in', 'K integer hidden', ...columns.split(';').map((port) => `${port} lookup`)];

    for (const cached of [true, false]) {
      const run = await db.load({
        sources: { S: { columns: 'ID integer', text: '1\n2\n3\n4\n' } },
        targets: { OUT: { columns, format: {} } },
        transformations: { LKP: { type: 'lookup', query, ports, condition: 'K = ID', cached, multipleMatch: 'any' } },
        links: ['SQ_S -> LKP -> OUT'],
      });

      expect(loaded(run)).toEqual([
        ['-0.005', '-0.005', '0', '0.5', '1', '2024-02-29 01:02:03.5'],
        ['12345678901234567.000', '12345678901234568', '12345678901234567', '-3', '2', '2024-02-29 00:00:00'],
        [null, null, null, null, '3', null],
        ['7.500', '7.5', '8', '1000000000000000', '4', '2024-02-29 00:00:00'],
      ]);
    }
  });

  test('a SQL transformation binds its values, and goes on after an error', async () => {
    await db.load(fileToTable(PAIR, '1,a\n'));
    const ports = 'ID integer in; V string(9) in; SQLError string(400) out; NumRowsAffected integer out';
    const run = await db.load({
      sources: { S: { columns: PAIR, text: "1,twice\n2,');--\n" } },
      targets: { OUT: { columns: 'NumRowsAffected integer', format: {} } },
      transformations: { X: { type: 'sql', query: 'INSERT INTO T VALUES (?ID?, ?V?)', ports } },
      links: ['SQ_S -> X -> OUT'],
    });

    expect(loaded(run)).toEqual([[null], ['1']]);
    expect(await db.query('SELECT V FROM T ORDER BY ID')).toEqual([['a'], ["');--"]]);
  });

  test('tables are listed and described, and a long result can be left unread', async () => {
    await db.query(`CREATE TABLE b_items (a int, b bigint, price decimal(20,2) NOT NULL, name varchar(30), PRIMARY KEY (a, b));
      CREATE TABLE bxitems (other int); CREATE VIEW a_view AS SELECT a FROM b_items`);
    await db.load(
      fileToTable(
        PAIR,
        lines(9000, (n) => `${n},v`),
        { overrides: { table: 'c' } },
      ),
    );
    const database = await db.open();
    database.begin(false);

    expect(database.query('SELECT * FROM c ORDER BY 1').open({ exact: false }).next()[0]).toEqual([1, 'v']);
    database.rollback();
    expect(database.tables().toSorted()).toEqual(['a_view', 'b_items', 'bxitems', 'c']);
    expect(database.describe('missing')).toBeUndefined();
    expect(database.describe('B_ITEMS').columns).toMatchObject([
      { name: 'a', type: expect.stringMatching(/^int/i), primaryKey: true },
      { name: 'b', type: 'bigint', primaryKey: true },
      { name: 'price', type: expect.stringMatching(/^(decimal|numeric)\(20,2\)$/), primaryKey: false, notNull: true },
      { name: 'name', type: 'varchar(30)', notNull: false },
    ]);
  });
}
