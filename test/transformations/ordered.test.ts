import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { load } from '../support/load';

const LONG = 'a prefix that is longer than several digits ';
const text = fc.oneof(
  fc.constantFrom('a', 'abcdef', 'abcdefg', 'é', 'Z😀', 'Z\uffee'),
  fc.nat(300).map((number) => `abcde${number}`),
  fc.nat(40).map((number) => LONG + number),
);
const byBytes = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const byDigits = (a, b) => Number(BigInt(a.replace('.', '')) - BigInt(b.replace('.', '')));
const wholes = fc.oneof(
  fc.integer({ min: -200, max: 200 }).map(String),
  fc.nat(9).map((last) => `900719925474099${last}`),
  fc.nat(9).map((last) => `9007199254740${last}`),
);
const day = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(9));

/** Each is spelled as it is written. Some of the numbers have the same nearest double. */
const KINDS = {
  'string(60)': [text, byBytes],
  bigint: [wholes, byDigits],
  'decimal(24,2)': [fc.tuple(wholes, fc.constantFrom('01', '02')).map((parts) => parts.join('.')), byDigits],
  'date/time': [day.map(([date, second]) => `01/0${date}/2020 00:00:0${second}`), byBytes],
};

/** Rows of a key of the type, a group, and their own number. NULL is empty. */
const rowsOf = (type, groups) =>
  fc
    .sample(fc.tuple(fc.option(KINDS[type][0], { nil: '', freq: 20 }), fc.nat(groups - 1)), {
      seed: 7,
      numRuns: 9000,
      unbiased: true,
    })
    .map(([key, group], id) => [key, `${group}`, `${id}`]);

/** NULL is last. */
const orderOf = (type, sign) => (a, b) => (a && b ? sign * KINDS[type][1](a, b) : !a - !b);

async function output(type, rows, X, columns, session = {}) {
  const run = await load({
    sources: { S: { columns: `V ${type}; G integer; ID integer`, text: rows.join('\n') } },
    targets: { T: { columns, format: {} } },
    transformations: { X },
    links: ['SQ_S -> X -> T'],
    session: { highPrecision: true, ...session },
  });
  const lines = run.file('TgtFiles/T.out')?.replaceAll('"', '').split(/\r?\n/).slice(0, -1) ?? [];
  return { lines, counts: run.transformations.find(({ name }) => name === 'X') };
}

function groupsOf(rows) {
  const groups = [];
  for (const row of rows) groups[row[1]] = [...(groups[row[1]] ?? []), row];
  return groups.filter(Boolean);
}

describe.each(Object.keys(KINDS))('with a key of %s', (type) => {
  test('a Sorter gives what a plain stable sort does', async () => {
    const rows = rowsOf(type, 30);
    const X = { type: 'sorter', ports: `V ${type} asc; G integer desc; ID integer` };
    const expected = rows.toSorted((a, b) => orderOf(type, 1)(a[0], b[0]) || b[1] - a[1]);

    expect((await output(type, rows, X, 'ID integer')).lines).toEqual(expected.map(([, , id]) => id));
  });

  test.each([
    ['top', 3, 400],
    ['bottom', 1, 5],
    ['top', 700, 3],
    ['bottom', 4, 3000],
  ])('a Rank of the %s %i in %i groups gives what sorting each does', async (from, ranks, groups) => {
    const rows = rowsOf(type, groups);
    const ports = [['R integer out', { generated: 'rank-index' }], `V ${type} rank`, 'G integer group', 'ID integer'];
    const expected = groupsOf(rows).flatMap((group) =>
      group
        .sort(([a], [b]) => orderOf(type, from === 'top' ? -1 : 1)(a, b))
        .slice(0, ranks)
        .map(([value, , id]) => `${group.findIndex(([other]) => other === value) + 1},${id}`),
    );
    const { lines, counts } = await output(type, rows, { type: 'rank', ports, from, ranks }, 'R integer; ID integer');

    expect(lines).toEqual(expected);
    expect(counts.filtered).toBe(rows.length - expected.length);
  });
});

test.each([
  ['hashed', {}, {}],
  ['spilled', {}, { memoryMegabytes: 0 }],
  ['sorted', { sortedInput: true }, {}],
])('MIN, MAX, FIRST and LAST of text are those of plain strings, in %s groups', async (_, more, session) => {
  const type = 'string(60)';
  const given = rowsOf(type, 5000);
  const calls = ['MIN(V)', "MAX(V || '')", 'FIRST(V)', 'LAST(V, MOD(ID, 2) = 0)'];
  const ports = [
    `V ${type} in`,
    'G integer group',
    'ID integer in',
    ...calls.map((call, at) => `T${at} ${type} = ${call}`),
  ];
  const expected = groupsOf(given).map((group) => {
    const filled = group.filter(([value]) => value);
    const sorted = filled.toSorted(([a], [b]) => byBytes(a, b));
    const chosen = [sorted[0], sorted.at(-1), filled[0], filled.findLast(([, , id]) => id % 2 === 0)];
    return chosen.map((row) => row?.[0] ?? '').join();
  });
  const rows = more.sortedInput ? groupsOf(given).flat() : given;
  const columns = calls.map((_, at) => `T${at} ${type}`);

  expect((await output(type, rows, { type: 'aggregator', ports, ...more }, columns, session)).lines).toEqual(expected);
});
