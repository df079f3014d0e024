import type { Datatype } from '../../model/port';
import { RowError } from '../row-error';
import type { Kind } from '../value';
import { nearestYear } from './date-format';
import { Decimal } from './decimal';
import { placePoint } from './number-text';
import { parseNumber } from './numbers';
import { quoted } from './strings';
import { formatIso, formatTime, localNow, parseIso, type Timestamp, yearOf } from './timestamp';

export const isTimestamp = (value: unknown): value is Timestamp =>
  typeof value === 'object' && value !== null && 'date' in value;

export const formatHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export function parseHex(text: string): Uint8Array | RowError {
  if (text.length % 2 || /[^0-9a-f]/i.test(text)) {
    return new RowError('not-binary', `${quoted(text)} is not pairs of hexadecimal digits.`);
  }
  return Uint8Array.from({ length: text.length / 2 }, (_, at) => Number.parseInt(text.slice(at * 2, at * 2 + 2), 16));
}

function plainNumber(value: number): string {
  const text = `${value}`;
  if (!text.includes('e')) return text;
  const [mantissa, exponent] = `${Math.abs(value)}`.split('e');
  const digits = mantissa.replace('.', '');
  return (value < 0 ? '-' : '') + placePoint(digits, digits.length - 1 - Number(exponent));
}

/** Any value of a running session as text, with nothing lost. */
export function display(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return plainNumber(value);
  if (value instanceof Uint8Array) return formatHex(value);
  return isTimestamp(value) ? formatIso(value) : (value as object).toString();
}

/** A decimal port's number with at least the port's places, so that 9200 from a table and 9200.00 from a file look alike. */
export function atScale(value: unknown, { type, scale }: Datatype): unknown {
  if (type !== 'decimal' || scale <= 0) return value;
  if (value instanceof Decimal ? value.scale >= scale : !Number.isFinite(value) && typeof value !== 'bigint')
    return value;
  const [whole, fraction = ''] = (display(value) as string).split('.');
  return `${whole}.${fraction.padEnd(scale, '0')}`;
}

/** A value as a parameter file spells it. `parseValue` reads it back. */
export function parameterText(value: unknown): string | null {
  if (!isTimestamp(value)) return display(value);
  const [year, month, day] = formatIso(value).split(/[- ]/);
  return `${month}/${day}/${year} ${formatTime(value)}`;
}

const PARAMETER_DATE = /^(\d\d?)\/(\d\d?)\/(\d{4}|\d\d)(?: +(\d\d?)(:.*))?$/;

function parseDate(text: string, currentYear = yearOf(localNow())): Timestamp | RowError {
  let iso = text.trim();
  const match = PARAMETER_DATE.exec(iso);
  if (match) {
    const [, month, day, year, hour = '0', rest = ':00'] = match;
    const fullYear = year.length === 2 ? nearestYear(Number(year), currentYear) : year;
    iso = `${fullYear}-${month.padStart(2, '0')}-${day.padStart(2, '0')} ${hour.padStart(2, '0')}${rest}`;
  }
  const value = parseIso(iso);
  if (!(value instanceof RowError)) return value;
  return new RowError(value.code, `${quoted(text)} is not a date. Write MM/DD/YYYY or YYYY-MM-DD, and then any time.`);
}

/** Reads what `parameterText` or `display` wrote, or a user did. The result may be a RowError. */
export function parseValue(text: string | null, kind: Kind, currentYear?: number): unknown {
  if (text === null || kind === 'null') return null;
  if (kind === 'string') return text;
  if (kind === 'date') return parseDate(text, currentYear);
  return kind === 'binary' ? parseHex(text) : parseNumber(text, kind);
}
