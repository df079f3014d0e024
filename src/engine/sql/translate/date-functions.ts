import { quoteText } from '../quote';
import type { DateUnit } from '../runtime/dates';
import { asDate, asNumber, asText } from './convert';
import { define, type SqlFunction, viaRoutine } from './define-function';
import { refuse } from './refuse';
import type { Scope } from './scope';
import { routine, type SqlValue } from './sql-value';

const UNITS: Record<DateUnit, RegExp> = {
  year: /^(years?|yy|yyyy)$/,
  quarter: /^(quarter|qq?)$/,
  month: /^(months?|mm?)$/,
  week: /^(weeks?|wk|ww)$/,
  day: /^(days?|dd?)$/,
  dayofyear: /^(dayofyear|dy|y|doy)$/,
  weekday: /^(weekday|dw|w)$/,
  hour: /^(hours?|hh)$/,
  minute: /^(minutes?|mi|n)$/,
  second: /^(seconds?|ss?)$/,
  millisecond: /^(milliseconds?|ms)$/,
};

export function dateUnit(written: string | undefined): DateUnit {
  const unit = Object.entries(UNITS).find(([, names]) => names.test(written?.toLowerCase() ?? ''));
  return unit ? (unit[0] as DateUnit) : refuse(`The date part ${written ?? 'that varies'}`);
}

const unitOf = (value: SqlValue): string => quoteText(dateUnit(value.literal));

const now = define(0, 1, () => ({ sql: routine('now'), type: 'date' }));
const nowInSeconds = define(0, 0, () => ({ sql: `substr(${routine('now')}, 1, 19)`, type: 'date' }));

const dayOf = (sql: string): SqlValue => ({ sql: routine('trunc_date', sql), type: 'date', dateOnly: true });

const part = (unit: DateUnit): SqlFunction =>
  define(1, 1, ([date], scope) => ({
    sql: routine('date_part', quoteText(unit), asDate(date, scope).sql),
    type: 'integer',
  }));

function toDate([value, format]: SqlValue[], scope: Scope): SqlValue {
  if (!format) return asDate(value.type === 'date' ? asText(value, scope) : value, scope);
  const { sql, origin } = asText(value, scope);
  if (origin) scope.translation.observer?.converted(origin, 'date', format.literal);
  const isPostgres = scope.translation.dialect.product === 'postgres';
  return { sql: routine(isPostgres ? 'postgres_read_date' : 'read_date', sql, format.sql), type: 'date', origin };
}

const datePart = define(2, 2, ([{ literal }, date], scope) => {
  const unit = dateUnit(literal);
  const { product } = scope.translation.dialect;
  // Each numbers its weeks in a way of its own, and PostgreSQL's milliseconds take in the seconds.
  if (product && (unit === 'week' || unit === 'millisecond')) refuse(`The date part ${literal}`);
  if (product !== 'postgres' || unit !== 'second') return part(unit).write([date], scope);
  return { sql: routine('exact_second', asDate(date, scope).sql), type: 'decimal', scale: 6 };
});

const dateDiff = define(3, 3, ([unit, from, to], scope) => ({
  sql: routine('date_diff', unitOf(unit), asDate(from, scope).sql, asDate(to, scope).sql),
  type: 'integer',
}));

const dateTrunc = define(2, 2, ([unit, date], scope) => {
  const formats: Partial<Record<DateUnit, string>> = {
    year: 'YYYY',
    quarter: 'Q',
    month: 'MM',
    day: 'DD',
    hour: 'HH',
    minute: 'MI',
  };
  const format = formats[dateUnit(unit.literal)] ?? refuse(`Truncating a date to the ${unit.literal}`);
  return { sql: routine('trunc_date', asDate(date, scope).sql, quoteText(format)), type: 'date' };
});

const interval = (sizes: Partial<Record<DateUnit, number>>, unit: DateUnit): SqlFunction =>
  define(2, 2, ([count, { literal }], scope) => {
    const size = sizes[dateUnit(literal)] ?? refuse(`An interval of this kind in the unit ${literal}`);
    return { sql: routine('round', routine('multiply', asNumber(count, scope).sql, size)), type: 'interval', unit };
  });

export const DATE_FUNCTIONS: Record<string, SqlFunction> = {
  SYSDATE: nowInSeconds,
  SYSTIMESTAMP: now,
  LOCALTIMESTAMP: now,
  CURRENT_TIMESTAMP: now,
  GETDATE: now,
  SYSDATETIME: now,
  NOW: now,
  CURRENT_DATE: define(0, 0, (operands, scope) =>
    scope.translation.dialect.family === 'oracle' ? nowInSeconds.write(operands, scope) : dayOf(routine('now')),
  ),
  TO_DATE: define(1, 2, (operands, scope) => {
    const date = toDate(operands, scope);
    return scope.translation.dialect.product ? { ...dayOf(date.sql), origin: date.origin } : date;
  }),
  TO_TIMESTAMP: define(1, 2, toDate),
  TIMESTAMP_FORMAT: define(2, 2, toDate),
  DATE: define(1, 1, ([value], scope) => ({ ...dayOf(asDate(value, scope).sql), origin: value.origin })),
  TIMESTAMP: define(1, 1, ([value], scope) => ({ ...asDate(value, scope), dateOnly: false })),
  ISDATE: define(1, 1, ([value]) => ({ sql: `ifnull(${routine('is_date', value.sql)}, 0)`, type: 'integer' })),
  DATEFROMPARTS: define(3, 3, (operands, scope) =>
    dayOf(
      routine('read_date', operands.map((operand) => asText(operand, scope).sql).join(" || '-' || "), "'YYYY-MM-DD'"),
    ),
  ),
  DATEADD: define(3, 3, ([unit, count, date], scope) => ({
    sql: routine('date_add', unitOf(unit), routine('trunc', asNumber(count, scope).sql), asDate(date, scope).sql),
    type: 'date',
    dateOnly: date.dateOnly,
  })),
  DATEDIFF: dateDiff,
  DATEDIFF_BIG: dateDiff,
  DATEPART: datePart,
  // PostgreSQL's gives a double, which shows no trailing zeros.
  DATE_PART: define(2, 2, (operands, scope) => ({ ...datePart.write(operands, scope), scale: undefined })),
  DATETRUNC: dateTrunc,
  DATE_TRUNC: dateTrunc,
  DATENAME: define(2, 2, ([unit, date], scope) => {
    const format = { month: 'FMMonth', weekday: 'FMDay' }[dateUnit(unit.literal) as string];
    if (!format) return asText(datePart.write([unit, date], scope), scope);
    return { sql: routine('format_date', asDate(date, scope).sql, quoteText(format)), type: 'text' };
  }),
  YEAR: part('year'),
  QUARTER: part('quarter'),
  MONTH: part('month'),
  DAY: part('day'),
  DAYOFYEAR: part('dayofyear'),
  DAYOFWEEK: part('weekday'),
  HOUR: part('hour'),
  MINUTE: part('minute'),
  SECOND: part('second'),
  DAYS: define(1, 1, ([date], scope) => ({
    sql: `(${routine('date_diff', "'day'", "'0001-01-01 00:00:00'", asDate(date, scope).sql)} + 1)`,
    type: 'integer',
  })),
  NUMTODSINTERVAL: interval({ day: 86400, hour: 3600, minute: 60, second: 1 }, 'second'),
  NUMTOYMINTERVAL: interval({ year: 12, month: 1 }, 'month'),
  ADD_MONTHS: viaRoutine('add_months', ['date', 'number'], 'date'),
  MONTHS_BETWEEN: viaRoutine('months_between', ['date', 'date'], 'decimal'),
  LAST_DAY: define(1, 1, ([date], scope) => {
    const sql = routine('last_day', asDate(date, scope).sql);
    return scope.translation.dialect.product ? dayOf(sql) : { sql, type: 'date' };
  }),
  NEXT_DAY: viaRoutine('next_day', ['date', 'text'], 'date'),
  EOMONTH: define(1, 2, ([date, months], scope) =>
    dayOf(routine('last_day', routine('add_months', asDate(date, scope).sql, months?.sql ?? 0))),
  ),
};
