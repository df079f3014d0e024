import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { lines, onDatabases, SERVERS } from '../connectors/backends';
import { router } from '../support/design';
import { PASSWORD } from '../support/servers';
import { copy, desk } from './support';

const ROW = 'ID integer; N integer';
const divide = (ports = ROW) => ({ type: 'expression', ports: `${ports}; Q integer = 100 / N` });
const forget = ({ root }) => rmSync(join(root, '.portside/runs/1-1.db.triage'));

/** `S` through some transformations into `T`, after its first run. */
async function ran(text, transformations, links, more = {}) {
  const made = desk({
    sources: { S: { columns: ROW, text } },
    targets: { T: { columns: 'ID integer; Q integer' } },
    transformations,
    links,
    ...more,
  });
  await made.run();
  return made;
}

test('a line that could not be read is corrected, previewed and loaded once', async () => {
  const made = copy(
    'ID integer key; PAY decimal(7,2); DAY date/time',
    '1,5,01/02/2024 00:00:00\n2,"12,5",13/45/2024\n',
  );
  await made.run();
  const [{ id }] = made.rejects();
  made.change({ ids: [id] }, { edits: { pay: '12.5', DAY: '2024-03-04' } });

  expect(await made.replay({ dryRun: true })).toMatchObject({ replayed: 1, targets: [{ inserted: 1 }] });
  expect(made.table()).toHaveLength(1);
  expect(made.rejects()).toMatchObject([{ status: 'open' }]);

  const { runId } = await made.replay();
  expect(made.table()[1]).toEqual([2, 12.5, '2024-03-04 00:00:00']);
  expect(made.rejects()).toMatchObject([{ status: 'replayed', replayRun: runId, values: { PAY: '12,5' } }]);
  await expect(made.replay()).rejects.toThrow('It has been replayed already.');
  expect(made.change({}, { status: 'open' })).toBe(0);
});

test('the marker in the target stops a second load when the workbench has forgotten the first', async () => {
  const made = await ran('1,0\n', { X: divide() }, ['SQ_S -> X -> T']);
  await made.replay({ edits: { N: '4' } });
  forget(made);

  expect(await made.replay({ edits: { N: '5' } })).toMatchObject({ replayed: 0, notes: [{ kind: 'settled' }] });
  expect(made.table()).toEqual([[1, 25]]);
  expect(made.rejects()).toMatchObject([{ status: 'replayed' }]);
});

test('a replay that cannot write its marker loads nothing', async () => {
  const made = await ran('1,0\n', { X: divide() }, ['SQ_S -> X -> T']);
  made.sql('create table portside_replays (reject_key check (0), twin_key, replay_run)');

  expect(await made.replay({ edits: { N: '4' } })).toMatchObject({ status: 'failed' });
  expect(made.table()).toEqual([]);
  expect(made.rejects()).toMatchObject([{ status: 'open' }]);
});

test('a row that fails again stays open, with the new reason', async () => {
  const made = await ran('1,0\n2,0\n', { X: divide() }, ['SQ_S -> X -> T']);
  const [first, second] = made.rejects();
  made.change({ ids: [first.id] }, { edits: { N: 'two' } });
  made.change({ ids: [second.id] }, { edits: { N: '2' } });
  const replay = await made.replay();

  expect(replay).toMatchObject({ replayed: 1, notes: [{ kind: 'failed', ids: [first.id] }] });
  expect(made.rejects()[0]).toMatchObject({ status: 'open', attempt: 'SQ_S.N: "two" is not a number.' });
  await expect(made.replay({ set: { runId: replay.runId, session: 0 } })).rejects.toThrow('is a replay');
});

describe('a row reaches only the targets that it missed', () => {
  const targets = { T: { columns: 'ID integer; Q integer' }, U: { columns: 'ID integer; Q integer' } };

  test('when one branch failed', async () => {
    const made = await ran('1,0\n', { X: divide() }, ['SQ_S -> X -> T', 'SQ_S -> U'], { targets });
    expect(made.rejects()[0].cause).toMatchObject({ side: 'source', guilty: ['N'] });
    await made.replay({ edits: { N: '4' } });
    expect([made.table('T'), made.table('U')]).toEqual([[[1, 25]], [[1, null]]]);
  });

  test('when two branches meet in a Union', async () => {
    const ports = [
      ...['ID', 'Q'].map((name) => `${name} integer out`),
      ...['A', 'B'].flatMap((group) => ['ID', 'Q'].map((field) => [`${field}_${group} integer in`, { group, field }])),
    ];
    const made = await ran('1,0\n', { X: divide(), UN: { type: 'union', ports } }, [
      'SQ_S -> X -> UN:A',
      'SQ_S -> UN:B',
      'UN -> T',
    ]);
    await made.replay({ edits: { N: '4' } });
    expect(made.table()).toEqual([
      [1, null],
      [1, 25],
    ]);
  });

  test('when two of its rejects lead to one target', async () => {
    const transformations = { X: divide(), Y: divide() };
    const made = await ran('1,0\n2,0\n', transformations, ['SQ_S -> X', 'SQ_S -> Y', 'X.ID -> T.ID', 'Y.Q -> T.Q']);
    const ids = made.rejects().map(({ id }) => id);
    await made.replay({ query: { ids: ids.slice(0, 3) }, edits: { N: '4' } });
    await made.replay({ edits: { N: '4' } });

    expect(made.table()).toEqual([
      [1, 25],
      [2, 25],
    ]);
    expect(made.rejects().map(({ status }) => status)).toEqual(Array(4).fill('replayed'));
  });

  test('when a replay loads one of them and fails at the other', async () => {
    const sql = 'create table U (ID integer, Q integer check (Q < 20))';
    const made = await ran('1,0\n', { X: divide() }, ['SQ_S -> X -> T', 'X -> U'], { targets, sql });
    expect(await made.replay({ edits: { N: '4' } })).toMatchObject({ replayed: 0 });
    expect(await made.replay({ edits: { N: '10' } })).toMatchObject({ replayed: 1 });
    expect([made.table('T'), made.table('U')]).toEqual([[[1, 25]], [[1, 10]]]);
  });

  test('and stays open when a Router now turns it to another', async () => {
    const transformations = { R: router(ROW, { LOW: 'N < 5', HIGH: '' }), X: divide() };
    const made = await ran('1,0\n', transformations, ['SQ_S -> R', 'R:LOW -> X -> T', 'R:HIGH -> U'], { targets });
    expect(await made.replay({ edits: { N: '9' } })).toMatchObject({ notes: [{ kind: 'unreached' }] });
    expect([made.table('U'), made.rejects()[0].status]).toEqual([[], 'open']);
  });
});

test.each([true, false])(
  'a flagged row is judged by its strategy again (forwarded: %s)',
  async (forwardRejectedRows) => {
    const UPD = {
      type: 'update-strategy',
      ports: ROW,
      strategy: 'IIF(N > 0, DD_UPDATE, DD_REJECT)',
      forwardRejectedRows,
    };
    const more = {
      targets: { T: { columns: 'ID integer key; N integer' } },
      sql: 'create table T (ID, N); insert into T values (1, 9)',
    };
    const made = await ran('1,0\n', { UPD }, ['SQ_S -> UPD -> T'], more);

    expect(made.rejects()[0].cause).toMatchObject({ side: 'source', guilty: ['N'] });
    expect(await made.replay()).toMatchObject({ notes: [{ kind: 'failed' }] });
    await made.replay({ edits: { N: '3' } });
    expect(made.table()).toEqual([[1, 3]]);
  },
);

test('a row that the target refused goes straight to it, with no truncation, SQL, command or reject file', async () => {
  const overrides = { preSql: "insert into LOG values ('pre')", postSql: "insert into LOG values ('post')" };
  const made = copy(
    'ID integer key; NAME string(3)',
    '1,a\n1,b\n',
    { settings: { truncate: true }, overrides },
    {
      sql: 'create table LOG (WHAT)',
      session: { onLoss: 'powercenter', successCommand: { commands: [{ command: 'echo x>> ran.txt' }] } },
    },
  );
  await made.run();
  const before = [made.read('BadFiles/T.bad'), made.read('ran.txt'), made.table('LOG')];

  expect(await made.replay({ edits: { ID: '2', NAME: 'long' } })).toMatchObject({ notes: [{ kind: 'failed' }] });
  await made.replay({ edits: { ID: '2' } });
  expect(made.table()).toEqual([
    [1, 'a'],
    [2, 'b'],
  ]);
  expect([made.read('BadFiles/T.bad'), made.read('ran.txt'), made.table('LOG')]).toEqual(before);
});

test("a run's reject and its line in the reject file are one row", async () => {
  const made = copy(
    'ID integer key; PAY decimal(7,2); DAY date/time',
    '1,5,01/02/2024 00:00:00\n1,6.5,01/03/2024 10:00:00\n',
  );
  await made.run();
  await made.replay({ edits: { ID: '2' } });

  expect(await made.replay({ set: made.open('BadFiles/T.bad').set, edits: { ID: '3' } })).toMatchObject({
    replayed: 0,
  });
  expect(made.table()).toHaveLength(2);
});

test('a file target is added to, once, under its one header', async () => {
  const T = {
    columns: 'ID integer; Q integer',
    format: {},
    definition: { lineEndings: 'lf' },
    settings: { header: 'names' },
  };
  const made = await ran('1,0\n2,2\n', { X: divide() }, ['SQ_S -> X -> T'], {
    targets: { T },
    session: { onLoss: 'powercenter' },
  });
  await made.replay({ edits: { N: '4' } });
  forget(made);
  await made.replay({ edits: { N: '4' } });

  expect(made.read('TgtFiles/T.out')).toBe('#ID,Q\n2,50\n1,25\n');
});

test('a table source is replayed with the parameters that its run had', async () => {
  const made = desk({
    sources: { S: { columns: ROW } },
    targets: { T: { columns: 'ID integer; Q integer' } },
    transformations: { X: { type: 'expression', ports: `${ROW}; Q integer = $$Top / N` } },
    variables: [{ name: '$$Top', type: 'integer', initial: '1' }],
    links: ['SQ_S -> X -> T'],
    sql: 'create table S (ID, N); insert into S values (1, 0), (2, 3)',
  });
  await made.run({ params: { $$Top: '60' } });
  await made.replay({ edits: { N: '4' } });
  expect(made.table()).toEqual([
    [2, 20],
    [1, 15],
  ]);
});

test('a row that failed after an Aggregator starts from the values that it had there', async () => {
  const AGG = { type: 'aggregator', ports: 'ID integer group; V integer in; N integer = SUM(V)' };
  const made = await ran('1,2\n1,-2\n', { AGG, X: divide() }, ['SQ_S.N -> AGG.V', 'SQ_S -> AGG -> X -> T']);
  expect(made.rejects()).toMatchObject([{ cause: { side: 'own' }, cells: { ID: '1', N: '0' } }]);
  await made.replay({ edits: { N: '4' } });
  expect(made.table()).toEqual([[1, 25]]);
});

test('a row keeps the sequence number that went to another target', async () => {
  const transformations = {
    SEQ: { type: 'sequence', ports: 'NEXTVAL bigint out' },
    KEYED: { type: 'expression', ports: 'K bigint; N integer' },
    X: divide('K bigint; N integer'),
  };
  const targets = { T: { columns: 'K bigint; Q integer' }, PARENT: { columns: 'K bigint' } };
  const made = await ran(
    '1,0\n',
    transformations,
    ['SEQ.NEXTVAL -> KEYED.K', 'SQ_S -> KEYED -> X -> T', 'KEYED -> PARENT'],
    { targets },
  );
  await made.replay({ edits: { N: '4' } });
  expect([made.table('PARENT'), made.table()]).toEqual([[[1]], [[1, 25]]]);
});

test('two rows that share a new sequence number are loaded together or not at all', async () => {
  const transformations = { SEQ: { type: 'sequence', ports: 'NEXTVAL bigint out' }, X: divide('K bigint; N integer') };
  const more = {
    targets: { T: { columns: 'K bigint; Q integer' }, PARENT: { columns: 'K bigint' } },
    sql: 'create table T (K integer, Q integer check (Q < 20))',
  };
  const made = await ran('1,0\n', transformations, ['SEQ.NEXTVAL -> X.K', 'SQ_S -> X -> T', 'X -> PARENT'], more);

  expect((await made.replay({ edits: { N: '4' } })).error.message).toContain('Nothing was loaded.');
  await made.replay({ edits: { N: '10' } });
  expect([made.table('PARENT'), made.table()]).toEqual([[[3]], [[3, 10]]]);
});

onDatabases(SERVERS, (db) => {
  test('the rows and their markers are committed together', async () => {
    vi.stubEnv('REPLAY_PASSWORD', PASSWORD);
    const connection = { url: db.url, passwordVariable: 'REPLAY_PASSWORD' };
    const made = copy('ID integer key; N integer', `1,1\n1,2\n${lines(2000, (n) => `${n + 2},x`)}`, {}, { connection });
    expect((await made.run()).error).toBeUndefined();
    const [refused, unread] = ['writer', 'reader'].map((stage) => ({
      shapes: [made.rejects().find((each) => each.stage === stage).shape],
    }));
    const correct = () => [made.change(refused, { edits: { ID: '2' } }), made.change(unread, { edits: { N: '3' } })];
    correct();
    await made.replay({ dryRun: true });
    expect(await made.replay()).toMatchObject({ replayed: 2001 });
    forget(made);
    correct();

    expect(await made.replay()).toMatchObject({ replayed: 0, notes: [{ kind: 'settled', count: 2001 }] });
    expect((await db.query('select N, count(*), max(ID) from T group by N order by N')).join(' ')).toBe(
      '1,1,1 2,1,2 3,2000,2002',
    );
  });
});

describe('a Joiner', () => {
  const joined = (details, masters) =>
    ran(
      details,
      { J: { type: 'joiner', condition: 'M_ID = ID', ports: `${ROW}; M_ID integer master; Q integer master` } },
      ['SQ_S -> J', 'SQ_M -> J -> T', 'SQ_M.M_ID -> U.ID'],
      {
        sources: { S: { columns: ROW, text: details }, M: { columns: 'M_ID integer; Q integer', text: masters } },
        targets: { T: { columns: 'ID integer; Q integer' }, U: { columns: 'ID integer' } },
      },
    );

  test('reads its master again for a detail row, and loads nothing else from it', async () => {
    const made = await joined('1,1\n2,x\n', '1,10\n2,20\n');
    await made.replay({ edits: { N: '2' } });
    expect([made.table(), made.table('U')]).toEqual([
      [
        [1, 10],
        [2, 20],
      ],
      [[1], [2]],
    ]);
  });

  test('takes no master row', async () => {
    const made = await joined('1,1\n', '1,10\n2,x\n');
    await expect(made.replay()).rejects.toThrow('belongs to the master of the Joiner J');
  });
});

describe('a replay is refused', () => {
  test.each([
    [
      'the Aggregator X has already',
      { type: 'aggregator', ports: 'ID integer group; N integer in; Q integer = SUM(N)' },
    ],
    ['the Rank X has already', { type: 'rank', ports: 'ID integer; N integer rank' }],
    [
      'X.V carries a value from row to row',
      { type: 'expression', ports: `${ROW}; V integer var = V + N; Q integer = V` },
    ],
    ['X.Q carries a value from row to row', { type: 'expression', ports: `${ROW}; Q integer = CUME(N)` }],
    ['the Sorter X could not tell', { type: 'sorter', distinct: true, ports: ROW }],
  ])('because %s', async (reason, X) => {
    const made = await ran('1,1\n2,x\n', { X }, ['SQ_S -> X -> T']);
    await expect(made.replay({ edits: { N: '2' } })).rejects.toThrow(reason);
    expect(made.table()).toHaveLength(1);
  });

  test('after a run that rolled back', async () => {
    const made = copy(ROW, '1,1\n2,x\n', {}, { session: { configOverrides: { stopOnErrors: 1 } } });
    await made.run();
    await expect(made.replay()).rejects.toThrow('s was rolled back in run 1');
  });

  test('after a dry run', async () => {
    const made = copy(ROW, '1,1\n2,x\n');
    await made.run({ dryRun: true });
    await expect(made.replay()).rejects.toThrow('was a dry run');
  });

  test('after a later run has emptied the target', async () => {
    const made = copy(ROW, '1,1\n2,x\n', { settings: { truncate: true } });
    await made.run();
    await made.run();
    await expect(made.replay()).rejects.toThrow('Run 2 has since emptied T');
  });

  test('for a line with too many fields, until it is corrected', async () => {
    const made = copy(ROW, '1,1\n2,1,500\n3,3\n');
    await made.run();
    await expect(made.replay()).rejects.toThrow('may lie in the wrong columns');
    await made.replay({ edits: { N: '1500' } });
    expect(made.table()[2]).toEqual([2, 1500]);
  });

  test('for a dismissed reject, an unknown one and an unknown column', async () => {
    const made = copy(ROW, '1,1\n2,x\n');
    await made.run();
    await expect(made.replay({ query: { ids: [999] } })).rejects.toThrow('Run 1 has no reject #999.');
    await expect(made.replay({ edits: { NO: '1' } })).rejects.toThrow('no column NO. They have ID, N.');
    made.change({}, { status: 'dismissed' });
    await expect(made.replay()).rejects.toThrow('It has been dismissed.');
  });
});
