import { PortsideError } from '../model/error';
import type { Datatype } from '../model/port';
import { apply, constant } from './apply';
import type { Site } from './contract';
import { readDateOnBytes, writeDateOnBytes } from './on-bytes';
import { Loss, RowError } from './row-error';
import { hasBytes, withSpan } from './span-code';
import { isNumeric, type Kind, kindOf, type Span, type Value } from './value';
import { dateFormatter, dateParser } from './values/date-format';
import { Decimal, type Whole } from './values/decimal';
import {
  checkBigint,
  checkInteger,
  formatDecimal,
  formatDouble,
  formatFixed,
  type Numeric,
  overflow,
  readNumber,
  wholeOf,
} from './values/numbers';
import { cutSpan } from './values/spans';
import { characterCount, cutText, quoted } from './values/strings';

const WIDENING: Kind[] = ['integer', 'bigint', 'decimal', 'double'];

/** A link may join ports of these kinds. */
export function canConvert(from: Kind, to: Kind): boolean {
  if (from === to || from === 'null') return true;
  if (from === 'binary' || to === 'binary' || to === 'null') return false;
  return from === 'string' || to === 'string' || (isNumeric(from) && isNumeric(to));
}

/** The kind in which two values are compared. Undefined when they cannot be, as with a string and a number. */
export function commonKind(a: Kind, b: Kind): Kind | undefined {
  if (a === b || b === 'null') return a;
  if (a === 'null') return b;
  return isNumeric(a) && isNumeric(b) ? WIDENING[Math.max(WIDENING.indexOf(a), WIDENING.indexOf(b))] : undefined;
}

/** Some values of the first kind have no value in the second. */
export const conversionFails = (from: Kind, to: Kind): boolean =>
  from !== to &&
  (from === 'string' || (isNumeric(from) && from !== 'integer' && (to === 'integer' || to === 'bigint')));

function sessionFormat<T>(compiled: T | RowError): T {
  if (!(compiled instanceof RowError)) return compiled;
  throw new PortsideError('date-format', `${compiled.message} Change the session's DateTime Format String.`);
}

const wholeText = (value: Whole): string => `${value}`;
const toInteger = (value: Numeric): unknown => checkInteger(wholeOf(value));
const toBigint = (value: Numeric): unknown => checkBigint(wholeOf(value));
const toDouble = (value: Numeric): number => (value instanceof Decimal ? value.toNumber() : Number(value));

function dateToText(site: Site, date: Value): Value {
  const format = sessionFormat(dateFormatter(site.dateFormat));
  return writeDateOnBytes(site, date, format) ?? apply(site, 'string', format, [date]);
}

function textToDate(site: Site, text: Value): Value {
  const parse = sessionFormat(dateParser(site.dateFormat, site.currentYear));
  return readDateOnBytes(site, text, parse) ?? apply(site, 'date', parse, [text], { fails: true });
}

const TEXT_LENGTHS: Partial<Record<Kind, number>> = { integer: 11, bigint: 20, double: 34 };

/** Changes a value's kind, with no regard to a precision or scale. */
export function convertKind(site: Site, value: Value, kind: Kind): Value {
  const from = value.kind;
  if (from === kind) return value;
  if (from === 'null') return constant(site.program, kind, null);
  if (!canConvert(from, kind)) throw new PortsideError('type', `A ${from} value cannot be converted to ${kind}.`);
  if (from === 'date') return dateToText(site, value);
  if (kind === 'date') return textToDate(site, value);
  if (kind === 'string') {
    const format = from === 'double' ? formatDouble : from === 'decimal' ? formatDecimal : wholeText;
    return { maxLength: TEXT_LENGTHS[from], ...apply(site, kind, format, [value]) };
  }
  if (from === 'string') return apply(site, kind, (text: string) => readNumber(text, kind), [value], { fails: true });
  if (kind === 'decimal') return apply(site, kind, Decimal.fromNumber, [value]);
  if (from === 'integer') return { ...value, kind };
  if (kind === 'double') return { ...apply(site, kind, toDouble, [value]), ahead: value.ahead };
  return apply(site, kind, kind === 'integer' ? toInteger : toBigint, [value], { fails: true });
}

function tooLong(text: string, precision: number, substitute: string): Loss {
  const message = `${quoted(text)} has ${characterCount(text)} characters, and there is room for ${precision}.`;
  return new Loss('truncated', message, text, substitute);
}

function fitText(text: string, precision: number): string | Loss {
  const cut = cutText(text, precision);
  return cut.length === text.length ? text : tooLong(text, precision, cut);
}

/** A number's text loses its fraction first, by rounding. */
function fitNumberText(text: string, precision: number): string | Loss {
  if (text.length <= precision) return text;
  const point = text.indexOf('.');
  if (point < 0 || point > precision || text.includes('e')) return fitText(text, precision);
  const value = Decimal.parse(text) as Decimal;
  const places = Math.max(0, precision - point - 1);
  const rounded = value.round(places);
  if (rounded.compare(value) === 0) return rounded.toString();
  // Rounding may carry into a new digit, which takes the room of the last place.
  const fitted = rounded.toString().length > precision ? formatFixed(value, Math.max(0, places - 1)) : `${rounded}`;
  return tooLong(text, precision, cutText(fitted.length > precision ? text : fitted, precision));
}

function fitSpan(site: Site, value: Value, { buffer, start, end }: Span, precision: number): Value {
  const { program } = site;
  const limit = program.bind(precision);
  const cut = program.local('null');
  const cutEnd = program.local(end);
  program.block(`if (${end} - ${start} > ${limit} && ${start} >= 0)`, () => {
    program.line(`${cutEnd} = ${program.call(cutSpan, buffer, start, end, limit)};`);
    program.block(`if (${cutEnd} !== ${end})`, () => {
      program.line(`${cut} = ${program.call(fitText, value.code, limit)};`);
      site.settle(cut);
    });
  });
  return {
    kind: 'string',
    code: `(${cut} ?? ${value.code})`,
    span: { buffer, start, end: cutEnd },
    ahead: value.ahead,
  };
}

function fitString(site: Site, value: Value, precision: number, fit: typeof fitText): Value {
  const { program } = site;
  if (value.constant)
    return apply(site, 'string', fit, [value, constant(program, 'integer', precision)], { fails: true });
  if (hasBytes(value)) return fitSpan(site, value, withSpan(program, value).span, precision);
  const limit = program.bind(precision);
  const code = program.local(value.code);
  program.block(`if (${code} !== null && ${code}.length > ${limit})`, () => {
    program.line(`${code} = ${program.call(fit, code, limit)};`);
    site.settle(code);
  });
  return { kind: 'string', code };
}

const checkSmallInteger = (value: number): number | RowError =>
  value >= -32768 && value <= 32767 ? value : overflow(value, 'a small integer');

function fitDecimal(value: Decimal, precision: number, scale: number): Decimal | RowError {
  const rounded = value.rescale(scale);
  const fits = precision === 0 || rounded.fits(precision - scale);
  if (fits) return rounded;
  // Jobs that run in production hold such values in their ports.
  const { message } = overflow(value, `a decimal(${precision},${scale})`);
  return new Loss('overflow', message, `${value}`, rounded);
}

/**
 * Writes the code for a value that enters a port. `result` marks an expression's result, which under high precision
 * takes its port's scale. A decimal that only passes along a link keeps its own.
 */
export function convert(site: Site, value: Value, to: Datatype, options: { result?: boolean } = {}): Value {
  const { precision, scale } = to;
  const kind = kindOf(to, site.highPrecision);
  const converted = convertKind(site, value, kind);
  if (kind === 'string') {
    if (precision === 0 || (converted.maxLength ?? Number.POSITIVE_INFINITY) <= precision) return converted;
    const fit = isNumeric(value.kind) ? fitNumberText : fitText;
    return { ...fitString(site, converted, precision, fit), maxLength: precision };
  }
  if (to.type === 'small integer') return apply(site, kind, checkSmallInteger, [converted], { fails: true });
  if (kind === 'decimal' && (options.result || value.kind !== kind) && (precision > 0 || scale > 0)) {
    const limits = [precision, scale].map((limit) => constant(site.program, 'integer', limit));
    return apply(site, kind, fitDecimal, [converted, ...limits], { fails: true });
  }
  return converted;
}
