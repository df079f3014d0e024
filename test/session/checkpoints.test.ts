import { expect, test } from 'vitest';
import { prepare, problemsOf } from '../support/load';

/** Keys repeat, so what a row does depends on a dynamic cache, a running total, a sequence and the clock. */
const TEXT = Array.from(
  { length: 95 },
  (_, index) => `${(index * 7) % 40},${index === 12 || index === 80 ? 0 : index + 1}`,
).join('\n');

const SPEC = {
  sources: { S: { columns: 'ID integer; N integer', text: TEXT } },
  targets: {
    T: { columns: 'ID integer key; TOTAL integer', overrides: { preSql: 'insert into T values (-1, 0)' } },
    H: { columns: 'SEQ bigint; ID integer; AT date/time', rows: [[0, 0, null]], settings: { truncate: true } },
    F: { columns: 'ID integer', format: {} },
  },
  transformations: {
    EXP: {
      type: 'expression',
      ports: 'ID integer; N integer; SUM integer var = SUM + N; IN_TOTAL integer = SUM + 0 / N; AT date/time = SYSDATE',
    },
    LKP: {
      type: 'lookup',
      table: 'T',
      condition: 'ID = IN_ID',
      dynamic: true,
      insertElseUpdate: true,
      ports: [
        ['NEW integer out', { generated: 'new-lookup-row' }],
        'ID integer lookup',
        'TOTAL integer lookup = IN_TOTAL',
        'IN_ID integer in',
        'IN_TOTAL integer in',
      ],
    },
    UPD: {
      type: 'update-strategy',
      ports: 'ID integer; TOTAL integer; NEW integer',
      strategy: 'IIF(NEW = 1, DD_INSERT, DD_UPDATE)',
    },
    SEQ: { type: 'sequence', ports: 'NEXTVAL bigint out' },
  },
  links: ['SQ_S -> EXP -> LKP -> UPD -> T', 'EXP.ID -> LKP.IN_ID', 'EXP -> H', 'SEQ.NEXTVAL -> H.SEQ', 'EXP -> F'],
  session: { recovery: 'resume', commitInterval: 25 },
};

const breakAt = (row) =>
  `create trigger fault before insert on H when new.SEQ = ${row} begin select raise(rollback, 'power cut'); end`;
const result = (run) => [run.table('T'), run.table('H'), run.file('TgtFiles/F.out')];
const LATER = { resumes: 1, now: '2030-01-01 00:00:00' };

async function broken(row) {
  const place = prepare(SPEC);
  place.exec(breakAt(row));
  const run = await place.run({ fails: true });
  place.exec('drop trigger fault');
  return { place, run };
}

test.each([3, 30, 93])('a session that fails at row %i and is resumed equals an unbroken run', async (row) => {
  const unbroken = await prepare(SPEC).run();
  const { place, run } = await broken(row);
  expect([run.status, run.file('TgtFiles/F.out')]).toEqual(['failed', undefined]);
  // Before its first checkpoint there is no clock to keep.
  const resumed = await place.run({ job: row === 3 ? { resumes: 1 } : LATER });

  expect(result(resumed).slice(0, 1)).toEqual(result(unbroken).slice(0, 1));
  if (row > 3) expect(result(resumed)).toEqual(result(unbroken));
  expect(run.targets[1].inserted + resumed.targets[1].inserted).toBe(93);
});

test('it can fail and be resumed again, and a reject before the checkpoint is not kept twice', async () => {
  const { place } = await broken(30);
  place.exec(breakAt(70));
  await place.run({ job: LATER, fails: true });
  place.exec('drop trigger fault');
  const last = await place.run({ job: LATER });

  expect(result(last)).toEqual(result(await prepare(SPEC).run()));
  expect(last.rejects.map(({ source }) => source)).toEqual(['S.csv line 81']);
});

test('a sequence that an earlier session drew from, and this one not yet, does not stand in the way', async () => {
  const place = prepare({
    sources: { S: SPEC.sources.S },
    targets: { T: { columns: 'ID integer' }, H: { columns: 'SEQ bigint; N integer' } },
    transformations: {
      FIL: { type: 'filter', ports: 'N integer', condition: 'N > 93' },
      SEQ: SPEC.transformations.SEQ,
    },
    links: ['SQ_S -> T', 'SQ_S -> FIL -> H', 'SEQ.NEXTVAL -> H.SEQ'],
    session: SPEC.session,
  });
  await place.run({ session: {} });
  place.exec(`create trigger fault before insert on T when (select count(*) from T) = 125
    begin select raise(rollback, 'power cut'); end`);
  await place.run({ fails: true });
  place.exec('drop trigger fault');

  expect((await place.run({ job: { ...LATER, resumes: 2 } })).table('H').map(([key]) => key)).toEqual([1, 2, 3, 4]);
});

test('resuming a session that had committed its end writes nothing again', async () => {
  const place = prepare(SPEC);
  const tables = result(await place.run()).slice(0, 2);

  expect(result(await place.run({ job: LATER })).slice(0, 2)).toEqual(tables);
});

test.each([
  ['The file of SQ_S', (place) => place.write({ 'SrcFiles/S.csv': `${TEXT}\n1,1` })],
  ['The mapping or the session', () => ({ config: { stopOnErrors: 99 } })],
  [
    'Another session',
    async (place) =>
      void (await place.run({
        session: {},
        targets: { ...SPEC.targets, T: { columns: 'ID integer key; TOTAL integer' } },
      })),
  ],
])('a change is refused: %s', async (what, change) => {
  const { place } = await broken(30);
  const changes = await change(place);
  const before = place.query('select * from H');
  const run = await place.run({ ...changes, job: LATER, fails: true });

  expect(run.error).toMatchObject({ code: 'checkpoint-changed', message: expect.stringContaining(what) });
  expect(run.table('H')).toEqual(before);
});

test('a session with its own transactions cannot have checkpoints', () => {
  const transformations = { ...SPEC.transformations, TC: { type: 'transaction-control', ports: 'ID integer' } };

  expect(problemsOf({ ...SPEC, transformations })).toContain('error unsupported');
});
