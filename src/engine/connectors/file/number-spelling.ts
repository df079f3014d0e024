import { Loss, RowError } from '../../expression/row-error';
import type { Kind } from '../../expression/value';
import { Decimal } from '../../expression/values/decimal';
import { formatDouble, formatFixed, type Numeric, overflow, parseNumber } from '../../expression/values/numbers';
import { quoted } from '../../expression/values/strings';
import { columnDatatype } from '../../model/column-type';
import { inGroups } from '../../model/counted';
import type { Column } from '../../model/definition';
import { PortsideError } from '../../model/error';
import { type FileOptions, isCobol, SEPARATORS } from './layout';

export function separatorsOf({ layout, spelling }: FileOptions): { point: string; thousand: string } {
  if (isCobol(layout)) return { point: '.', thousand: '' };
  const point = SEPARATORS[spelling.decimalSeparator];
  const thousand = SEPARATORS[spelling.thousandSeparator];
  if (point !== thousand) return { point, thousand };
  throw new PortsideError(
    'bad-layout',
    `${layout.name}: "${point}" is its decimal and its thousand separator. Change one.`,
  );
}

/** The places past which a number is refused, and not rounded. */
export const placesHeld = (column: Column, options: FileOptions): number | undefined =>
  options.onLoss === 'reject' ? digitsOf(column, options).scale : undefined;

/** A separator stands only between groups of digits, so that 12,5 is never read as 125. India groups by two. */
export const groupedNumber = (thousand: string, point: string): RegExp =>
  new RegExp(`^[+-]?[1-9]\\d{0,2}([${thousand}]\\d{2,3})*[${thousand}]\\d{3}([${point}]\\d*)?$`);

/** The text has no blanks around it. */
export function numberParser(column: Column, kind: Kind, options: FileOptions): (text: string) => Numeric | RowError {
  const { point, thousand } = separatorsOf(options);
  const grouped = groupedNumber(thousand, point);
  const places = placesHeld(column, options);
  // In a column of whole numbers, 1.234 is more likely a thousand and more than a fraction.
  const doubted = places === 0 ? new RegExp(`^[+-]?[1-9]\\d{0,2}[${point}]\\d{3}$`) : undefined;
  const isLenient = options.onLoss === 'reject' && !isCobol(options.layout);
  return (text) => {
    const signed = isLenient ? plainSpelling(text) : text;
    if (doubted?.test(signed)) {
      const advice = `If "${point}" is the file's thousand separator, set that on the source ${options.layout.name}.`;
      return new RowError('not-a-number', `${quoted(text)} has three places, in a column of whole numbers. ${advice}`);
    }
    const bare = thousand && grouped.test(signed) ? signed.replaceAll(thousand, '') : signed;
    const pointed = point === ',' && bare.includes('.') ? '' : bare.replace(point, '.');
    const value = parseNumber(pointed, kind);
    if (places !== undefined && !(value instanceof RowError) && (Decimal.parse(pointed)?.trim().scale ?? 0) > places) {
      const advice = `Give it more, from the source ${options.layout.name} to the target.`;
      return new RowError(
        'too-many-places',
        `${quoted(text)} has more than the ${places} decimal places of ${column.name}. ${advice}`,
      );
    }
    if (!(value instanceof RowError && value.code === 'not-a-number')) return value;
    const message = `${quoted(text)} is not a number.`;
    if (isCobol(options.layout)) return new Loss('not-a-number', message, text, null);
    return new RowError('not-a-number', message + separatorAdvice(text, point, options.layout.name));
  };
}

const SPACED_GROUPS = /^[+-]?[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009'’]\d{3})+(?=[.,]\d*$|$)/;

/**
 * Reads a typeset minus, a trailing one, an accountant's brackets, full-width digits, and blanks or apostrophes between
 * thousands, none of which PowerCenter does.
 */
export const plainSpelling = (text: string): string =>
  text
    .replace(/[\uff08-\uff19]/g, (wide) => wide.normalize('NFKC'))
    .replace(/^\u2212(.*)$|^\((.*)\)$|^(.*)-$/, '-$1$2$3')
    .replace(SPACED_GROUPS, (groups) => groups.replace(/[^\d+-]/g, ''));

function separatorAdvice(text: string, point: string, source: string): string {
  if (!/^[+-]?\d[\d.,]*$/.test(text)) {
    const decorated = /\d/.test(text) && !/\w/.test(text.replace(/\d/g, ''));
    return decorated ? ` Save it as plain digits, or make the column a string on the source ${source}.` : '';
  }
  const [other, name] = point === '.' ? [',', 'a decimal comma'] : ['.', 'a decimal point'];
  const last = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
  const alone = text.search(/[.,]/) === last;
  const mayBeDecimal = text[last] === other && text.indexOf(other) === last;
  const mayBeThousand = !alone || text.length - last === 4;
  const habits = [mayBeDecimal && name, mayBeThousand && 'a thousand separator'].filter(Boolean);
  return ` If the file uses ${habits.join(alone ? ' or ' : ' and ')}, set that on the source ${source}.`;
}

/** The digits with which a column's numbers are written. */
export interface Digits {
  /** Undefined for as many places as the value has. */
  scale: number | undefined;
  /** Before the point. */
  whole: number;
}

export function digitsOf(column: Column, { layout, onLoss }: FileOptions): Digits {
  const { type, precision, scale } = columnDatatype(column, layout.databaseType);
  const floats = precision === 0 || (type === 'double' && onLoss === 'reject');
  return {
    scale: floats && scale === 0 ? undefined : scale,
    whole: floats || onLoss === 'powercenter' ? Number.POSITIVE_INFINITY : precision - scale,
  };
}

export function numberFormatter(column: Column, options: FileOptions): (value: Numeric) => string | RowError {
  const { point, thousand } = separatorsOf(options);
  const digits = digitsOf(column, options);
  return (value) => {
    const text = digits.scale === undefined ? shortest(value) : formatFixed(value, digits.scale);
    const pointAt = text.indexOf('.');
    const whole = pointAt < 0 ? text : text.slice(0, pointAt);
    if (whole.length > digits.whole && whole.replace(/^-?0*/, '').length > digits.whole) return tooLarge(value, column);
    const groups = thousand && !text.includes('e') ? inGroups(whole, thousand) : whole;
    return pointAt < 0 ? groups : groups + point + text.slice(pointAt + 1);
  };
}

const shortest = (value: Numeric): string =>
  typeof value === 'number' && !Number.isSafeInteger(value) ? formatDouble(value) : `${value}`;

export const tooLarge = (value: Numeric, { name, type, precision, scale }: Column): RowError =>
  overflow(shortest(value), `${name}, a ${type}(${precision},${scale})`);
