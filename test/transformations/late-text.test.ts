import { expect, test } from 'vitest';
import { load } from '../support/load';

test('text that is made late keeps the value of its own row, through variables, a lookup and an Aggregator', async () => {
  const run = await load({
    sources: { S: { columns: 'K string(9); D string(10)', text: 'ab,2024-01-31\nÉé,2024-02-29\nAB,\n,2024-03-01\n' } },
    tables: {
      NAMES: {
        columns: 'CODE string(9); NAME string(9)',
        rows: [
          ['AB', 'First'],
          ['ÉÉ', 'Second'],
        ],
      },
    },
    targets: { T: { columns: 'U string(9); BEFORE string(20); N string(20); ROWS integer' } },
    transformations: {
      X: {
        type: 'expression',
        ports: [
          'K string(9) in',
          'D string(10) in',
          'OLD string(20) var = NOW',
          "NOW string(20) var = LOWER(K) || TO_CHAR(TO_DATE(D, 'YYYY-MM-DD'), 'DDMMYYYY')",
          'U string(9) = UPPER(K)',
          'BEFORE string(20) = OLD',
          "N string(20) = UPPER(:LKP.L(UPPER(K))) || LOWER(:LKP.L('AB'))",
        ],
      },
      L: {
        type: 'lookup',
        table: 'NAMES',
        cached: false,
        condition: 'CODE = WANTED',
        ports: 'WANTED string(9) in; CODE string(9) hidden; NAME string(9) return',
      },
      A: { type: 'aggregator', ports: 'U string(9) group; BEFORE string(20); N string(20); ROWS integer = COUNT(*)' },
    },
    links: ['SQ_S -> X -> A -> T'],
  });

  expect(run.table()).toEqual([
    ['AB', 'éé29022024', 'FIRSTfirst', 2],
    ['ÉÉ', 'ab31012024', 'SECONDfirst', 1],
    [null, 'ab', 'first', 1],
  ]);
});

test('a long chain of variables that each use the last twice is compiled', async () => {
  const chain = Array.from({ length: 40 }, (_, n) => `V${n + 1} string(4) var = V${n} || V${n}`);
  const run = await load({
    sources: { S: { columns: 'V0 string(4)', text: 'ab\n' } },
    targets: { T: { columns: 'R string(4)' } },
    transformations: { X: { type: 'expression', ports: ['V0 string(4) in', ...chain, 'R string(4) = V40'] } },
    links: ['SQ_S -> X -> T'],
    session: { onLoss: 'powercenter' },
  });

  expect(run.table()).toEqual([['abab']]);
});
