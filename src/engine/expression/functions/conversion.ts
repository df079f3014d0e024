import { readDateOnBytes, writeDateOnBytes } from '../on-bytes';
import { flag } from '../operators';
import { Loss, RowError } from '../row-error';
import { isNullCode } from '../span-code';
import { coerced, computed, derived, type Term } from '../term';
import type { DateFormatter, DateParser } from '../values/date-format';
import { DECIMAL_DIGITS, Decimal } from '../values/decimal';
import { isNumberText } from '../values/number-text';
import { checkBigint, checkInteger, type Numeric, overflow, readNumber, roundDouble, wholeOf } from '../values/numbers';
import { skipBlanks } from '../values/strings';
import type { Timestamp } from '../values/timestamp';
import type { Call, FunctionDefinition } from './definition';

const toWhole = (name: string, kind: 'integer' | 'bigint', bits: number): FunctionDefinition => ({
  name,
  summary: `A ${bits}-bit integer: rounded, or cut if the flag is not 0. Text that is no number gives the number that it starts with, or 0.`,
  parameters: { value: 'convertible', 'cut?': 'double' },
  returns: kind,
  fails: true,
  evaluate(value: string | Numeric, cuts: number = 0) {
    if (typeof value === 'string') return readNumber(value, kind, cuts !== 0);
    return (kind === 'integer' ? checkInteger : checkBigint)(wholeOf(value, cuts !== 0));
  },
  sql: (sql, [value, cuts]) => sql.convert(sql.round(value, 0, cuts && sql.constant(cuts) ? 'down' : 'half-up'), kind),
});

function decimalOf(value: string | Numeric, scale: number | undefined, highPrecision: boolean): unknown {
  if (scale !== undefined && (scale < 0 || scale > DECIMAL_DIGITS)) return badScale(scale);
  if (typeof value === 'number' && !highPrecision) return scale === undefined ? value : roundDouble(value, scale);
  const read = typeof value === 'string' ? readNumber(value, 'decimal') : value;
  if (read instanceof RowError && !(read instanceof Loss)) return read;
  const number = (read instanceof Loss ? read.substitute : read) as Numeric;
  const exact = number instanceof Decimal ? number : Decimal.fromNumber(number);
  if (!exact.fits(DECIMAL_DIGITS)) return overflow(exact, 'a decimal');
  const scaled =
    scale === undefined ? exact : value instanceof Decimal ? exact.round(scale, 'down') : exact.rescale(scale);
  const result = highPrecision ? scaled : scaled.toNumber();
  return read instanceof Loss ? new Loss('not-a-number', read.message, read.original, result) : result;
}

const badScale = (scale: number): RowError =>
  new RowError('argument', `The scale is ${scale}, and must be from 0 to ${DECIMAL_DIGITS}.`);

function toDecimal({ operands, highPrecision }: Call): Term {
  const operation = (value: string | Numeric, scale?: number): unknown => decimalOf(value, scale, highPrecision);
  return computed(highPrecision ? 'decimal' : 'double', operation, operands, { fails: true });
}

const writeDate = (value: Timestamp, write: DateFormatter): string => write(value);

export const conversionFunctions: FunctionDefinition[] = [
  toWhole('TO_INTEGER', 'integer', 32),
  toWhole('TO_BIGINT', 'bigint', 64),
  {
    name: 'TO_DECIMAL',
    summary:
      'A decimal, rounded to the scale. Under high precision a value that is already a decimal is cut instead. Text is read up to its first other character.',
    parameters: { value: 'convertible', 'scale?': 'integer' },
    returns: 'decimal',
    build: toDecimal,
  },
  {
    name: 'TO_FLOAT',
    summary: 'A double. Text may have an exponent, and is read up to its first other character.',
    parameters: { value: 'convertible' },
    returns: 'double',
    build: ({ operands: [value] }) => coerced(value, 'double'),
  },
  {
    name: 'TO_CHAR',
    summary: 'A number as text. A double keeps 15 significant digits.',
    parameters: { value: 'convertible' },
    returns: 'string',
    build: ({ operands: [value] }) => coerced(value, 'string'),
  },
  {
    name: 'TO_CHAR',
    summary: "A date as text, by default in the session's format.",
    parameters: { date: 'date', 'format?': 'date-writer' },
    returns: 'string',
    evaluate: writeDate,
    onBytes: (site, [date, format]) => writeDateOnBytes(site, date, format.constant?.value as DateFormatter),
  },
  {
    name: 'TO_DATE',
    summary: "Reads a date, by default in the session's format. Text that does not fit is a row error.",
    parameters: { string: 'string', 'format?': 'date-reader' },
    returns: 'date',
    fails: true,
    evaluate: (text: string, read: DateParser) => read(text),
    onBytes: (site, [text, format]) => readDateOnBytes(site, text, format.constant?.value as DateParser),
  },
  {
    name: 'ISNULL',
    summary: '1 for NULL, and otherwise 0. An empty string is not NULL.',
    parameters: { value: 'any' },
    returns: 'integer',
    nulls: 'passed-in',
    build: ({ operands }) => derived('integer', operands, (site, [value]) => flag(site, isNullCode(value))),
    sql: (sql, [value]) => sql.flag(`${sql.code(value)} IS NULL`),
  },
  {
    name: 'IS_DATE',
    summary: '1 if TO_DATE can read the string, and otherwise 0.',
    parameters: { string: 'string', 'format?': 'date-reader' },
    returns: 'integer',
    evaluate: (text: string, read: DateParser) => +!(read(text) instanceof RowError),
  },
  {
    name: 'IS_NUMBER',
    summary: '1 if the string is a number, with an optional exponent and blanks around it, and otherwise 0.',
    parameters: { string: 'string' },
    returns: 'integer',
    evaluate: (text: string) => +isNumberText(text),
  },
  {
    name: 'IS_SPACES',
    summary: '1 if the string holds only white space, and otherwise 0. An empty string gives 0.',
    parameters: { string: 'string' },
    returns: 'integer',
    evaluate: (text: string) => +(text !== '' && skipBlanks(text, 0) === text.length),
  },
];
