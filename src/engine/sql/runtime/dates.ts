import { RowError } from '../../expression/row-error';
import { WEEKDAYS } from '../../expression/values/date-tokens';
import { Decimal } from '../../expression/values/decimal';
import * as time from '../../expression/values/timestamp';
import {
  DAY,
  dayNumber,
  dayOf,
  formatIso,
  HOUR,
  MINUTE,
  monthOf,
  SECOND,
  type Timestamp,
  yearOf,
} from '../../expression/values/timestamp';
import {
  oracleFormatter,
  oracleParser,
  parserIn,
  postgresParser,
  postgresUnstatedParser,
  styleFormat,
  unstatedParser,
} from './date-text';
import { remembered } from './remembered';
import { decimalOf, fail, type Stored, settled, storedNumber, wholeOf } from './stored';

const read = (iso: string): Timestamp => settled(time.parseIso(iso));
const write = (value: Timestamp | undefined): string =>
  formatIso(value ?? fail('A date falls outside the years 1 to 9999.'));

const PARTS = {
  year: yearOf,
  quarter: (value: Timestamp) => Math.ceil(monthOf(value) / 3),
  month: monthOf,
  week: (value: Timestamp) => Math.ceil((time.dayOfYear(value) + time.weekdayOf(startOf(value, 12)) - 1) / 7),
  day: dayOf,
  dayofyear: time.dayOfYear,
  weekday: time.weekdayOf,
  hour: time.hourOf,
  minute: time.minuteOf,
  second: time.secondOf,
  millisecond: (value: Timestamp) => Math.floor(time.nanosecondOf(value) / 1e6),
};

export type DateUnit = keyof typeof PARTS;

const MONTHS_IN: Partial<Record<DateUnit, number>> = { year: 12, quarter: 3, month: 1 };
const NANOSECONDS_IN: Partial<Record<DateUnit, number>> = {
  hour: HOUR,
  minute: MINUTE,
  second: SECOND,
  millisecond: 1e6,
};

const monthNumber = (value: Timestamp): number => yearOf(value) * 12 + monthOf(value) - 1;
const lastDay = (value: Timestamp): Timestamp => ({
  ...value,
  date: value.date - dayOf(value) + time.daysInMonth(yearOf(value), monthOf(value)),
});
const isLastDay = (value: Timestamp): boolean => lastDay(value).date === value.date;

/** The first moment of the month, quarter or year. */
function startOf(value: Timestamp, months: number): Timestamp {
  return { date: yearOf(value) * 10000 + (monthOf(value) - ((monthOf(value) - 1) % months)) * 100 + 1, time: 0 };
}

function add(unit: DateUnit, count: number, value: Timestamp): Timestamp | undefined {
  const months = MONTHS_IN[unit];
  if (months) return time.addMonths(value, count * months);
  return time.addTime(value, unit === 'week' ? count * 7 : count, NANOSECONDS_IN[unit] ?? DAY);
}

/** DATEDIFF counts the boundaries that are crossed. Weeks start on Sunday. */
function boundaries(unit: DateUnit, value: Timestamp): number {
  const months = MONTHS_IN[unit];
  if (months) return Math.floor(monthNumber(value) / months);
  if (unit === 'week') return Math.floor((dayNumber(value.date) + 1) / 7);
  const size = NANOSECONDS_IN[unit] ?? DAY;
  return dayNumber(value.date) * (DAY / size) + Math.floor(value.time / size);
}

const FORMAT_UNITS: [RegExp, DateUnit][] = [
  [/^(S?YYYY|S?YEAR|YYY|YY|Y|RRRR|RR)$/, 'year'],
  [/^Q$/, 'quarter'],
  [/^(MONTH|MON|MM|RM)$/, 'month'],
  [/^(DAY|DY|D|IW|WW|W)$/, 'week'],
  [/^(DDD|DD|J)$/, 'day'],
  [/^HH(12|24)?$/, 'hour'],
  [/^MI$/, 'minute'],
];

const unitOfFormat = (format: string): DateUnit =>
  FORMAT_UNITS.find(([pattern]) => pattern.test(format))?.[1] ??
  fail(`A date cannot be truncated or rounded to ${format} on SQLite.`);

function truncate(value: Timestamp, format: string): Timestamp | undefined {
  const unit = unitOfFormat(format);
  const months = MONTHS_IN[unit];
  if (months) return startOf(value, months);
  if (unit !== 'week') return { date: value.date, time: value.time - (value.time % (NANOSECONDS_IN[unit] ?? DAY)) };
  const since = { IW: time.weekdayOf(value) + 5, WW: time.dayOfYear(value) - 1, W: dayOf(value) - 1 }[format];
  return time.fromDayNumber(dayNumber(value.date) - ((since ?? time.weekdayOf(value) - 1) % 7), 0);
}

/** A year rounds up from 1 July, a quarter from the 16th of its second month, and a month from its 16th. */
function round(value: Timestamp, format: string): Timestamp | undefined {
  const unit = unitOfFormat(format);
  const start = truncate(value, format) as Timestamp;
  const middle = { year: 600, quarter: 115, month: 15 }[unit as string];
  const size = unit === 'week' ? 7 * DAY : (NANOSECONDS_IN[unit] ?? DAY);
  const passed = (dayNumber(value.date) - dayNumber(start.date)) * DAY + value.time - start.time;
  return (middle ? value.date >= start.date + middle : passed * 2 >= size) ? add(unit, 1, start) : start;
}

const DAY_SECONDS = new Decimal(86400, 0);

const secondsBetween = (a: Timestamp, b: Timestamp): Decimal =>
  new Decimal((dayNumber(a.date) - dayNumber(b.date)) * 86400, 0).add(new Decimal(a.time - b.time, 9));

function monthsBetween(a: Timestamp, b: Timestamp): Decimal {
  const months = new Decimal(monthNumber(a) - monthNumber(b), 0);
  if (dayOf(a) === dayOf(b) || (isLastDay(a) && isLastDay(b))) return months;
  const [first, second] = [a, b].map((value) => ({ ...value, date: 2000_01_00 + dayOf(value) }));
  return months.add(secondsBetween(first, second).divide(new Decimal(31 * 86400, 0)));
}

function addMonths(value: Timestamp, count: number): Timestamp | undefined {
  const moved = time.addMonths(value, count);
  return moved && isLastDay(value) ? lastDay(moved) : moved;
}

function nextDay(value: Timestamp, name: string): Timestamp | undefined {
  const wanted = WEEKDAYS.findIndex((day) => day.slice(0, 3).toUpperCase() === name.slice(0, 3).toUpperCase());
  if (wanted < 0) fail(`${name} is not a day of the week.`);
  return add('day', ((wanted + 7 - time.weekdayOf(value)) % 7) + 1, value);
}

export function dateRoutines(now: () => Timestamp) {
  const year = yearOf(now());
  const formatter = remembered(oracleFormatter);
  const parser = remembered((format) => oracleParser(format, parserIn(year)));
  const postgres = remembered((format) =>
    /(?<!Y)(YY){1,2}(?!Y)/i.test(format)
      ? oracleParser(format, postgresParser)
      : fail(`PostgreSQL's date format ${format} cannot be read on SQLite. Write its year as YYYY or YY.`),
  );
  const postgresUnstated = postgresUnstatedParser(year);
  const unstated = unstatedParser(year);
  const styled = (text: string, style?: Stored): Timestamp | RowError => {
    const value = style === undefined ? undefined : parser(styleFormat(Number(style)))(text);
    return value && !(value instanceof RowError && /^\d{4}-?\d\d-?\d\d/.test(text)) ? value : unstated(text);
  };
  return {
    now: () => formatIso(now()),
    date: (text: Stored) => write(settled(unstated(`${text}`))),
    is_date: (text: Stored, style?: Stored) => !(styled(`${text}`, style) instanceof RowError),
    read_date: (text: string, format: string) => write(settled(parser(format)(text))),
    postgres_date: (text: Stored) => write(settled(postgresUnstated(`${text}`))),
    postgres_read_date: (text: string, format: string) => write(settled(postgres(format)(text))),
    read_styled_date: (text: string, style: Stored) => write(settled(styled(text, style))),
    format_date: (iso: string, format: string) => formatter(format)(read(iso)),
    styled_date: (iso: string, style: Stored) => {
      const text = formatter(styleFormat(Number(style)))(read(iso));
      return Number(style) % 100 ? text : text.replace(/ 0/g, '  ');
    },
    add_days: (iso: string, days: Stored) =>
      write(add('second', decimalOf(days).multiply(DAY_SECONDS).round(0).toNumber(), read(iso))),
    date_add: (unit: DateUnit, count: Stored, iso: string) => write(add(unit, wholeOf(count), read(iso))),
    date_diff: (unit: DateUnit, from: string, to: string) => boundaries(unit, read(to)) - boundaries(unit, read(from)),
    date_part: (unit: DateUnit, iso: string) => PARTS[unit](read(iso)),
    exact_second: (iso: string) => storedNumber(new Decimal(read(iso).time % MINUTE, 9).round(6)),
    days_between: (a: string, b: string) => storedNumber(secondsBetween(read(a), read(b)).divide(DAY_SECONDS)),
    months_between: (a: string, b: string) => storedNumber(monthsBetween(read(a), read(b))),
    add_months: (iso: string, count: Stored) => write(addMonths(read(iso), wholeOf(count))),
    last_day: (iso: string) => write(lastDay(read(iso))),
    next_day: (iso: string, name: string) => write(nextDay(read(iso), name)),
    trunc_date: (iso: string, format = 'DD') => write(truncate(read(iso), format.toUpperCase())),
    round_date: (iso: string, format = 'DD') => write(round(read(iso), format.toUpperCase())),
  };
}
