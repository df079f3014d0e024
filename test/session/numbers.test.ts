import fc from 'fast-check';
import { expect, test } from 'vitest';
import { constant } from '../../src/engine/expression/apply';
import { RowError } from '../../src/engine/expression/row-error';
import { Decimal } from '../../src/engine/expression/values/decimal';
import { display, parseValue } from '../../src/engine/expression/values/display';
import { TextBuffer } from '../../src/engine/expression/values/text-buffer';
import { BadFile } from '../../src/engine/session/write/bad-file';
import { toDatabase } from '../../src/engine/session/write/to-database';
import { compile, datatype } from '../expression/support';
import { load } from '../support/load';

const COLUMNS = [
  { type: 'NUMERIC', storage: 'number' },
  { type: 'REAL', storage: 'number' },
  { type: 'integer', storage: 'number', scale: 0 },
  ...[-1, 0, 2, 15].map((scale) => ({ type: 'numeric', storage: 'decimal', scale })),
];

test('the short way to a column stores and rejects what the long way does', () => {
  const digits = fc.oneof(
    fc.integer({ min: 1, max: 17 }).chain((n) => fc.bigInt({ min: -(10n ** BigInt(n)), max: 10n ** BigInt(n) })),
    fc.constantFrom(99_999n, 100_000n, 1005n, 10n ** 14n, 10n ** 14n - 1n),
  );
  const type = fc.constantFrom(
    'double',
    'bigint',
    'decimal',
    'decimal(5,2)',
    'decimal(4,4)',
    'decimal(18,0)',
    'decimal(28,15)',
  );
  const outcome = (result) => (result instanceof RowError ? result.code : `${Decimal.parse(display(result)).trim()}`);
  const parts = [digits, fc.nat(5), type, fc.constantFrom(...COLUMNS), fc.boolean()];

  const property = fc.property(...parts, (units, places, type, column, highPrecision) => {
    const text = `${Decimal.parse(`${units}e-${places}`)}`;
    const options = { ports: { N: type }, highPrecision };
    const destination = { port: datatype(type), column, isStrict: false, emptyIsNull: false };
    // A constant always goes the long way.
    const fixed = ({ program, port }) => constant(program, port('N').kind, parseValue(text, port('N').kind));
    const [short, long] = [(site) => site.port('N'), fixed].map((given) =>
      outcome(compile((site) => toDatabase(site, given(site), destination), options)([text])),
    );
    expect(short).toBe(long);
  });
  fc.assert(property, { seed: 7, numRuns: 2500 });
});

test.each([
  ['integer', -12, '-12,D'],
  ['bigint', 2n ** 62n, '4611686018427387904,D'],
  ['double', 1e21, '1000000000000000000000,D'],
  ['decimal(9,2)', 1.5, '1.50,D'],
  ['decimal(9,2)', 5n, '5.00,D'],
  ['decimal(9,2)', new Decimal(-5, 2), '-0.05,D'],
  ['decimal(9,2)', new Decimal(15, 1), '1.50,D'],
  ['decimal(9,2)', -0, '0.00,D'],
  ['decimal(9,2)', 1.256, '1.26,D'],
  ['decimal(9,2)', new Decimal(1256, 3), '1.26,D'],
  ['decimal(19,2)', 123456789012345, '123456789012345.00,D'],
  ['string(3)', 123456, '123,T'],
])('a reject file spells a number for a %s port: %s', (type, value, field) => {
  const fields = [{ port: { name: 'N', ...datatype(type) }, isLinked: true, isFiled: true }];
  const line = new TextBuffer();
  new BadFile('T.bad', fields, display).spell(line, 0, [value]);

  expect(line.text(0, line.used).trim()).toBe(`0,D,${field}`);
});

test('an infinite number in a table is rejected where it is read', async () => {
  const run = await load({
    sources: { S: { columns: 'N double', rows: [[1.5], [Number.POSITIVE_INFINITY]] } },
    targets: { T: { columns: 'N string(30)' } },
    links: ['SQ_S -> T'],
  });

  expect(run.table()).toEqual([['1.5']]);
  expect(run.rejects).toMatchObject([{ instance: 'SQ_S', port: 'N', code: 'overflow' }]);
});
