import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SqliteDatabase } from '../../src/engine/connectors/sqlite/database';
import { openSqlite, routinesOn } from '../../src/engine/connectors/sqlite/driver';
import { SqliteQuery } from '../../src/engine/connectors/sqlite/query';
import { isRepeatable } from '../../src/engine/connectors/sqlite/repeatable';
import { load } from '../support/load';

const INPUTS = 'N integer; W string(5); P decimal(28,4)';
const KEYS = fc.sample(
  fc.tuple(
    fc.constantFrom('', 0, 1, 2, 3, 9),
    fc.constantFrom('', 'a', 'A', 'é'),
    fc.constantFrom('', '1.5', '1.50', '12345678901234567890.1', '12345678901234567890.10'),
  ),
  { seed: 7, numRuns: 600, unbiased: true },
);
const L = {
  columns: 'K integer; C string(5); V string(40)',
  rows: [
    [1, 'a', 'one'],
    [1, 'a', 'uno'],
    [1, 'é', null],
    [2, 'A', 'a text that is too long for its port'],
    [3, 'a', Buffer.from('bytes')],
  ],
};

const lookup = (more) => ({
  type: 'lookup',
  table: 'L',
  cached: false,
  condition: 'K = N AND C = W',
  ports: `${INPUTS}; K integer lookup; C string(5) lookup; V string(30) lookup`,
  ...more,
});
const sql = (query, more) => ({
  type: 'sql',
  query,
  ports: `${INPUTS}; SQLError string(99) out; V string(30) out`,
  ...more,
});

async function asking(X, session = {}, more = {}) {
  const spies = [vi.spyOn(SqliteQuery.prototype, 'ask'), vi.spyOn(SqliteDatabase.prototype, 'run')];
  onTestFinished(() => void vi.restoreAllMocks());
  const run = await load({
    sources: { S: { columns: INPUTS, text: KEYS.join('\n') } },
    targets: { T: { columns: 'N integer; V string(30); SQLError string(99)', format: {} } },
    tables: { L },
    transformations: { X },
    links: ['SQ_S -> X -> T'],
    session: { highPrecision: true, onLoss: 'powercenter', ...session },
    ...more,
  });
  const queries = spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  vi.restoreAllMocks();
  const lines = run.file('TgtFiles/T.out').replaceAll('"', '').trim().split(/\r?\n/);
  const warnings = run.log.split('\n').filter((line) => line.startsWith('WARNING'));
  return { queries, lines, seen: [lines, warnings, run.transformations, run.rejects.map(({ reason }) => reason)] };
}

test.each([
  ['a lookup', lookup({ multipleMatch: 'last' })],
  ['a lookup of all values', lookup({ multipleMatch: 'all', condition: 'K <= N' })],
  ['a lookup that reports several matches', lookup({ multipleMatch: 'error' })],
  ['a query', sql('SELECT V FROM L WHERE K = ?N? AND C = ?W?')],
  ['a passive query', sql('SELECT upper(V) FROM L WHERE K >= ?N?', { active: false })],
  ['queries after an apostrophe in a comment', sql("-- it's\nSELECT 0 WHERE 0; SELECT ?N? WHERE 'x' <> ''")],
  ['a query of a decimal', sql("SELECT '' || ?P?")],
  ['queries, of which one can fail', sql('SELECT count(*) FROM L; SELECT json(?W?)', { continueOnError: true })],
])('%s gives the same from memory as from the database', async (_, X) => {
  const [remembering, forgetting] = [await asking(X), await asking(X, { memoryMegabytes: 0 })];

  expect(remembering.seen).toEqual(forgetting.seen);
  expect(remembering.queries).toBeLessThan(forgetting.queries * 0.6);
});

describe('the database is asked each time', () => {
  const different = ({ lines }) => new Set(lines).size;

  test('by a lookup of a view that draws numbers', async () => {
    const view = { sql: 'create view R as select K, C, random() as V from L' };

    expect(different(await asking(lookup({ table: 'R', condition: 'K = N' }), {}, view))).toBeGreaterThan(200);
  });

  test.each([
    'SELECT random()',
    'INSERT INTO L (K) VALUES (1) RETURNING rowid',
    'INSERT INTO L (K) VALUES (1); SELECT count(*) FROM L',
  ])('by %s', async (query) => {
    expect(different(await asking(sql(query)))).toBeGreaterThanOrEqual(KEYS.length);
  });

  test('by a query with a substitution', async () => {
    const { lines } = await asking(sql("SELECT 'is ~N~'"));

    expect(lines).toEqual(KEYS.map(([n]) => `${n},is ${n},`));
  });

  test('by a query of what a target writes', async () => {
    const targets = { T: { columns: 'V string(30)', format: {} }, U: { columns: 'N integer' } };
    const more = { targets, links: ['SQ_S -> X -> T', 'X -> U'] };

    expect((await asking(sql('SELECT count(*) FROM U'), {}, more)).lines).toEqual(KEYS.map((_, at) => `${at}`));
  });

  test('in a session that commits on its way, and so lets others write', async () => {
    const { queries } = await asking(sql('SELECT count(*) FROM L'), { commitType: 'source', commitInterval: 100 });

    expect(queries).toBe(KEYS.length);
  });
});

test.each([
  ['SELECT max(lower(K)) FROM L WHERE K LIKE ?', true],
  ["SELECT strftime('%f', ?)", false],
  ['SELECT current_timestamp, ?', false],
  ['SELECT total_changes(), ?', false],
  ['SELECT own(?)', false],
  ['SELECT * FROM pragma_table_info(?)', false],
])('%s is repeatable: %s', (query, expected) => {
  const database = openSqlite(':memory:').exec('create table L (K)');
  routinesOn(database).defineFunction('own', Date.now, { deterministic: true, varargs: true, safeIntegers: true });

  expect(isRepeatable(database, query, 1)).toBe(expected);
});

test.each(["-- it's\n", "/* it's ?W? */", `1 "it's",`])('a port is bound after %j', async (before) => {
  const query = `SELECT V FROM (SELECT ${before} V, K FROM L) WHERE K = ?N? AND V <> 'uno'`;
  const { lines } = await asking(sql(query));

  expect(new Set(lines.filter((line) => line.startsWith('1,')))).toEqual(new Set(['1,one,']));
});
