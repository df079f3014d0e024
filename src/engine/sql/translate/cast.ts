import { columnDatatype } from '../../model/column-type';
import { type Column, columnSchema } from '../../model/definition';
import { quoteText } from '../quote';
import { asDate, asNumber, asText } from './convert';
import { refuse } from './refuse';
import type { Scope } from './scope';
import { routine, type SqlValue } from './sql-value';
import { type DataType, lastName, type Path } from './tree';

const SYNONYMS: Record<string, string> = {
  dec: 'decimal',
  doubleprecision: 'double',
  float4: 'float',
  float8: 'float',
  int2: 'smallint',
  int4: 'int',
  int8: 'bigint',
  datetimeoffset: 'time',
};

const TEXT = /char|text|clob|graphic|string/;

/** A type's name, precision and scale, however the parser has nested them. */
export function declaredColumn(dataType: DataType, name = 'value'): Column {
  const [tag, details] = typeof dataType === 'string' ? [dataType] : Object.entries(dataType)[0];
  const [path, sizes] = tag === 'Custom' ? (details as [Path, unknown]) : [undefined, details];
  const written = (path ? lastName(path) : tag).toLowerCase();
  const numbers = JSON.stringify(sizes ?? '', (key, item) => (key === 'span' ? undefined : item)).match(/\d+/g) ?? [];
  const [precision, scale] = written.endsWith('money') ? [19, 4] : numbers.map(Number);
  return columnSchema.parse({ name, type: SYNONYMS[written] ?? written, precision, scale });
}

function toText(value: SqlValue, { type, precision }: Column, scope: Scope, style?: SqlValue): SqlValue {
  if (style && value.type !== 'date' && value.type !== 'text') refuse('CONVERT of a number with a style');
  const isStyled = style && value.type === 'date';
  const { sql, origin } = isStyled
    ? ({ sql: routine('styled_date', value.sql, style.sql) } as SqlValue)
    : asText(value, scope);
  const { family, product } = scope.translation.dialect;
  const isChar = /^n?char(acter)?$/.test(type);
  // The length of a CHAR that names none.
  const usual = family === 'sql-server' ? 30 : product === 'postgres' ? 1 : 0;
  const length = precision || (isChar ? usual : 0);
  if (!length) return { sql, type: 'text', origin };
  if (isChar) return { sql: routine('rpad', sql, length), type: 'text', padded: true, length, origin };
  return { sql: `substr(${sql}, 1, ${length})`, type: 'text', length, origin };
}

function toDate(value: SqlValue, { type }: Column, scope: Scope, style?: SqlValue): SqlValue {
  if (type === 'time') refuse('A time of day with no date, or a date with a time zone,');
  const isStyled = style && value.type === 'text';
  const { sql, origin } = isStyled
    ? ({ sql: routine('read_styled_date', value.sql, style.sql) } as SqlValue)
    : asDate(value, scope);
  if (type !== 'date') return { sql, type: 'date', origin };
  if (scope.translation.dialect.family === 'oracle') return { sql: `substr(${sql}, 1, 19)`, type: 'date', origin };
  return { sql: routine('trunc_date', sql), type: 'date', dateOnly: true, origin };
}

export function cast(value: SqlValue, dataType: DataType, scope: Scope, style?: SqlValue): SqlValue {
  const { dialect } = scope.translation;
  const column = declaredColumn(dataType);
  if (TEXT.test(column.type)) return toText(value, column, scope, style);
  if (column.type === 'bit') return { sql: `(${asNumber(value, scope).sql} <> 0)`, type: 'integer' };
  const { type, precision, scale } = columnDatatype(column, '');
  if (type === 'date/time') return toDate(value, column, scope, style);
  if (type === 'string' || type === 'binary') refuse(`CAST to ${column.type.toUpperCase()}`);
  const { sql, origin } = asNumber(value, scope);
  if (type === 'double' || (type === 'decimal' && !precision && dialect.family === 'oracle')) {
    return { sql: routine('number', sql), type: 'decimal', origin };
  }
  if (type !== 'decimal') {
    return { sql: `CAST(${routine(dialect.castRounds ? 'round' : 'trunc', sql)} AS INTEGER)`, type: 'integer', origin };
  }
  const rounded = routine(dialect.family === 'db2' ? 'trunc' : 'round', sql, scale);
  return { sql: precision ? routine('within', rounded, precision - scale) : rounded, type: 'decimal', scale, origin };
}

/** TRY_CAST and TRY_CONVERT: NULL for text that is not of the type. */
export function tryCast(value: SqlValue, dataType: DataType, scope: Scope, style?: SqlValue): SqlValue {
  const result = cast(value, dataType, scope, style);
  if (value.type !== 'text' || result.type === 'text') return result;
  const test =
    result.type === 'date'
      ? routine('is_date', value.sql, ...(style ? [style.sql] : []))
      : routine('is_number', value.sql, quoteText(result.type));
  return { ...result, sql: `iif(${test}, ${result.sql}, NULL)` };
}
