import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextBuffer } from '../../src/engine/expression/values/text-buffer';
import { HashIndex } from '../../src/engine/transformations/storage/hash-index';
import { Symbols } from '../../src/engine/transformations/storage/symbols';
import { load } from '../support/load';

const numbered = (count, item) => Array.from({ length: count }, (_, index) => item(index));

test('an index gives every row of a hash, whether its hashes lie close, lie far apart or repeat', () => {
  const run = fc.record({
    first: fc.constantFrom(0, -300, 5000, 2 ** 31 - 2000, -(2 ** 31)),
    step: fc.constantFrom(0, 1, 3, -1, 40, 65_537),
    count: fc.constantFrom(1, 2, 90, 600),
  });
  const property = fc.property(fc.array(run, { minLength: 1, maxLength: 4 }), (runs) => {
    const hashes = runs.flatMap(({ first, step, count }) =>
      numbered(step ? count : 3, (at) => (first + at * step) | 0),
    );
    const index = new HashIndex();
    const expected = new Map();
    hashes.forEach((hash, row) => {
      index.add(hash, row);
      expected.set(hash, [...(expected.get(hash) ?? []), row]);
    });
    const rowsOf = (hash) => {
      const rows = [];
      for (let row = index.find(hash); row >= 0; row = index.next(hash)) rows.push(row);
      return rows.sort((a, b) => a - b);
    };
    const sought = hashes.flatMap((hash) => [hash, (hash + 256) | 0]);

    expect(sought.map(rowsOf).join(';')).toBe(sought.map((hash) => expected.get(hash) ?? []).join(';'));
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test('texts have one symbol only if they are the same, whatever follows them', () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom('a', 'b', '\0', 'é'), maxLength: 15, size: 'max' }), {
    seed: 4,
    numRuns: 6000,
  });
  const [symbols, buffer, expected] = [new Symbols(), new TextBuffer(), new Map()];
  const spans = texts.map((text) => [buffer.addText(text), buffer.used]);
  const numberOf = (text) => expected.get(text) ?? expected.set(text, expected.size + 1).size;

  expect(spans.map(([start, end]) => symbols.of(buffer, start, end))).toEqual(
    texts.map((text) => (Buffer.byteLength(text) < 16 ? numberOf(text) : -1)),
  );
});

test.each([
  ['few short texts', 40, (at) => `é${at % 7}`, (at) => at % 3],
  ['long texts among short', 40, (at) => `${'x'.repeat(12 + (at % 4))}${at % 3}`, (at) => at % 3],
  ['numbers that are negative, large or not whole', 40, (at) => `b${at % 7}`, (at) => [0, -1, 0.5, 2 ** 20, 1][at % 5]],
  ['more combinations than are remembered', 3000, (at) => `b${at}`, (at) => (at * 7) % 5000],
  ['more texts than have symbols', 17_000, (at) => `b${at}`, () => 1],
])('a join and its groups give what a Map does: %s', async (_, masters, brandOf, numberOf) => {
  const brands = numbered(masters, (id) => [id, id % 11 ? brandOf(id) : null]);
  const orders = numbered(Math.max(masters * 1.2, 4000), (at) => [
    (at * 7919) % (masters + 3),
    at % 13 ? ['NEW', 'PAID', 'NEW '][at % 3] : null,
    at % 17 ? numberOf(at) : null,
  ]);
  const counts = new Map();
  for (const [id, status, number] of orders) {
    const key = JSON.stringify([brands[id]?.[1] ?? null, status, number]);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const [BRAND, STATUS, N] = ['BRAND string(20)', 'STATUS string(9)', 'N double'];
  const run = await load({
    sources: {
      B: { columns: `ID integer; ${BRAND}`, text: brands.map((row) => row.join()).join('\n') },
      O: { columns: `K integer; ${STATUS}; ${N}`, text: orders.map((row) => row.join()).join('\n') },
    },
    transformations: {
      J: {
        type: 'joiner',
        condition: 'ID = K',
        joinType: 'master-outer',
        ports: `ID integer master; ${BRAND} master; K integer; ${STATUS}; ${N}`,
      },
      A: { type: 'aggregator', ports: `${BRAND} group; ${STATUS} group; ${N} group; C integer = COUNT(*)` },
    },
    targets: { T: { columns: `${BRAND}; ${STATUS}; ${N}; C integer` } },
    links: ['SQ_B -> J', 'SQ_O -> J -> A -> T'],
  });

  expect(run.table()).toHaveLength(counts.size);
  expect(new Map(run.table().map((row) => [JSON.stringify(row.slice(0, 3)), row[3]]))).toEqual(counts);
});
