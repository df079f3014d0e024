import { quoteText } from '../quote';
import { refuse } from './refuse';
import type { Scope, Translation } from './scope';
import { isNumeric, routine, type SqlType, type SqlValue, shapeOf, whole } from './sql-value';

/** SQL Server takes it for 0, and for its first day. */
const isBlankInSqlServer = ({ literal }: SqlValue, { dialect }: Translation): boolean =>
  literal === '' && dialect.family === 'sql-server';

export function asNumber(value: SqlValue, { translation }: Scope): SqlValue {
  if (isNumeric(value) || value.type === 'null') return value;
  if (isBlankInSqlServer(value, translation)) return whole(0);
  if (value.type === 'date' || value.type === 'interval') refuse(`Using the ${value.type} as a number`);
  const { origin, constant } = value;
  if (origin) translation.observer?.converted(origin, 'number');
  return { sql: routine('number', value.sql), type: 'decimal', origin, constant };
}

export function asDate(value: SqlValue, { translation }: Scope): SqlValue {
  if (value.type === 'date' || value.type === 'null') return value;
  const { origin, constant } = value;
  if (isNumeric(value) || isBlankInSqlServer(value, translation)) {
    if (translation.dialect.family !== 'sql-server') refuse('Using a number as a date');
    return {
      sql: routine('add_days', "'1900-01-01 00:00:00'", isNumeric(value) ? value.sql : 0),
      type: 'date',
      constant,
    };
  }
  // A placeholder holds a date as we spell it.
  const format = value.type === 'text' ? translation.dateFormat : undefined;
  if (origin) translation.observer?.converted(origin, 'date', format);
  const unstated = translation.dialect.product === 'postgres' ? 'postgres_date' : 'date';
  const sql = format ? routine('read_date', value.sql, quoteText(format)) : routine(unstated, value.sql);
  return { sql, type: 'date', origin, constant };
}

function spell(value: SqlValue, { translation }: Scope): string {
  const { family } = translation.dialect;
  if (value.type === 'interval') refuse('Using an interval as text');
  if (value.type !== 'date') {
    return family === 'oracle' ? routine('oracle_text', value.sql) : routine('text', value.sql, value.scale ?? 0);
  }
  if (family === 'oracle') return routine('format_date', value.sql, quoteText(translation.dateFormat ?? 'DD-MON-RR'));
  if (value.dateOnly) return `substr(${value.sql}, 1, 10)`;
  if (family === 'db2') return routine('format_date', value.sql, quoteText('YYYY-MM-DD-HH24.MI.SS.FF6'));
  return family === 'sql-server' ? routine('styled_date', value.sql, 0) : value.sql;
}

export function asText(value: SqlValue, scope: Scope): SqlValue {
  if (value.type === 'text' || value.type === 'null') return value;
  const origin = value.type === 'date' ? undefined : value.origin;
  return { sql: spell(value, scope), type: 'text', origin, constant: value.constant };
}

export function asType(value: SqlValue, type: SqlType, scope: Scope): SqlValue {
  if (type === 'text') return asText(value, scope);
  if (type === 'date') return asDate(value, scope);
  return isNumeric({ type }) ? asNumber(value, scope) : value;
}

const PRECEDENCE: SqlType[] = ['date', 'decimal', 'number', 'integer', 'text', 'binary', 'interval', 'unknown'];

const highestType = (values: SqlValue[]): SqlType =>
  PRECEDENCE.find((type) => values.some((value) => value.type === type)) ?? 'null';

/** Brings values to the type in which they are compared. */
export function unify(values: SqlValue[], scope: Scope, type = highestType(values)): SqlValue[] {
  const converted = values.map((value) => asType(value, type, scope));
  if (highestType(converted) !== 'decimal') return converted;
  // A whole number of more than 15 digits has to become text, like its equal among the decimals.
  return converted.map((value) =>
    value.type === 'integer' && !value.literal
      ? { ...value, sql: routine('number', value.sql), type: 'decimal' }
      : value,
  );
}

/** Whether the values are all CHAR. In PostgreSQL a literal is none by itself, and becomes one beside a CHAR. */
export const arePadded = (values: SqlValue[]): boolean =>
  values.some(({ padded }) => padded) &&
  values.every(({ padded, type, literal }) => padded || type === 'null' || (type === 'text' && literal !== undefined));

/** Brings the results of a CASE or the like to one type, and describes that type. Oracle takes the first result's. */
export function alternatives(values: SqlValue[], scope: Scope): { results: SqlValue[]; shape: Omit<SqlValue, 'sql'> } {
  const first = values.find((value) => value.type !== 'null') ?? values[0];
  const isText = scope.translation.dialect.family === 'oracle' && first.type === 'text';
  const results = unify(values, scope, isText ? 'text' : undefined);
  const given = results.filter((value) => value.type !== 'null');
  const shape = {
    ...shapeOf(first),
    type: highestType(results),
    length: undefined,
    padded: arePadded(given),
    dateOnly: given.every((value) => value.dateOnly),
  };
  return { results, shape };
}

/** The value as a column of that type holds it. */
export function forColumn(value: SqlValue, column: SqlValue, scope: Scope): string {
  const { sql } = asType(value, column.type, scope);
  if (column.type === 'date') return column.dateOnly ? routine('trunc_date', sql) : sql;
  if (column.type === 'integer') {
    return value.type === 'integer' ? sql : routine(scope.translation.dialect.castRounds ? 'round' : 'trunc', sql);
  }
  const rounded = column.scale === undefined || !isNumeric(column) ? sql : routine('round', sql, column.scale);
  return column.type === 'decimal' ? routine('text', rounded, column.scale ?? 0) : rounded;
}
