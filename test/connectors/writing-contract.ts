import fc from 'fast-check';
import { expect, test } from 'vitest';
import { load } from '../support/load';
import { asText } from '../support/servers';
import { feed, fileToTable, lines, numbered, PAIR } from './backends';

const create = (name = 'T') => `CREATE TABLE ${name} (ID int PRIMARY KEY, V varchar(9))`;
const OPTIONS = ['insert', 'updateAsUpdate', 'updateAsInsert', 'updateElseInsert', 'delete'];

/** All that a user can see of each target's rows, but for the words of the database's own messages. */
export function outcomeOf(run) {
  const kept = ['rejected', 'unmatched', 'inserted', 'updated', 'deleted'].flatMap(run.kept);
  return run.targets.map((counts) => ({
    counts,
    bad: run.bad(counts.name),
    kept: kept
      .filter(({ instance }) => instance === counts.name)
      .map(({ outcome, code, values, old, source }) => JSON.stringify([outcome, source, code, values, old]))
      .sort(),
  }));
}

export function writingContract(db) {
  /** Runs a design here, and on a SQLite file, whose writer takes a row at a time and has tests of its own. */
  async function expectSameAsRowAtATime(spec, setUp, order) {
    await db.query(setUp);
    const run = await db.load(spec);
    const targets = Object.entries(spec.targets).map(([name, target]) => [name, { ...target, ddl: 'SELECT 1' }]);
    const reference = await load({ ...spec, targets: Object.fromEntries(targets), sql: setUp });

    expect(outcomeOf(run)).toEqual(outcomeOf(reference));
    for (const [name] of targets) {
      const select = `SELECT * FROM ${name} ORDER BY ${order}`;
      expect(await db.query(select)).toEqual(asText(reference.query(select)));
    }
    return run;
  }

  test('inserts, updates and deletes, and keeps the old values', async () => {
    await db.query(`${create()}; INSERT INTO T VALUES (1, 'old'), (2, 'gone')`);
    const run = await db.load(feed(PAIR, '0,3,new\n1,1,changed\n2,2,x\n1,9,nobody\n3,4,flagged\n0,1,twice\n'));

    expect(await db.query('SELECT V FROM T ORDER BY ID')).toEqual([['changed'], ['new']]);
    expect(run.counts).toMatchObject({ inserted: 1, updated: 1, deleted: 1, rejected: 3 });
    expect(run.kept('updated')).toMatchObject([{ values: { V: 'changed' }, old: { ID: '1', V: 'old' } }]);
    expect(run.kept('deleted')).toMatchObject([{ values: { ID: '2', V: 'gone' } }]);
    expect(run.bad()).toBe('1,D,9,D,nobody,D\n3,D,4,D,flagged,D\n0,D,1,D,twice,D\n');
  });

  test.each(['reject', 'powercenter'])(
    'each type of row meets each set of target options, under %s',
    async (onLoss) => {
      const targets = Array.from({ length: 32 }, (_, bits) => [
        `T${bits}`,
        { settings: Object.fromEntries(OPTIONS.map((option, index) => [option, Boolean(bits & (1 << index))])) },
      ]);
      const text = [0, 1, 2, 3].map((type) => `${type},${type},match\n${type},${type + 10},miss\n`).join('');
      const spec = feed(PAIR, text, Object.fromEntries(targets));
      const rows = "(0, 'old'), (1, 'old'), (2, 'old'), (3, 'old')";
      const setUp = targets.map(([name]) => `${create(name)}; INSERT INTO ${name} VALUES ${rows}`);

      await expectSameAsRowAtATime({ ...spec, session: { ...spec.session, onLoss } }, setUp.join(';'), 'ID');

      expect(`${await db.query('SELECT * FROM T31 ORDER BY ID')}`).toBe('0,old,1,match,3,old,10,miss,11,miss');
    },
  );

  const TABLES = {
    'a key': 'ID int PRIMARY KEY, V varchar(9) NOT NULL, N int CHECK (N < 97)',
    'a second unique column': 'ID int PRIMARY KEY, V varchar(9) NOT NULL, N int UNIQUE',
    'no key of its own': 'ID int, V varchar(9) NOT NULL, N int CHECK (N < 97)',
  };
  test.each(
    Object.keys(TABLES).flatMap((shape, index) => [
      [shape, 'update', index],
      [shape, 'update else insert', index + 10],
    ]),
  )('batches give what a row at a time gives: a table with %s, and %s', async (shape, mode, seed) => {
    const row = fc.tuple(fc.nat(2), fc.nat(300), fc.nat(60), fc.nat(99));
    const changes = fc.sample(fc.noBias(row), { seed, numRuns: 300 });
    // Most inserts are of a new key, so that many rows in turn are good.
    const text = changes
      .map(([type, id, v, n]) => `${type},${type || v < 9 ? id : id * 2 + 1},${v ? `v${v}` : ''},${n}\n`)
      .join('');
    const rows = numbered(150, (n) => `(${n * 2}, 'old', ${n < 50 ? n : 'NULL'})`);
    const spec = feed(`${PAIR}; N integer`, text, { T: { settings: { updateElseInsert: mode !== 'update' } } });
    const setUp = `CREATE TABLE T (${TABLES[shape]}); INSERT INTO T VALUES ${rows}`;

    const run = await expectSameAsRowAtATime(spec, setUp, 'ID, V, coalesce(N, -1)');

    for (const count of ['inserted', 'updated', 'deleted', 'rejected']) expect(run.counts[count]).toBeGreaterThan(10);
  });

  test('a bad row in a batch is rejected alone', async () => {
    await db.query('CREATE TABLE T (ID int PRIMARY KEY, V varchar(9) NOT NULL)');
    const text = lines(5000, (n) => (n === 1 || n === 5000 ? `${n},` : `${n === 2500 ? 7 : n},v`));
    const run = await db.load(fileToTable(PAIR, text));

    expect(await db.query('SELECT count(*) FROM T')).toEqual([['4997']]);
    expect(run.rejects).toMatchObject([
      { source: 'S.csv line 1', code: 'constraint', port: 'V' },
      { source: 'S.csv line 2500', code: 'constraint', values: { ID: '7' } },
      { source: 'S.csv line 5000', code: 'constraint', port: 'V' },
    ]);
  });

  test('a row is refused for a parent that comes after it', async () => {
    const spec = fileToTable(
      'ID integer key; BOSS integer',
      lines(30, (n) => `${n},${n === 10 ? 20 : 1}`),
    );
    await db.query('CREATE TABLE T (ID int PRIMARY KEY, BOSS int, FOREIGN KEY (BOSS) REFERENCES T (ID))');

    expect((await db.load(spec)).rejects).toMatchObject([{ values: { ID: '10' } }]);
  });

  test('an update override takes the ports that it names', async () => {
    await db.query(`${create()}; INSERT INTO T VALUES (1, 'a'), (2, 'b'), (3, 'c')`);
    const overrides = { updateOverride: "UPDATE T SET V = :TU.V WHERE ID >= :TU.ID AND V <> '?'" };
    const run = await db.load(feed(PAIR, "1,2,it's\n1,7,none\n", { T: { overrides } }));

    expect(await db.query('SELECT V FROM T ORDER BY ID')).toEqual([['a'], ["it's"], ["it's"]]);
    expect(run.counts).toMatchObject({ updated: 2, rejected: 1 });
  });

  test('an update override that cannot be read names its target', async () => {
    await db.query(`${create()}; INSERT INTO T VALUES (1, 'a')`);
    const overrides = { updateOverride: 'UPDATE T SET V = :TU.V WHERE ID = = :TU.ID' };
    const run = await db.load({ ...feed(PAIR, '0,2,new\n1,1,b\n', { T: { overrides } }), fails: true });

    expect(run.error.message).toMatch(/^T, update override: .*syntax/);
  });

  test('pre SQL, truncation and post SQL share the transaction', async () => {
    await db.query(
      `${create()}; INSERT INTO T VALUES (9, 'old'); CREATE TABLE NOTES (N int); INSERT INTO NOTES VALUES (0)`,
    );
    const spec = (postSql) =>
      fileToTable(PAIR, '1,a\n2,b\n', {
        settings: { truncate: true },
        overrides: { preSql: 'TRUNCATE TABLE NOTES; COMMIT; INSERT INTO NOTES VALUES (1)', postSql },
      });
    const tables = () => db.query('SELECT ID FROM T UNION ALL SELECT N FROM NOTES ORDER BY 1');

    const failed = await db.load({ ...spec('DELETE FROM NOWHERE'), fails: true });
    expect(failed.error.message).toMatch(/^T, Post SQL: .*nowhere/i);
    expect(await tables()).toEqual([['0'], ['9']]);

    await db.load(spec('UPDATE NOTES SET N = N + 10 * (SELECT count(*) FROM T)'));
    expect(await tables()).toEqual([['1'], ['2'], ['21']]);
  });

  test('pre SQL that fails can be passed over', async () => {
    const spec = fileToTable(PAIR, '1,a\n', { overrides: { preSql: 'DELETE FROM NOWHERE' } });
    await db.load({ ...spec, config: { onSqlError: 'continue' } });

    expect(await db.query('SELECT * FROM T')).toEqual([['1', 'a']]);
  });

  test('a dry run counts the rows, and leaves not even the table that it made', async () => {
    await db.query('CREATE TABLE other (N int)');
    const run = await db.load(fileToTable(PAIR, '1,a\n1,b\n', {}, { job: { dryRun: true } }));

    expect(run.counts).toMatchObject({ inserted: 1, rejected: 1 });
    expect((await db.open()).tables()).toEqual(['other']);
  });

  test('Transaction Control commits and rolls back while a table is read', async () => {
    await db.query(`${create('S')}; INSERT INTO S (ID) VALUES ${numbered(7000, (n) => `(${n})`)}`);
    const condition = 'DECODE(ID, 100, TC_COMMIT_AFTER, 103, TC_ROLLBACK_AFTER, TC_CONTINUE_TRANSACTION)';
    const run = await db.load({
      sources: { S: { columns: PAIR, qualifier: { sortedPorts: 1 } } },
      targets: { T: { columns: PAIR } },
      transformations: { TC: { type: 'transaction-control', ports: 'ID integer', condition } },
      links: ['SQ_S -> TC -> T'],
    });

    expect(run.rejects.map(({ values }) => values.ID)).toEqual(['101', '102', '103']);
    expect(await db.query('SELECT count(*) FROM T')).toEqual([['6997']]);
  });

  test('rejects go to the error tables', async () => {
    await db.load(fileToTable(PAIR, '1,a\n1,b\n', {}, { config: { errorLog: 'database' } }));

    expect(await db.query('SELECT TRANS_NAME FROM PMERR_MSG')).toEqual([['T']]);
  });
}
