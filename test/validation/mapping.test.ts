import { expect, test } from 'vitest';
import { plan } from '../support/load';

const N = 'N integer';
const messages = (transformations, links, more) =>
  plan({
    sources: { S: { columns: `${N}; V string(9)` } },
    targets: { T: { columns: `${N}; M integer` } },
    transformations,
    links,
    ...more,
  }).problems.map(({ severity, code, message }) => `${severity} ${code} ${message}`);

test.each([
  [
    'two active branches',
    { F: { type: 'filter', ports: N } },
    ['SQ_S -> F -> T', 'SQ_S.N -> T.M'],
    /^error concatenation T: it takes rows from both/,
  ],
  [
    'a cycle',
    { A: { type: 'expression', ports: `${N}; M integer` } },
    ['SQ_S -> A -> T', 'A.N -> A.M'],
    /^error cycle A/,
  ],
  [
    'two links into a port',
    {},
    ['SQ_S.N -> T.N', 'SQ_S.V -> T.N'],
    /^error invalid-link T\.N: an input port takes one link/,
  ],
  [
    'a link to no port',
    {},
    ['SQ_S -> T', 'SQ_S.N -> T.X'],
    /^error invalid-link T: a link names T\.X, but it has no port X/,
  ],
  [
    'a number linked to a date',
    { A: { type: 'expression', ports: 'N date/time' } },
    ['SQ_S -> A', 'SQ_S -> T'],
    /^error type-mismatch A\.N/,
  ],
  ['a source linked past its qualifier', {}, ['S.N -> T.N'], /^error invalid-link T: it is linked from S/],
  [
    'a target that only a sequence feeds',
    { Q: { type: 'sequence', ports: 'NEXTVAL bigint out' } },
    ['Q.NEXTVAL -> T.N'],
    /^error unlinked T: no rows reach it/,
  ],
  ['no linked target', {}, [], /^error unlinked The mapping has no linked target/],
  [
    'a filter on text',
    { F: { type: 'filter', ports: `${N}; V string(9)`, condition: 'V' } },
    ['SQ_S -> F -> T'],
    /^error type-mismatch F: the Filter Condition must give a number/,
  ],
  ['a sorter with no key', { A: { type: 'sorter', ports: N } }, ['SQ_S -> A -> T'], /^error no-key A/],
  [
    'a strategy before a Joiner',
    {
      U: { type: 'update-strategy', ports: N },
      J: { type: 'joiner', condition: 'M = N', ports: `M integer master; ${N}` },
    },
    ['SQ_S -> U -> J -> T', 'SQ_S.N -> J.M'],
    /^warning flags-lost J: its rows all leave as inserts, so the flags of U are lost/,
  ],
  [
    'an output to which a dynamic lookup gives no value',
    {
      L: {
        type: 'lookup',
        dynamic: true,
        table: 'T',
        condition: 'K = N',
        ports: `K integer hidden; M integer out; ${N}`,
      },
    },
    ['SQ_S -> L -> T'],
    /^error invalid-port L\.M: an output of a dynamic lookup/,
  ],
  [
    'a link that narrows',
    { A: { type: 'expression', ports: `${N}; V string(3)` } },
    ['SQ_S -> A -> T'],
    /^warning narrowing A\.V: it is string\(3\).*can lose characters/,
  ],
  [
    'AND mixed with OR',
    { F: { type: 'filter', ports: N, condition: 'N = 1 OR N = 2 AND N = 3' } },
    ['SQ_S -> F -> T'],
    /^warning and-or F/,
  ],
  [
    'a comparison with NULL',
    { F: { type: 'filter', ports: N, condition: 'N = NULL' } },
    ['SQ_S -> F -> T'],
    /^warning null-comparison F/,
  ],
])('%s', (_, transformations, links, expected) => {
  expect(messages(transformations, links)).toContainEqual(expect.stringMatching(expected));
});

test("a comparison with a lookup's result is warned of, unless NULL is tested for", () => {
  const spec = (condition) => [
    {
      LKP: { type: 'lookup', table: 'T', condition: 'K = N', ports: `K integer hidden; OLD integer lookup; ${N}` },
      EXP: { type: 'expression', ports: `OLD integer; ${N}` },
      F: { type: 'filter', ports: `OLD integer; ${N}`, condition },
    },
    ['SQ_S -> LKP -> EXP -> F -> T'],
  ];

  expect(messages(...spec('N != OLD'))).toEqual([expect.stringMatching(/^warning null-comparison F: .*OLD.*LKP/)]);
  expect(messages(...spec('ISNULL(OLD) OR N != OLD'))).toEqual([]);
});

test('an override whose columns do not match its ports', () => {
  const sources = { S: { columns: N, qualifier: { query: 'SELECT A, B FROM S' } } };

  expect(messages({}, ['SQ_S -> T'], { sources })).toEqual([
    'warning override-columns SQ_S: the SQL override gives 2 columns for 1 port.',
  ]);
});

test('a session whose mapping is absent', () => {
  expect(messages({}, ['SQ_S -> T'], { session: { mapping: 'm_gone' } })).toEqual([
    expect.stringMatching(/^error missing-object The mapping m_gone/),
  ]);
});
