import { expect, test } from 'vitest';
import { checked, compile, shown } from './support';

/** Adds the rows to the second of two groups. A row is a value, or `{ deleted: value }`. */
function aggregate(text, type, rows, highPrecision = false) {
  const options = {
    ports: { X: type },
    variables: { $$P: { type: 'integer', value: '75' } },
    aggregates: true,
    highPrecision,
  };
  const [call] = checked(text, options).aggregates;
  const argument = compile(call.argument.generate, options);
  const filter = call.filter ? compile(call.filter.generate, options) : () => 1;
  const accumulator = call.createAccumulator();
  accumulator.open();
  accumulator.add(0, argument([rows.find((row) => typeof row !== 'object') ?? 1]), 1);
  accumulator.clear();
  accumulator.open();
  accumulator.open();
  for (const row of rows) {
    const cells = [row?.deleted ?? row];
    if (argument(cells) !== null && filter(cells)) accumulator.add(1, argument(cells), row?.deleted ? -1 : 1);
  }
  expect(accumulator.result(0)).toBe(text.startsWith('COUNT') ? 0 : null);
  return shown(accumulator.result(1));
}

test.each([
  ['COUNT(*)', '5'],
  ['COUNT(X)', '4'],
  ['COUNT(*, X > 2200)', '3'],
  ['SUM(X)', '16408'],
  ['SUM(X, X < 0)', null],
  ['AVG(X)', '4102'],
  ['MIN(X)', '2198'],
  ['MAX(X)', '8953'],
  ['FIRST(X)', '2256'],
  ['LAST(X)', '3001'],
  ['MEDIAN(X)', '2628.5'],
  ['PERCENTILE(X, 40)', '2256'],
  ['PERCENTILE(X, $$P)', '7465'],
  ['PERCENTILE(X, 0)', '2198'],
  ['PERCENTILE(X, 100)', '8953'],
  ['PERCENTILE(X, 101)', 'error: argument'],
  ['STDDEV(X, X = 2198)', '0'],
])('%s is %s', (text, result) => {
  for (const type of ['integer', 'decimal', 'double']) {
    for (const highPrecision of [false, true]) {
      const value = aggregate(text, type, [2256, 2198, 8953, 3001, null], highPrecision);
      expect(value?.replace(/\.0+$/, '') ?? null).toBe(result);
    }
  }
});

test('VARIANCE is of a sample, and keeps its digits far from zero', () => {
  expect(Number(aggregate('VARIANCE(X)', 'double', [2198, 2256, 3001, null, 8953]))).toBeCloseTo(10592444.6666667, 6);
  expect(aggregate('STDDEV(X)', 'double', [1e12 + 1, 1e12 + 3, 1e12 + 5])).toBe('2');
});

test('sums of integers and of precise decimals are exact', () => {
  const most = '9223372036854775807';

  expect(aggregate('SUM(X)', 'bigint', [most, most, `-${most}`, -1])).toBe('9223372036854775806');
  expect(aggregate('SUM(X)', 'bigint', [most, 1])).toBe('error: overflow');
  expect(aggregate('SUM(X)', 'bigint', [most, 1], true)).toBe('9223372036854775808');
  expect(aggregate('SUM(X)', 'decimal', [0.1, 0.2], true)).toBe('0.3');
});

test('a median orders decimals of any scale and length, and keeps their places', () => {
  const median = (...rows) => aggregate('MEDIAN(X)', 'decimal', rows, true);
  const long = '12345678901234567890.01';

  expect(median('10.50', '-3.00', '9.70')).toBe('9.70');
  expect(median('10.50', '9.7', long, '-3', '100')).toBe('10.50');
  expect(median('1.50', '7.25', '9.00', '8.00', { deleted: '1.5' })).toBe('8.00');
  expect(median('1.00', long, long)).toBe(long);
});

test('a row marked delete is taken out', () => {
  const rows = [1, 3, 5, 100, { deleted: 100 }];
  const texts = ['SUM(X)', 'COUNT(X)', 'AVG(X)', 'MEDIAN(X)', 'MAX(X)'];

  expect(texts.map((text) => aggregate(text, 'integer', rows))).toEqual(['9', '3', '3', '3', '100']);
  expect(Number(aggregate('VARIANCE(X)', 'integer', rows))).toBeCloseTo(4, 9);
  expect(['SUM(X)', 'AVG(X)'].map((text) => aggregate(text, 'double', [2, { deleted: 2 }]))).toEqual(['0', null]);
});
