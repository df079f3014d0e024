import fc from 'fast-check';
import { expect, test } from 'vitest';
import { router } from '../support/design';
import { load } from '../support/load';

const COLUMNS = 'ID integer; V string(40)';
const ROWS = 60_000;
const PIECES = /Other threads did (\d+)/;

/** Holds the session back at each batch, so that its lanes start in time to help. */
const dawdle = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25) === 'ok';

async function outcome(spec, threadsFrom) {
  const run = await load({ ...spec, threadsFrom, stopRequested: threadsFrom ? undefined : dawdle });
  const { targets, transformations, altered } = run;
  const files = Object.keys(spec.targets).map((name) => [run.file(`TgtFiles/${name}.out`), run.bad(name)]);
  const kept = ['rejected', 'altered', 'inserted'].map((each) => run.kept(each).map(({ id, ...row }) => row));
  return {
    pieces: Number(PIECES.exec(run.log)?.[1] ?? 0),
    result: { files, kept, transformations, altered, targets: targets.map(({ location, ...counts }) => counts) },
  };
}

const mapping = (text, expression, more = {}) => ({
  sources: { S: { columns: COLUMNS, text } },
  targets: { T: { columns: `${COLUMNS}; W string(40)`, format: {} } },
  transformations: { EXP: { type: 'expression', ports: [...COLUMNS.split('; '), `W string(40) = ${expression}`] } },
  links: ['SQ_S -> EXP -> T'],
  ...more,
});

/** Lines that look like records lie inside quotes, where a piece may start. */
const ODD_LINES = [
  `1,"a\n${'2,b\n'.repeat(9)}"`,
  'x,not a number',
  '',
  `3,${'long'.repeat(11)}`,
  '4,too,many',
  '5,"é""€"',
];

const file = fc
  .tuple(
    fc.array(fc.tuple(fc.nat(ROWS - 1), fc.constantFrom(...ODD_LINES)), { minLength: 5, maxLength: 20 }),
    fc.constantFrom('\n', '\r\n'),
    fc.integer({ min: 2, max: 40 }),
  )
  .map(([odd, end, every]) => {
    const lines = Array.from({ length: ROWS }, (_, id) => (id % every ? `${id},name ${id}` : ODD_LINES[0]));
    for (const [at, line] of odd) lines[at] = line;
    return lines.join(end);
  });

test('lanes give the rows, order, counts and rejects of one thread, with quoted line breaks across their pieces', async () => {
  let pieces = 0;
  await fc.assert(
    fc.asyncProperty(file, fc.constantFrom('reject', 'powercenter'), async (text, onLoss) => {
      const spec = mapping(text, 'UPPER(V)', {
        session: { onLoss },
        config: { customProperties: 'MatchQuotesPastEndOfLine=Yes' },
      });
      const [alone, shared] = [await outcome(spec, Number.POSITIVE_INFINITY), await outcome(spec, 0)];
      pieces += shared.pieces;

      expect(alone.result.files[0][0].length).toBeGreaterThan(ROWS);
      expect(shared.result).toEqual(alone.result);
    }),
    { seed: 20270102, numRuns: 4, endOnFailure: true },
  );

  expect(pieces).toBeGreaterThan(0);
});

const plain = Array.from({ length: ROWS }, (_, id) => `${id},name ${id}`).join('\n');

test('the few rows of a second target are all kept', async () => {
  const spec = mapping(plain, 'V', {
    targets: { T: { columns: COLUMNS, format: {} }, U: { columns: COLUMNS, format: {} } },
    transformations: { RTR: router(COLUMNS, { FEW: 'MOD(ID, 4000) = 0', REST: '' }) },
    links: ['SQ_S -> RTR', 'RTR:FEW -> U', 'RTR:REST -> T'],
  });

  expect((await outcome(spec, 0)).result).toEqual((await outcome(spec, Number.POSITIVE_INFINITY)).result);
});

test('a row that says Total, in the middle of a file, leaves the lanes their place', async () => {
  const lines = Array.from({ length: ROWS }, (_, id) => `${id > 20_000 && id < 25_000 ? 'Total' : 'x'},${id}`);
  const columns = 'V string(9); ID integer';
  const spec = {
    sources: { S: { columns, text: ['V,ID', ...lines].join('\n'), format: { header: true } } },
    targets: { T: { columns, format: {} } },
    links: ['SQ_S -> T'],
  };
  const [alone, shared] = [await outcome(spec, Number.POSITIVE_INFINITY), await outcome(spec, 0)];

  expect(shared.pieces).toBeGreaterThan(0);
  expect(shared.result).toEqual(alone.result);
});

test.each(['TO_CHAR(CUME(1))', 'TO_CHAR(SETCOUNTVARIABLE($$N))', 'TO_CHAR(RAND(7))'])(
  'a mapping with %s has no lanes',
  async (expression) => {
    const variables = [{ name: '$$N', type: 'integer', aggregation: 'count' }];

    expect((await outcome(mapping(plain, expression, { variables }), 0)).pieces).toBe(0);
  },
);
