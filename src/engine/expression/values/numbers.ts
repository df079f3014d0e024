import { Loss, RowError } from '../row-error';
import type { Kind } from '../value';
import { DECIMAL_DIGITS, Decimal, DOUBLE_DIGITS, POWERS, type Whole } from './decimal';
import { isNumberText, mantissaEnd, numberEnd, placePoint } from './number-text';
import { quoted, skipBlanks } from './strings';

export type Numeric = Whole | Decimal;

const BIGINT_LIMIT = 2n ** 63n;

export const overflow = (value: unknown, what: string): RowError =>
  new RowError('overflow', `${value} is out of range for ${what}.`);

export const checkInteger = (value: Whole): number | RowError =>
  value >= -2147483648 && value <= 2147483647 ? (value as number) | 0 : overflow(value, 'an integer');

export const checkBigint = (value: Whole): Whole | RowError =>
  typeof value === 'number' || (value >= -BIGINT_LIMIT && value < BIGINT_LIMIT) ? value : overflow(value, 'a bigint');

/**
 * A double's size in units of the given place, with its 15 significant digits rounded half away from zero.
 * It is -1 when that takes more than 14 digits.
 */
export function roundedUnits(size: number, scale: number): number {
  const scaled = size * POWERS[scale];
  if (!(scaled < 1e14)) return -1;
  const units = Math.round(scaled);
  if (0.5 - Math.abs(scaled - units) > scaled * 1e-14) return units;
  return Decimal.fromNumber(size).rescale(scale).units as number;
}

/** Rounds the 15 digits that a double shows, so that 1.005 goes to 1.01. Ties go away from zero. */
export function roundDouble(value: number, scale: number): number {
  const size = Math.abs(value);
  const units = roundedUnits(size, scale);
  if (units >= 0) return (value < 0 ? 0 - units : units) / POWERS[scale];
  if (scale === 0) return Math.sign(value) * Math.round(size);
  const digits = Decimal.fromNumber(value);
  return scale >= digits.scale ? value : digits.round(scale).toNumber();
}

/** The nearest whole number, or with `cuts` the whole part. */
export function wholeOf(value: Numeric, cuts = false): Whole {
  if (typeof value === 'bigint') return value;
  if (typeof value !== 'number') return value.round(0, cuts ? 'down' : 'half-up').units;
  const whole = Number.isInteger(value) ? value : cuts ? Math.trunc(value) : roundDouble(value, 0);
  return Number.isSafeInteger(whole) ? whole + 0 : BigInt(whole);
}

/** A number as a file spells it, with exactly `scale` places. */
export function formatFixed(value: Numeric, scale: number): string {
  if (typeof value === 'number') {
    const units = roundedUnits(Math.abs(value), scale);
    if (units >= 0) return (value < 0 && units > 0 ? '-' : '') + placePoint(`${units}`, scale);
  }
  return (value instanceof Decimal ? value : Decimal.fromNumber(value)).rescale(scale).toString();
}

/** A double as TO_CHAR spells it. */
export function formatDouble(value: number): string {
  const size = Math.abs(value);
  if (size < 1e15 && Number.isInteger(value)) return `${value}`;
  if (size < 1e15 - 0.5 && size >= 1e-16) return Decimal.fromNumber(value).toString();
  const [mantissa, exponent] = value.toExponential(DOUBLE_DIGITS - 1).split('e');
  return `${Number(mantissa)}e${exponent[0]}${exponent.slice(1).padStart(3, '0')}`;
}

/** A decimal as TO_CHAR spells it. Past 28 whole digits it counts as a double. */
export const formatDecimal = (value: Decimal): string =>
  value.fits(DECIMAL_DIGITS) ? value.toString() : formatDouble(value.toNumber());

/** Of text that is known to be a number. */
function numberOf(text: string, kind: Kind, cuts: boolean): Numeric | RowError {
  if (kind === 'double') {
    const value = Number(text);
    return Number.isFinite(value) ? value : overflow(quoted(text), 'a double');
  }
  const value = Decimal.parse(text);
  if (!value) return overflow(quoted(text), 'a number');
  if (kind === 'decimal') return value;
  return kind === 'integer' ? checkInteger(wholeOf(value, cuts)) : checkBigint(wholeOf(value, cuts));
}

const notANumber = (text: string): string => `${quoted(text)} is not a number.`;

/** The whole text must be a number. For an integer or a bigint, a fraction is rounded. */
export function parseNumber(text: string, kind: Kind): Numeric | RowError {
  return isNumberText(text) ? numberOf(text, kind, false) : new RowError('not-a-number', notANumber(text));
}

/**
 * Reads text as PowerCenter converts it, which is with an exponent only into a double. Anything that is left unread
 * gives a Loss, whose substitute is the number that the text starts with, or 0.
 */
export function readNumber(text: string, kind: Kind, cuts = false): Numeric | RowError {
  const end = kind === 'double' ? numberEnd(text) : mantissaEnd(text);
  if (end > 0 && skipBlanks(text, end) === text.length) return numberOf(text, kind, cuts);
  const substitute = numberOf(text.slice(0, end) || '0', kind, cuts);
  if (substitute instanceof RowError) return substitute;
  const message = isNumberText(text) ? `${quoted(text)} has an exponent. Read it with TO_FLOAT.` : notANumber(text);
  return new Loss('not-a-number', message, text, substitute);
}
