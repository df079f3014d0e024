import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NumberScanner } from '../../src/engine/connectors/file/number-scanner';
import { convert } from '../../src/engine/expression/convert';
import { spanValue, withSpan } from '../../src/engine/expression/span-code';
import { dateFormatter, dateParser } from '../../src/engine/expression/values/date-format';
import { Decimal } from '../../src/engine/expression/values/decimal';
import { putUnits } from '../../src/engine/expression/values/digits';
import { atScale, display } from '../../src/engine/expression/values/display';
import { TextBuffer } from '../../src/engine/expression/values/text-buffer';
import { dayNumber, fromDayNumber } from '../../src/engine/expression/values/timestamp';
import { addCells } from '../../src/engine/session/record/add-cells';
import { checked, compile, datatype, shown } from './support';

const holds = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns });
const textOf = (characters, maxLength) => fc.string({ unit: fc.constantFrom(...characters), maxLength });

const letters = textOf('azAZ@[`{m 1éßİΣ😀', 9);
const dates = fc.constantFrom('2024-02-29', '2023-02-29', '2024-2-9', ' 2024-01-31', '2024-01-31x', '2024-01-3é');
const field = fc.option(fc.oneof(letters, textOf('azAZ@[`{', 9), dates));

/** A function of A and B. With `asBytes` they lie in a buffer, as a file's fields do, and the result is read from one. */
function compiled(text, port, asBytes) {
  const ports = { A: 'string', B: 'string' };
  const generate = (site) => {
    const { program } = site;
    const buffer = program.bind(new TextBuffer(0));
    const spanOf = (code) =>
      spanValue(program, {
        buffer,
        start: program.local(`${buffer}.addText(${code})`),
        end: program.local(`${buffer}.used`),
      });
    const spans = { A: spanOf('row[0]'), B: spanOf('row[1]') };
    const environment = asBytes ? { ...site, port: (name) => spans[name] } : site;
    const value = convert(site, checked(text, { ports }).generate(environment), datatype(port));
    if (!asBytes) return value;
    const { span } = withSpan(program, value);
    const both = program.local(`[${span.buffer}.text(${span.start}, ${span.end}), ${value.code}]`);
    return { code: `${both}[0] === ${both}[1] ? ${both}[0] : 'its bytes differ from its string'` };
  };
  return compile(generate, { ports, absorbs: true });
}

test.each([
  'UPPER(A)',
  'LOWER(A)',
  "UPPER(A) || '-' || LOWER(B)",
  'LOWER(A) || UPPER(B) || A',
  'LOWER(UPPER(A) || B)',
  'IIF(ISNULL(UPPER(A)), LOWER(B), UPPER(A))',
  "DECODE(UPPER(A), UPPER(B), 'same', A, 'upper', LOWER(A))",
  'IN(LOWER(A), A, B) || (UPPER(A) < B)',
  "TO_DATE(A, 'YYYY-MM-DD')",
  "TO_CHAR(TO_DATE(A, 'YYYY-MM-DD'), 'DD.MM.YYYY') || UPPER(B)",
  "IIF(IS_DATE(A, 'YYYY-MM-DD'), TO_CHAR(TO_DATE(A, 'YYYY-MM-DD'), 'YYYYMMDD'), LOWER(A))",
])('%s gives on bytes what it gives on strings, whole or cut', (text) => {
  for (const port of ['string', 'string(4)']) {
    const [quick, slow] = [true, false].map((asBytes) => compiled(text, port, asBytes));
    holds(200, field, field, (a, b) => {
      expect(shown(quick([a, b]))).toBe(shown(slow([a, b])));
    });
  }
});

const moment = fc
  .tuple(
    fc.integer({ min: dayNumber(1_01_01), max: dayNumber(9999_12_31) }),
    fc.nat(86_399),
    fc.oneof(fc.constantFrom(0, 1, 5e8, 999_999_999), fc.nat(999_999_999)),
  )
  .map(([day, second, nanosecond]) => fromDayNumber(day, second * 1e9 + nanosecond));

test.each([
  'YYYYMMDD',
  'DD.MM.YYYY',
  'YYYY-MM-DD HH24:MI',
  'YYYYMMDDHH24MISS.MS',
  'MM/DD/YYYY HH24:MI:SS.US',
  'YYYY-MM-DD HH24:MI:SS.NS',
])('the fixed layout of %s writes and reads as the general code does', (format) => {
  // An empty literal changes nothing, but keeps a format from having a layout.
  const [write, writeSlowly] = [format, `""${format}`].map(dateFormatter);
  const [read, readSlowly] = [format, `""${format}`].map((each) => dateParser(each, 2026));
  expect([write, writeSlowly, read, readSlowly].map(({ layout }) => Boolean(layout))).toEqual([
    true,
    false,
    true,
    false,
  ]);

  holds(400, moment, fc.nat(30), fc.constantFrom(0, 1, 30), textOf('0139.:/ xé', 2), (value, at, dropped, added) => {
    const text = write(value);
    const damaged = text.slice(0, at) + added + text.slice(at + dropped);
    expect(text).toBe(writeSlowly(value));
    for (const each of [text, damaged.trimStart()]) expect(shown(read(each))).toBe(shown(readSlowly(each)));
  });
});

test('a row of cells is the JSON of their displayed values', () => {
  const units = fc.oneof(fc.integer({ min: -99_999, max: 99_999 }), fc.maxSafeInteger());
  const cell = fc.oneof(
    fc.double(),
    fc.tuple(units, fc.nat(6)).map(([whole, places]) => whole / 10 ** places),
    fc.tuple(fc.oneof(units, fc.bigInt()), fc.nat(24)).map((parts) => new Decimal(...parts)),
    textOf([...'a"\\\n\0\x7fé😀', '\ud800'], 6),
    fc.constantFrom(null, undefined, -0, 1e9, 1e15, 2n ** 63n, Uint8Array.of(0, 255)),
    moment,
  );
  const column = fc.constantFrom(...['string', 'decimal(20,0)', 'decimal(20,2)', 'decimal(28,17)'].map(datatype));
  holds(1500, fc.array(cell), column, (values, type) => {
    const out = new TextBuffer(0);
    addCells(out, values, Array(values.length).fill(type));
    expect(out.text(0, out.used)).toBe(JSON.stringify(values.map((value) => display(atScale(value, type)))));
  });
});

test('cells that lie in a buffer give the JSON of their strings, whatever follows them there', () => {
  const text = fc.oneof(textOf([...'a"\\\n\0\x1f !#\x7fé😀'], 9), textOf('a !#[]', 9));
  holds(1500, fc.array(fc.option(text)), (texts) => {
    const [source, out] = [new TextBuffer(0), new TextBuffer(0)];
    const row = texts.flatMap((each) => [source, source.addText(each), source.used]);
    addCells(out, row);
    expect(out.text(0, out.used)).toBe(JSON.stringify(texts));
  });
});

test('a number that is scanned from bytes is the one that its text gives', () => {
  const scanner = new NumberScanner(46);
  const scan = (text) => new Decimal(scanner.units(Buffer.from(`-${text}-7`), 1, text.length + 1), scanner.scale);

  expect(['007', '1.50', '-.5', ' 12345678901'].map((text) => `${scan(text)}`)).toEqual([
    '7',
    '1.50',
    '-0.5',
    '12345678901',
  ]);
  holds(3000, fc.oneof(textOf('0199.- e/:', 5), textOf('01234567899.', 19)), (text) => {
    const scanned = scan(text);
    if (!Number.isNaN(scanned.units)) expect(scanned).toEqual(Decimal.parse(text));
  });
});

test('thousand separators are scanned between groups of three digits, and nowhere else', () => {
  const scanner = new NumberScanner(46, 44);
  const part = fc.constantFrom(',', ',', ',', '.', '-', '0', '1', '23', '456', '456', '007');
  const text = fc.array(part, { maxLength: 6 }).map((parts) => parts.join(''));
  const grouped = fc.stringMatching(/^-?[1-9]\d{0,2}(,\d{3}){1,3}(\.\d{0,3})?$/);
  holds(6000, fc.oneof(text, text, grouped), (each) => {
    const units = scanner.units(Buffer.from(`,${each},000`), 1, each.length + 1);
    const isSound = /^-?([1-9]\d{0,2}(,\d{3})+(\.\d*)?|\d+\.?\d*|\.\d+)$/.test(each);
    if (!isSound) expect(units).toBeNaN();
    else if (each.length <= 15 || !Number.isNaN(units))
      expect(`${new Decimal(units, scanner.scale)}`).toBe(`${Decimal.parse(each.replaceAll(',', ''))}`);
  });
});

test('a number is written as its decimal is spelled, at every length and scale', () => {
  const nearPower = fc.tuple(fc.nat(15), fc.integer({ min: -1, max: 1 })).map(([power, off]) => 10 ** power + off);
  const { bytes, view } = new TextBuffer(64);

  holds(5000, fc.oneof(fc.maxSafeInteger(), fc.integer(), fc.nat(20_000), nearPower), fc.nat(15), (units, scale) => {
    expect(bytes.toString('latin1', 3, putUnits(view, 3, units, scale, 46))).toBe(`${new Decimal(units, scale)}`);
  });
});
