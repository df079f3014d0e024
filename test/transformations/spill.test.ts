import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RadixSort } from '../../src/engine/transformations/storage/radix-sort';
import { load } from '../support/load';

const COLUMNS = 'ID integer; NAME string(20); BIG bigint; PRICE decimal(24,2); DAY date/time';
const NAMES = ['', 'a', 'é', 'shared prefix', 'shared prefix 2', 'Z😀'];

/** Enough rows for several pages, with repeated keys, NULLs and numbers that a double cannot hold. */
const TEXT = fc
  .sample(fc.tuple(fc.nat(9000), fc.nat(600), fc.nat(20)), { seed: 7, numRuns: 14_000, unbiased: true })
  .map(([id, name, rare]) => [
    rare === 1 ? '' : id,
    NAMES[name % 6] && NAMES[name % 6] + (name % 50),
    rare === 2 ? `900719925474099${id % 10}0` : name,
    rare === 3 ? `1234567890123456789${id % 10}.25` : rare === 4 ? '' : `${name}.5`,
    rare === 5 ? '' : `01/${(id % 28) + 1}/2020 00:00:0${name % 10}`,
  ])
  .join('\n');

async function output(transformations, links, memoryMegabytes) {
  const run = await load({
    sources: { S: { columns: COLUMNS, text: TEXT }, M: { columns: COLUMNS, text: TEXT } },
    targets: {
      T: { columns: 'ID integer; NAME string(20); BIG bigint; PRICE decimal(28,2); DAY date/time', format: {} },
    },
    transformations,
    links,
    session: { memoryMegabytes },
  });
  return { text: run.file('TgtFiles/T.out'), spilled: run.log.includes('spilled to disk') };
}

const stored = COLUMNS.replace('ID integer', 'K integer');
const lookup = (more) => ({
  type: 'lookup',
  sourceType: 'file',
  table: 'M',
  condition: 'K = ID',
  ports: `${stored.replaceAll(';', ' lookup;')} lookup; ID integer`,
  ...more,
});
const THROUGH = ['SQ_S -> X -> T'];

test.each([
  [
    'a Sorter',
    { type: 'sorter', ports: 'ID integer; NAME string(20) desc; BIG bigint; PRICE decimal(24,2) asc; DAY date/time' },
    THROUGH,
  ],
  ['a distinct Sorter', { type: 'sorter', distinct: true, ports: 'DAY date/time desc; NAME string(20)' }, THROUGH],
  [
    'an Aggregator',
    {
      type: 'aggregator',
      ports:
        'ID integer group; NAME string(20); IN_PRICE decimal(24,2) in; PRICE decimal(28,2) = SUM(IN_PRICE); BIG bigint = COUNT(*); DAY date/time',
    },
    [...THROUGH, 'SQ_S.PRICE -> X.IN_PRICE'],
  ],
  [
    'a Joiner',
    {
      type: 'joiner',
      joinType: 'full-outer',
      condition: 'K = ID',
      ports: `${stored.replaceAll(';', ' master;')} master; ID integer`,
    },
    ['SQ_M.ID -> X.K', 'SQ_S.ID -> X.ID', 'SQ_M -> X -> T'],
  ],
  ['a Lookup', lookup({ multipleMatch: 'last' }), THROUGH],
])('%s gives the same rows when it spills', async (_, X, links) => {
  const [inMemory, onDisk] = [await output({ X }, links, 256), await output({ X }, links, 0)];

  expect([inMemory.spilled, onDisk.spilled]).toEqual([false, true]);
  expect(inMemory.text.length).toBeGreaterThan(10_000);
  expect(onDisk.text === inMemory.text).toBe(true);
});

test('a Sorter orders text by code point, then numbers, as a plain sort does', async () => {
  const X = { type: 'sorter', ports: 'NAME string(20) asc; BIG bigint desc; ID integer' };
  const rank = (name) => Buffer.from(name || '\u{10ffff}');
  const expected = TEXT.split('\n')
    .map((line) => line.split(','))
    .sort((a, b) => Buffer.compare(rank(a[1]), rank(b[1])) || Math.sign(Number(BigInt(b[2]) - BigInt(a[2]))))
    .map(([id, name, big]) => `${id},${name},${big},,`);

  expect((await output({ X }, THROUGH, 256)).text.trim().split(/\r?\n/)).toEqual(expected);
});

test('the radix sort is stable on any doubles', () => {
  const value = fc.oneof(
    fc.double({ noNaN: true }),
    fc.integer({ min: -3, max: 3 }),
    fc.constantFrom(5e-324, 1e-323, Infinity),
  );
  const property = fc.property(fc.array(value, { maxLength: 400, size: 'max' }), (values) => {
    const order = (a, b) => (values[a] < values[b] ? -1 : values[a] > values[b] ? 1 : 0);
    const rows = Int32Array.from(values.keys());
    new RadixSort(rows, 0, rows.length, [{ of: (row) => values[row] }], order);

    expect([...rows]).toEqual([...values.keys()].sort(order));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
