import { RowError } from '../row-error';
import { badFormat, type DateToken, type FormatPiece, MONTHS, splitFormat, WEEKDAYS } from './date-tokens';
import { FixedLayout } from './fixed-layout';
import { isBlank, isDigit, quoted, skipBlanks, zeroPadded } from './strings';
import {
  dayNumber,
  dayOf,
  dayOfYear,
  fromDayNumber,
  hourOf,
  makeTimestamp,
  minuteOf,
  monthOf,
  nanosecondOf,
  secondOf,
  secondsOfDay,
  type Timestamp,
  weekdayOf,
  yearOf,
} from './timestamp';

export const DEFAULT_DATE_FORMAT = 'MM/DD/YYYY HH24:MI:SS.US';

export type DateFormatter = ((value: Timestamp) => string) & { layout?: FixedLayout };
export type DateParser = ((text: string) => Timestamp | RowError) & { layout?: FixedLayout };

const shortYear: DateFormatter = (value) => zeroPadded(yearOf(value) % 100, 2);
const clockHour: DateFormatter = (value) => zeroPadded(hourOf(value) % 12 || 12, 2);
const half: DateFormatter = (value) => (hourOf(value) < 12 ? 'AM' : 'PM');
const dottedHalf: DateFormatter = (value) => (hourOf(value) < 12 ? 'A.M.' : 'P.M.');

const WRITERS: Record<DateToken, DateFormatter> = {
  YYYY: (value) => zeroPadded(yearOf(value), 4),
  YYY: (value) => zeroPadded(yearOf(value) % 1000, 3),
  YY: shortYear,
  RR: shortYear,
  Y: (value) => `${yearOf(value) % 10}`,
  Q: (value) => `${Math.ceil(monthOf(value) / 3)}`,
  MONTH: (value) => MONTHS[monthOf(value) - 1],
  MON: (value) => MONTHS[monthOf(value) - 1].slice(0, 3),
  MM: (value) => zeroPadded(monthOf(value), 2),
  WW: (value) => zeroPadded(Math.ceil(dayOfYear(value) / 7), 2),
  W: (value) => `${Math.ceil(dayOf(value) / 7)}`,
  DDD: (value) => zeroPadded(dayOfYear(value), 3),
  DD: (value) => zeroPadded(dayOf(value), 2),
  D: (value) => `${weekdayOf(value)}`,
  DAY: (value) => WEEKDAYS[weekdayOf(value) - 1],
  DY: (value) => WEEKDAYS[weekdayOf(value) - 1].slice(0, 3),
  J: (value) => `${dayNumber(value.date)}`,
  HH24: (value) => zeroPadded(hourOf(value), 2),
  HH12: clockHour,
  HH: clockHour,
  MI: (value) => zeroPadded(minuteOf(value), 2),
  SS: (value) => zeroPadded(secondOf(value), 2),
  SSSSS: (value) => zeroPadded(secondsOfDay(value), 5),
  MS: (value) => zeroPadded((nanosecondOf(value) / 1e6) | 0, 3),
  US: (value) => zeroPadded((nanosecondOf(value) / 1e3) | 0, 6),
  NS: (value) => zeroPadded(nanosecondOf(value), 9),
  AM: half,
  PM: half,
  'A.M.': dottedHalf,
  'P.M.': dottedHalf,
};

const layoutOf = (format: string): FixedLayout => FixedLayout.of(splitFormat(format) as FormatPiece[]) as FixedLayout;

/** As databases spell a date. The second leaves out the fraction. */
export const [ISO_LAYOUT, ISO_SECONDS] = ['.NS', ''].map((fraction) => layoutOf(`YYYY-MM-DD HH24:MI:SS${fraction}`));

export function dateFormatter(format: string): DateFormatter | RowError {
  const pieces = splitFormat(format);
  if (pieces instanceof RowError) return pieces;
  const parts = pieces.map(({ token, text }) => (token === 'separator' || token === 'literal' ? text : WRITERS[token]));
  const layout = FixedLayout.of(pieces);
  if (layout) return Object.assign((value: Timestamp) => layout.writeText(value), { layout });
  return (value) => {
    let text = '';
    for (const part of parts) text += typeof part === 'string' ? part : part(value);
    return text;
  };
}

/** The most digits that each numeric token reads. */
const WIDTHS: Partial<Record<FormatPiece['token'], number>> = {
  ...{ YYYY: 4, YYY: 3, YY: 2, RR: 2, Y: 1, MM: 2, DDD: 3, DD: 2, D: 1, J: 7 },
  ...{ HH24: 2, HH12: 2, HH: 2, MI: 2, SS: 2, SSSSS: 5, MS: 3, US: 6, NS: 9 },
};

const upper = (names: string[], length?: number): string[] => names.map((name) => name.slice(0, length).toUpperCase());
const HALVES = ['AM', 'PM', 'A.M.', 'P.M.'];

const NAMES: Partial<Record<FormatPiece['token'], string[]>> = {
  MONTH: upper(MONTHS),
  MON: upper(MONTHS, 3),
  DAY: upper(WEEKDAYS),
  DY: upper(WEEKDAYS, 3),
  ...Object.fromEntries(HALVES.map((token) => [token, HALVES])),
};

interface Step {
  token: FormatPiece['token'];
  /** Digits, or for a separator characters. */
  least: number;
  most: number;
  names: string[] | undefined;
  /** The text may end before it. */
  optional: boolean;
}

const isFraction = (piece?: FormatPiece): boolean => ['MS', 'US', 'NS'].includes(piece?.token ?? '');

function stepOf(piece: FormatPiece, index: number, pieces: FormatPiece[]): Step {
  const { token, text } = piece;
  const most = WIDTHS[token] ?? text.length;
  const isPacked = [pieces[index - 1], pieces[index + 1]].some((other) => other && other.token in WIDTHS);
  const isExact = token in WIDTHS && !isFraction(piece) && (isPacked || /^[YR]/.test(token));
  const names = token === 'literal' ? [text.replace(/[a-z]/g, (letter) => letter.toUpperCase())] : NAMES[token];
  const optional = token === 'separator' && index === pieces.length - 2 && isFraction(pieces.at(-1));
  return { token, least: isExact ? most : 1, most, names, optional };
}

function startsWithName(text: string, start: number, name: string): boolean {
  for (let index = 0; index < name.length; index++) {
    const unit = text.charCodeAt(start + index);
    if ((unit >= 97 && unit <= 122 ? unit - 32 : unit) !== name.charCodeAt(index)) return false;
  }
  return true;
}

const isSeparator = (unit: number): boolean => !isDigit(unit) && ((unit | 32) < 97 || (unit | 32) > 122);

/** The year that RR gives to two digits. */
export function nearestYear(digits: number, currentYear: number): number {
  const century = currentYear - (currentYear % 100);
  if (currentYear % 100 < 50) return century + digits - (digits < 50 ? 0 : 100);
  return century + digits + (digits < 50 ? 100 : 0);
}

function read(text: string, steps: Step[], currentYear: number): Timestamp | undefined {
  let year = currentYear;
  let month = 1;
  let day = 1;
  let hour = 0;
  let minute = 0;
  let second = 0;
  let nanosecond = 0;
  let ordinal = -1;
  let julian = -1;
  let halfDay = -1;
  let at = steps[0].token === 'separator' ? 0 : skipBlanks(text, 0);

  for (const { token, least, most, names, optional } of steps) {
    const start = at;
    if (optional && skipBlanks(text, at) === text.length) break;
    const limit = Math.min(at + most, text.length);
    let value = 0;
    if (token === 'separator') {
      while (at < limit && isSeparator(text.charCodeAt(at))) at++;
      if (at === start) return undefined;
      if (isBlank(text.charCodeAt(at - 1))) at = skipBlanks(text, at);
      continue;
    }
    if (names) {
      while (!startsWithName(text, at, names[value])) if (++value === names.length) return undefined;
      at += names[value++].length;
    } else {
      while (at < limit && isDigit(text.charCodeAt(at))) value = value * 10 + text.charCodeAt(at++) - 48;
      if (at - start < least) return undefined;
    }

    if (token === 'YYYY') year = value;
    else if (token === 'MM' || token === 'MON' || token === 'MONTH') month = value;
    else if (token === 'DD') day = value;
    else if (token === 'HH24') hour = value;
    else if (token === 'MI') minute = value;
    else if (token === 'SS') second = value;
    else if (token === 'US' || token === 'MS' || token === 'NS') nanosecond = value * 10 ** (9 - at + start);
    else if (token === 'YY' || token === 'YYY' || token === 'Y') year += value - (year % 10 ** most);
    else if (token === 'RR') year = nearestYear(value, currentYear);
    else if (token === 'HH12' || token === 'HH') hour = value >= 1 && value <= 12 ? value : -1;
    else if (token === 'DDD') ordinal = value;
    else if (token === 'J') julian = value;
    else if (names === HALVES) halfDay = (value - 1) % 2;
    else if (token === 'SSSSS') {
      hour = (value / 3600) | 0;
      minute = ((value / 60) | 0) % 60;
      second = value % 60;
    }
  }

  if (skipBlanks(text, at) < text.length) return undefined;
  if (halfDay >= 0 && hour >= 1 && hour <= 12) hour = (hour % 12) + halfDay * 12;
  const result = makeTimestamp(year, month, day, hour, minute, second, nanosecond);
  if (!result || (julian < 0 && ordinal < 0)) return result;
  if (julian >= 0) return fromDayNumber(julian, result.time);
  const counted = fromDayNumber(dayNumber(year * 10000 + 101) + ordinal - 1, result.time);
  return counted && yearOf(counted) === year ? counted : undefined;
}

export function dateParser(format: string, currentYear: number): DateParser | RowError {
  const pieces = splitFormat(format);
  if (pieces instanceof RowError) return pieces;
  if (pieces.length === 0) return badFormat(format, 'is empty. Write one such as YYYY-MM-DD');
  const unreadable = pieces.find(({ token }) => token === 'Q' || token === 'W' || token === 'WW');
  if (unreadable) return badFormat(format, `holds ${unreadable.token}, which can be written but not read`);
  const steps = pieces.map(stepOf);
  const layout = FixedLayout.of(pieces);
  const parse: DateParser = (text) =>
    layout?.readText(text) ??
    read(text, steps, currentYear) ??
    new RowError('not-a-date', `${quoted(text)} is not a date in the format ${format}.`);
  return Object.assign(parse, { layout });
}
