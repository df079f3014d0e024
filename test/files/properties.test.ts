import { writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeRows } from '../../src/engine/connectors/file/write-rows';
import { formatFixed } from '../../src/engine/expression/values/numbers';
import { PortsideError } from '../../src/engine/model/error';
import { copy, fileOf, fileOptions, readFiles, write } from './harness';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20, numRuns: 120 });
const textOf = (characters, maxLength = 6) => fc.string({ unit: fc.constantFrom(...characters), maxLength });
const nullable = (values) => fc.option(values, { nil: null });
const rowsOf = (...fields) => fc.array(fc.tuple(...fields), { minLength: 1, maxLength: 6 });

const cell = nullable(textOf('aaabbb ,;|"\'\t\n\ré€😀', 9));
const chunk = fc.oneof(fc.integer({ min: 1, max: 24 }), fc.constant(4096));
const strings = ['K', 'A', 'B'];

test('the scanner agrees with csv-parse, wherever the chunks end', () => {
  const path = fileOf('');
  const delimiter = fc.constantFrom(',', ';', '\t', '|~', '€');
  const rows = rowsOf(fc.constant('k'), cell, cell);
  check(
    rows,
    delimiter,
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.boolean(),
    fc.boolean(),
    chunk,
    (given, delimiters, end, always, ends, chunkBytes) => {
      const spell = (text) =>
        text !== null && (always || !/^[ab é]+$/.test(text)) ? `"${text.replaceAll('"', '""')}"` : text;
      const content = given.map((row) => row.map(spell).join(delimiters)).join(end) + (ends ? end : '');
      writeFileSync(path, content);
      const cast = (text, { quoting }) => (text === '' && !quoting ? null : text);

      expect(
        readFiles([path], { columns: strings, format: { delimiters, delimitersAsOne: true }, chunkBytes }).rows,
      ).toEqual(parse(content, { delimiter: delimiters, record_delimiter: end, cast }));
    },
  );
});

test('csv-parse reads what the writer wrote', () => {
  check(rowsOf(cell, cell, cell), fc.constantFrom('reject', 'powercenter'), (rows, onLoss) => {
    expect(parse(write(rows, { columns: strings, onLoss }).text)).toEqual(
      rows.map((row) => row.map((text) => text ?? '')),
    );
  });
});

test('text that passes as spans is written as its strings would be', () => {
  const format = fc.record({
    delimiters: fc.constantFrom(',', '\t', ';|', '€'),
    quote: fc.constantFrom('double', 'single', 'none'),
    codePage: fc.constantFrom('UTF-8', 'MS1252'),
  });
  check(
    rowsOf(fc.constant('k'), cell, cell),
    format,
    fc.constantFrom('reject', 'powercenter'),
    (rows, format, onLoss) => {
      const from = { columns: strings, onLoss, quotedLineBreaks: true };
      const copied = copy(write(rows, { columns: strings }).bytes, from, { format });
      const written = write(rows, { ...from, format });

      expect([copied.bytes, copied.losses.length]).toEqual([written.bytes, written.losses.length]);
    },
  );
});

test('numbers written as bytes have the digits of the general formatter', () => {
  const number = fc.oneof(
    fc.double({ min: -1e17, max: 1e17, noNaN: true }),
    fc.maxSafeInteger(),
    fc.integer().map((units) => units / 1000),
  );
  check(number, fc.integer({ min: 0, max: 18 }), (value, scale) => {
    expect(write([[value]], { columns: [`N number 38 ${scale}`] }).text).toBe(`${formatFixed(value, scale)}\n`);
  });
});

test('any bytes give the same rows and faults in any chunks, or a clear error', () => {
  const path = fileOf('');
  const format = fc.record({
    delimited: fc.boolean(),
    escape: fc.constantFrom('', '\\'),
    mergeDelimiters: fc.boolean(),
    lineSequential: fc.boolean(),
    skipRows: fc.nat(1),
    codePage: fc.constantFrom('UTF-8', 'MS1252'),
  });
  const settings = fc.record({
    format,
    onLoss: fc.constantFrom('reject', 'powercenter'),
    quotedLineBreaks: fc.boolean(),
  });
  check(
    textOf(['a', '1', ' ', ',', ',', '"', '"', '\\', '\n', '\n', '\r', '\0', 'é'], 40),
    settings,
    chunk,
    (content, chosen, size) => {
      writeFileSync(path, content);
      const outcome = (chunkBytes) => {
        try {
          const { rows, rejects, losses } = readFiles([path], {
            columns: ['A string 2', 'B string 2'],
            ...chosen,
            chunkBytes,
          });
          return { rows, rejects, losses };
        } catch (error) {
          expect(error).toBeInstanceOf(PortsideError);
          return error.message;
        }
      };

      expect(outcome(size)).toEqual(outcome(4096));
    },
  );
});

test('the code that is written for a layout reads numbers and text as the general scanner does', () => {
  const path = fileOf('');
  const types = fc.array(fc.constantFrom('string 20', 'double 15', 'number 18 4', 'int 10'), {
    minLength: 2,
    maxLength: 24,
    size: 'max',
  });
  const usual = fc.stringMatching(/^-?\d{1,11}$/);
  const field = fc.oneof(
    { arbitrary: usual, weight: 30 },
    fc.stringMatching(/^-?\d{0,6}P\d{0,5}$/),
    usual.map((text) => `"${text}"`),
    textOf('019P- \te', 4),
  );
  const file = types.chain((all) => fc.tuple(fc.constant(all), rowsOf(...all.map(() => field))));
  const [delimiter, point] = [fc.constantFrom(...',;\t.-1'), fc.constantFrom('point', 'comma')];
  check(file, delimiter, point, fc.boolean(), ([all, rows], delimiters, decimalSeparator, isReversed) => {
    const names = all.map((_, index) => `C${String.fromCharCode(65 + index)}`);
    const lines = [names, all.map(() => '7'), ...rows].map((row) => (isReversed ? row.toReversed() : row));
    const content = lines.map((row) => `${row.join(delimiters)}\n`).join('');
    writeFileSync(path, content.replaceAll(/(?<!C)P/g, decimalSeparator === 'point' ? '.' : ','));
    // An escape character, which the file does not hold, leaves each row to the general scanner.
    const [written, general] = ['', '\\'].map((character) => {
      const { source, ...result } = readFiles([path], {
        columns: all.map((type, index) => `${names[index]} ${type}`),
        format: { delimiters, escape: character, header: true },
        spelling: { decimalSeparator },
      });
      return result;
    });

    expect(written).toEqual(general);
  });
});

const amount = nullable(fc.integer({ min: -9_999_999, max: 9_999_999 }).map((cents) => cents / 100));
const date = nullable(fc.integer({ min: 1, max: 28 }).map((day) => ({ date: 2024_02_00 + day, time: day * 1e9 })));

function roundTrip(settings, rows, chunkBytes, path) {
  writeRows(fileOptions(settings), path, rows);
  expect(readFiles([path], { ...settings, chunkBytes })).toMatchObject({ rows, rejects: [], losses: [] });
}

test('delimited rows are read back as they were written', () => {
  const path = fileOf('');
  const format = fc.record({
    delimiters: fc.constantFrom(',', ';|', '\t', '||'),
    delimitersAsOne: fc.boolean(),
    quote: fc.constantFrom('double', 'single'),
    rowDelimiter: fc.constantFrom(0, 126),
    skipRows: fc.nat(2),
    header: fc.boolean(),
    codePage: fc.constantFrom('UTF-8', 'UTF-16LE', 'GB18030'),
  });
  const spelling = fc.constantFrom({}, { decimalSeparator: 'comma', thousandSeparator: 'point' });
  check(rowsOf(fc.nat(), cell, amount, date), format, spelling, chunk, (rows, format, spelling, size) =>
    roundTrip({ columns: ['ID int 10', 'NAME', 'SAL number 7 2', 'AT datetime'], format, spelling }, rows, size, path),
  );
});

test('fixed-width and COBOL rows are read back as they were written', () => {
  const path = fileOf('');
  const format = fc.record({
    delimited: fc.constant(false),
    stripTrailingBlanks: fc.constant(true),
    lineSequential: fc.boolean(),
    repeatNull: fc.boolean(),
    bytesBetweenRecords: fc.nat(4),
    skipRows: fc.nat(2),
    codePage: fc.constantFrom('UTF-8', 'MS1252', 'IBM500'),
  });
  const picture = fc.record({
    usage: fc.constantFrom('display', 'packed', 'binary'),
    sign: fc.constantFrom('trailing', 'leading', 'trailing-separate', 'leading-separate'),
  });
  const rows = rowsOf(nullable(textOf('ab,é', 4)), amount, date);
  check(
    rows,
    format,
    picture,
    fc.constantFrom('Flat File', 'VSAM'),
    chunk,
    (given, format, picture, databaseType, size) => {
      const columns = [
        'NAME string 8',
        { name: 'SAL', type: 'number', precision: 7, scale: 2, ...picture },
        'AT datetime',
      ];
      const held = given.map(([name, salary, at]) => [name, picture.usage === 'binary' ? (salary ?? 0) : salary, at]);
      roundTrip({ columns, format, databaseType }, held, size, path);
    },
  );
});

test('rows that a format cannot hold are refused', () => {
  const options = fileOptions({ columns: strings, format: { quote: 'none' } });

  expect(() => writeRows(options, fileOf(''), [['a,b', 'c', 'd']])).toThrow('EMP.K: "a,b" holds a delimiter');
});
