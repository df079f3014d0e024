import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RowError } from '../../src/engine/expression/row-error';
import { dateFormatter, dateParser } from '../../src/engine/expression/values/date-format';
import { canonicalBigint, Decimal } from '../../src/engine/expression/values/decimal';
import { display, parameterText, parseValue } from '../../src/engine/expression/values/display';
import { formatDouble, formatFixed, parseNumber, roundDouble } from '../../src/engine/expression/values/numbers';
import { characterCount, compareText, cutText } from '../../src/engine/expression/values/strings';
import { dayNumber, formatIso, fromDayNumber, parseIso } from '../../src/engine/expression/values/timestamp';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 1500 });
const shown = (value) => (value instanceof RowError ? value.code : display(value));

describe('Decimal', () => {
  const units = (digits) =>
    fc
      .integer({ min: 1, max: digits })
      .chain((n) => fc.bigInt({ min: 1n - 10n ** BigInt(n), max: 10n ** BigInt(n) - 1n }));
  const decimal = (digits) => fc.tuple(units(digits), fc.nat(6)).map(([u, scale]) => Decimal.parse(`${u}e-${scale}`));
  const exact = (value, scale = 80) => BigInt(value.units) * 10n ** BigInt(scale - value.scale);
  const size = (value) => (value < 0n ? -value : value);

  test('sums, differences, remainders and comparisons are exact', () => {
    holds(decimal(20), decimal(20), (a, b) => {
      expect(exact(a.add(b))).toBe(exact(a) + exact(b));
      expect(exact(a.subtract(b))).toBe(exact(a) - exact(b));
      expect(a.compare(b)).toBe(Math.sign(Number(exact(a) - exact(b))));
      if (b.units !== 0) expect(exact(a.remainder(b))).toBe(exact(a) % exact(b));
    });
  });

  test('products are exact to 28 digits', () => {
    holds(decimal(14), decimal(14), (a, b) => exact(a.multiply(b)) === exact(a, 40) * exact(b, 40));
  });

  test('quotients are right to half a unit in the 28th digit', () => {
    holds(decimal(20), decimal(20), (a, b) => {
      fc.pre(b.units !== 0);
      const quotient = (exact(a) * 10n ** 80n) / exact(b);
      return size(exact(a.divide(b)) - quotient) * 2n <= 10n ** BigInt(Math.max(0, `${size(quotient)}`.length - 28));
    });
  });

  test('rounding moves a value by half a unit at most, and its text reads back', () => {
    holds(decimal(28), fc.integer({ min: -3, max: 6 }), (a, scale) => {
      expect(size(exact(a.round(scale)) - exact(a)) * 2n).toBeLessThanOrEqual(10n ** BigInt(80 - scale));
      expect(exact(a.round(scale, 'floor'))).toBeLessThanOrEqual(exact(a));
      expect(exact(a.round(scale, 'ceiling'))).toBeGreaterThanOrEqual(exact(a));
      expect(Decimal.parse(a.toString())).toEqual(a);
      expect(exact(a.trim())).toBe(exact(a));
    });
  });

  test('a value fits just as many whole digits as its text has', () => {
    holds(units(90), fc.nat(6), (whole, scale) => {
      const value = new Decimal(canonicalBigint(whole), scale);
      const [before, after = ''] = value.toString().replace('-', '').split('.');
      expect([BigInt(before + after), after.length]).toEqual([size(whole), scale]);
      expect([value.fits(before.length), value.fits(before.length - 1)]).toEqual([true, before === '0']);
    });
  });

  test('a double gives its 15 significant digits', () => {
    const doubles = fc.oneof(
      fc.double({ noNaN: true, min: -1e30, max: 1e30 }),
      fc.integer().map((n) => n / 7000),
    );
    holds(doubles, (value) => {
      fc.pre(!Number.isSafeInteger(value));
      return Decimal.fromNumber(value).compare(Decimal.parse(value.toPrecision(15))) === 0;
    });
  });

  test('a whole part of over 28 digits keeps 15', () => {
    expect(`${Decimal.parse('123456789012345678901234567890')}`).toBe('123456789012346000000000000000');
  });
});

test.each([
  [421138378.8800006, 9, '421138378.880001000'],
  [1.005, 2, '1.01'],
  [-2.5, 0, '-3'],
  [-0.001, 2, '0.00'],
  [9007199254740991, 0, '9007199254740991'],
  [9223372036854775807n, 1, '9223372036854775807.0'],
  [1e21, 0, '1000000000000000000000'],
  [0.5, 25, '0.5000000000000000000000000'],
  [Decimal.parse('0.125'), 2, '0.13'],
])('a file spells %s at scale %i as %s', (value, scale, text) => {
  expect(formatFixed(value, scale)).toBe(text);
});

test('the quick rounding of a double agrees with the rounding of its digits', () => {
  holds(fc.integer(), fc.integer({ min: 1, max: 999 }), fc.nat(4), (cents, rate, scale) => {
    const value = (cents / 100) * (rate / 100);
    const rounded = Decimal.parse(value.toPrecision(15)).rescale(scale);
    expect(formatFixed(value, scale)).toBe(rounded.toString());
    expect(roundDouble(value, scale)).toBe(rounded.toNumber());
  });
});

test('TO_CHAR of a double turns scientific outside 15 digits', () => {
  expect([999999999999999, 1e15, 1e-16, -1.5e-17].map(formatDouble)).toEqual([
    '999999999999999',
    '1e+015',
    '0.0000000000000001',
    '-1.5e-017',
  ]);
});

test.each([
  [' 12.5 ', 'integer', '13'],
  ['2147483648', 'integer', 'overflow'],
  ['-9223372036854775808', 'bigint', '-9223372036854775808'],
  ['9223372036854775808', 'bigint', 'overflow'],
  ['1e999999999', 'decimal', 'overflow'],
  ['1e-999999999', 'decimal', '0'],
  ['1.50', 'decimal', '1.50'],
  ['1e-7', 'double', '0.0000001'],
  ['0x10', 'double', 'not-a-number'],
  ['Infinity', 'double', 'not-a-number'],
  ['', 'double', 'not-a-number'],
])('%j as %s is %s', (text, kind, result) => {
  expect(shown(parseNumber(text, kind))).toBe(result);
});

test('the calendar agrees with Date', () => {
  holds(fc.integer({ min: -719162, max: 2932896 }), (days) => {
    const value = fromDayNumber(days + 2440588, 0);
    expect(formatIso(value).slice(0, 10)).toBe(new Date(days * 864e5).toISOString().slice(0, 10));
    expect(dayNumber(value.date)).toBe(days + 2440588);
  });
});

test.each(['YYYY-MM-DD HH24:MI:SS.NS', 'Day, Month DD YYYY HH12:MI:SS.NS A.M.', 'YYYYDDDSSSSSNS', 'J"T"HHMISSNSAM'])(
  'a date reads back from the format %s',
  (format) => {
    const [write, read] = [dateFormatter(format), dateParser(format, 2026)];
    holds(fc.integer({ min: 1721426, max: 5373484 }), fc.integer({ min: 0, max: 864e11 - 1 }), (day, time) => {
      const value = fromDayNumber(day, time);
      expect(read(write(value))).toEqual(value);
      expect(parseIso(formatIso(value))).toEqual(value);
      expect(parseValue(parameterText(value), 'date')).toEqual(value);
    });
  },
);

test.each([
  ['1/5/98', '1998-01-05 00:00:00'],
  ['01/05/2020 7:30', '2020-01-05 07:30:00'],
  ['2020-01-05T07:30:01.50', '2020-01-05 07:30:01.5'],
  ['2021-02-29', 'not-a-date'],
  ['2020-01-05 07', 'not-a-date'],
  ['2020-01-05 07:30:00Z', 'not-a-date'],
])('the parameter value %s is %s', (text, result) => {
  expect(shown(parseValue(text, 'date', 2026))).toBe(result);
});

test('text is counted, cut and ordered by code point', () => {
  expect(characterCount('a😀é')).toBe(3);
  expect(cutText('😀😀😀', 2)).toBe('😀😀');
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '\uffee', '😀', '😁'), maxLength: 3 });
  holds(text, text, (a, b) => Math.sign(compareText(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b)));
});
