import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BatchPacker } from '../../src/engine/connectors/changes/batch-packer';
import { BatchReader } from '../../src/engine/connectors/changes/batch-reader';
import { BinaryCopy } from '../../src/engine/connectors/postgres/copy-binary';
import { copyIn } from '../../src/engine/connectors/postgres/copy-in';
import { copyText, RowParser } from '../../src/engine/connectors/postgres/copy-text';
import { connect } from '../../src/engine/connectors/postgres/driver';
import { Change } from '../../src/engine/connectors/server/change';
import { PASSWORD } from '../support/servers';
import { feed, fileToTable, lines, numbered } from './backends';

const fractions = fc
  .sample(fc.tuple(fc.integer({ min: 1, max: 15 }), fc.maxSafeInteger(), fc.nat(4)), { seed: 7, numRuns: 40 })
  .map(([digits, units, places]) => (units % 10 ** digits) / 10 ** places);
const WHOLES = [
  0,
  -0,
  -1,
  1.5,
  32_767,
  -32_768,
  32_768,
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 31,
  -(2 ** 32),
  1 - 2 ** 53,
  '7',
];
const NUMBERS = [0, -0, 0.0001, -0.0001, 0.00001, 0.995, -999.995, 9999, 1e4, 1e8 + 0.01, 1e15 - 1, 1e15];
const DAYS = [
  '0001-01-01',
  '1582-10-10',
  '1800-02-28',
  '1999-12-31',
  '2000-01-01',
  '2023-02-29',
  '2285-01-01',
  '9999-12-31',
];
const MOMENTS = DAYS.flatMap((day) =>
  ['00:00:00', '23:59:59.999999', '12:00:00.0000005'].map((time) => `${day} ${time}`),
);
const TEXTS = [
  '',
  'abc',
  'abc  ',
  'abcd',
  'é😀ß',
  '\\N',
  '\\.',
  'a\tb',
  '\r\n',
  'a\0',
  1.5,
  2n ** 60n,
  Uint8Array.of(1),
];

const VALUES = {
  smallint: WHOLES,
  integer: WHOLES,
  bigint: WHOLES,
  positive: WHOLES,
  numeric: [...NUMBERS, ...fractions],
  'numeric(5,2)': NUMBERS,
  'double precision': [...NUMBERS, 5e-324, Number.MAX_VALUE],
  date: MOMENTS,
  timestamp: MOMENTS,
  'timestamp(0)': MOMENTS,
  text: TEXTS,
  'varchar(3)': TEXTS,
  'char(3)': TEXTS,
};

export function changesOf(values, kind = {}) {
  const packer = new BatchPacker();
  packer.allow(1);
  for (const value of values) {
    packer.value(value);
    packer.endRow(0);
  }
  const reader = new BatchReader(packer.take());
  return values.map((_, index) => new Change(kind, reader, index));
}

async function rowsOf(batches) {
  const rows = [];
  for await (const batch of batches) {
    const reader = new BatchReader(batch);
    rows.push(...numbered(reader.length, (n) => reader.row(n - 1)));
  }
  return rows;
}

/** PostgreSQL's quick ways in and out, each against its plain way. */
export function copyContract(db) {
  async function open() {
    const driver = await connect({ name: 'DB', url: db.url, password: PASSWORD, isTrusted: true });
    onTestFinished(() => driver.close());
    return driver;
  }

  test('a binary COPY stores and refuses what a COPY of text does', async () => {
    const driver = await open();
    await driver.run('CREATE DOMAIN positive AS integer NOT NULL CHECK (VALUE > 0)');
    const outcome = (format, chunks) =>
      copyIn(driver.client, `COPY t FROM STDIN ${format}`, chunks).then(
        async () => (await driver.run('DELETE FROM t RETURNING v::text')).rows,
        ({ code }) => code,
      );

    for (const [type, values] of Object.entries(VALUES)) {
      await driver.run(`DROP TABLE IF EXISTS t; CREATE TABLE t (v ${type})`);
      const { columns } = await driver.describe('t', '');
      const encoded = changesOf([null, ...values])
        .map((change) => [change, new BinaryCopy(columns, [change])])
        .map(([change, copy]) => [change, copy.isPossible ? Buffer.concat([...copy.chunks()]) : undefined])
        .filter(([, bytes]) => bytes);
      expect(encoded.length, type).toBeGreaterThan(5);
      for (const [change, bytes] of encoded) {
        const asText = await outcome('', copyText([change]));
        expect(await outcome('(FORMAT binary)', [bytes]), `${change.row} as ${type}`).toEqual(asText);
      }
    }
  });

  test('a batch goes on as text from its first unusual row, and is refused whole', async () => {
    const driver = await open();
    await driver.run('CREATE TABLE t (n serial, v numeric CHECK (v > 0))');
    const table = await driver.describe('t', '');
    const writer = { table, columns: table.columns.slice(1) };
    const values = numbered(9000, (n) => (n === 6000 ? 0.000001 : n));
    const binary = new BinaryCopy(writer.columns, changesOf(values));
    expect([[...binary.chunks()].length, binary.taken]).toEqual([2, 5999]);

    expect(await driver.insertRows(writer, changesOf(values))).toBe(9000);
    expect((await driver.run('DELETE FROM t RETURNING v')).rows.flat()).toEqual(values.map(String));

    const bad = values.with(7000, -1);
    const run = await db.load(fileToTable('V double', `${bad.join('\n')}\n`));
    expect(run.rejects).toMatchObject([{ source: 'S.csv line 7001' }]);
    expect((await db.query('SELECT v FROM t ORDER BY n')).flat()).toEqual(bad.toSpliced(7000, 1).map(String));
  });

  test('a COPY out gives the values that a query gives', async () => {
    const driver = await open();
    await driver.begin(false);
    const queries = [
      String.raw`SELECT * FROM unnest(
        ARRAY['', NULL, '\N', 'N', '\.', E'\t\n\r\b\f\013\001\\', 'é😀', repeat('é', 600000)],
        ARRAY[0, NULL, -7, 9007199254740991, 9007199254740993, -9223372036854775808]::bigint[],
        ARRAY[true, false], ARRAY['\x', '\x005c4eff']::bytea[], ARRAY['-0.0010', 'NaN']::numeric[],
        ARRAY['0.1', '-Infinity', '1e-300']::float8[], ARRAY['2024-06-01 12:00+02']::timestamptz[],
        ARRAY['{"a": "\\\n"}']::jsonb[], ARRAY['a']::char(3)[]) -- the end`,
      `SELECT ${numbered(1500, (n) => `n + ${n}`)} FROM generate_series(1, 100) n`,
      'SELECT 1 WHERE false',
    ];

    for (const sql of queries) {
      const [copied, { rows }] = [await rowsOf(driver.streamAlone(sql)), await driver.run(sql)];
      expect(copied.length).toBe(rows.length);
      expect(copied.slice(-15)).toEqual(rows.slice(-15));
    }
  });

  test('a COPY out waits for a slow reader, can be left, and tells of a late error', async () => {
    const driver = await open();
    const started = async (sql) => {
      await driver.begin(false);
      const stream = driver.streamAlone(sql);
      return { stream, first: (await stream.next()).value.kinds.length };
    };

    const slow = await started('SELECT generate_series(1, 100000)');
    await expect.poll(() => driver.client.connection.stream.isPaused()).toBe(true);
    const rest = await rowsOf(slow.stream);
    expect([slow.first + rest.length, rest.at(-1)]).toEqual([100_000, [100_000]]);
    await driver.end('ROLLBACK');

    const endless = await started('SELECT generate_series(1, 1e12::bigint)');
    const parsing = vi.spyOn(RowParser.prototype, 'add');
    onTestFinished(() => parsing.mockRestore());
    await endless.stream.return();
    expect(parsing.mock.calls.length).toBe(0);
    await driver.end('ROLLBACK');

    const failing = await started('SELECT 1 / (20000 - generate_series(1, 30000))');
    await expect(rowsOf(failing.stream)).rejects.toMatchObject({ state: '22012' });
    await driver.end('ROLLBACK');
    expect((await driver.run('SELECT 1')).rows).toEqual([[1]]);
  });

  test("a slow reader outlasts the server's limit on a statement's time", async () => {
    const driver = await open();
    await driver.begin(false);
    await driver.run('SET LOCAL statement_timeout = 1000');
    const stream = driver.streamAlone("SELECT n, repeat('x', 500) FROM generate_series(1, 40000) n");
    const first = (await stream.next()).value.kinds.length;
    await new Promise((resolve) => setTimeout(resolve, 1100));

    expect(first + (await rowsOf(stream)).length).toBe(40_000);
  });

  test('a COPY out is put aside for a statement that comes in its middle', async () => {
    const driver = await open();
    await driver.begin(false);
    const stream = driver.streamAlone("SELECT n, 'é' || n FROM generate_series(1, 100000) n");
    const first = (await stream.next()).value.kinds.length;

    expect((await driver.run('SELECT 1')).rows).toEqual([[1]]);
    expect(`${await rowsOf(stream)}`).toBe(`${numbered(100_000 - first, (n) => [first + n, `é${first + n}`])}`);
  });

  test.each([
    ['a row that its port cannot take', false, 'repeat', 'lookup-row'],
    ['Stop', true, 'left', 'stopped'],
  ])('a session ends in the middle of an endless lookup: %s', async (_, stops, text, code) => {
    const query = `SELECT generate_series(1, 1e12::bigint) AS K, ${text}('x', 10) AS V`;
    const ports = 'ID integer in; K bigint hidden; V string(9) lookup';
    let asked = 0;
    const run = await db.load({
      sources: { S: { columns: 'ID integer', text: '1\n' } },
      targets: { OUT: { columns: 'V string(9)', format: {} } },
      transformations: { LKP: { type: 'lookup', query, ports, condition: 'K = ID' } },
      links: ['SQ_S -> LKP -> OUT'],
      stopRequested: () => stops && ++asked > 20,
      fails: true,
    });

    expect(run.error.code).toBe(code);
  });

  test('changes as sets keep awkward text whole, in keys and in values', async () => {
    const texts = ['', 'NULL', '\\N', '{a,b}', '"', 'a\\', ' é😀 ', '\t\n', '1', '01'];
    await db.query('CREATE TABLE T (ID text PRIMARY KEY, V text)');
    await db.query("INSERT INTO T SELECT unnest($1::text[]), 'old'", [texts]);
    const quoted = texts.map((text) => `"${text.replaceAll('"', '""')}"`);
    const rows = lines(9, (n) => `1,${quoted[n]},${n === 1 ? '' : quoted[n]}`);
    const run = await db.load(feed('ID string(9) key; V string(9)', rows));

    expect(run.counts).toMatchObject({ updated: 9, rejected: 0 });
    expect(Object.fromEntries(await db.query('SELECT * FROM T'))).toEqual({
      ...Object.fromEntries(texts.map((text) => [text, text])),
      '': 'old',
      NULL: null,
    });
  });

  test('keys are the same exactly when they are spelled alike, whatever holds them', () => {
    const values = [5, '5', 5n, '05', 0, -0, '-0', 1.5, '1.5', 2n ** 60n, `${2n ** 60n}`, 2n ** 60n + 1n];
    const keys = changesOf(values, { writer: { keys: [{ index: 0 }] } }).map(({ key }) => key);

    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 0, 3, 4, 4, 6, 7, 7, 9, 9, 11]);
  });
}
