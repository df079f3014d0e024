import { quoteText } from '../quote';
import { asDate, asNumber, asText } from './convert';
import { refuse, refuseNode } from './refuse';
import type { Scope } from './scope';
import { isNumeric, routine, type SqlValue } from './sql-value';

/** Text that is NULL in Oracle when it is empty. */
export const textResult = (sql: string, { translation }: Scope): SqlValue => ({
  sql: translation.dialect.emptyIsNull ? `nullif(${sql}, '')` : sql,
  type: 'text',
});

/** A CHAR as its database hands it on: filled with blanks to its length, or without them. PostgreSQL does both. */
export function paddedText(value: SqlValue, scope: Scope, isAsStored = false): string {
  const { sql } = asText(value, scope);
  const { product } = scope.translation.dialect;
  if (!value.padded || !value.length) return sql;
  const isTrimmed = product === 'mysql' || (product === 'postgres' && !isAsStored);
  return isTrimmed ? `rtrim(${sql})` : routine('rpad', sql, value.length);
}

export function concatenate(values: SqlValue[], skipsNull: boolean, scope: Scope): SqlValue {
  const parts = values.map((value) => paddedText(value, scope, skipsNull));
  return textResult(skipsNull ? `concat(${parts.join(', ')})` : `(${parts.join(' || ')})`, scope);
}

function shiftDate(date: SqlValue, op: string, amount: SqlValue, scope: Scope): SqlValue {
  const count = amount.unit ? amount.sql : asNumber(amount, scope).sql;
  const signed = op === 'Minus' ? routine('subtract', 0, count) : count;
  const { sql, dateOnly } = asDate(date, scope);
  if (!amount.unit) return { sql: routine('add_days', sql, signed), type: 'date', dateOnly };
  return { sql: routine('date_add', quoteText(amount.unit), signed, sql), type: 'date', dateOnly };
}

function dateArithmetic(left: SqlValue, op: string, right: SqlValue, scope: Scope): SqlValue {
  const { family, product } = scope.translation.dialect;
  if (product === 'mysql' && !left.unit && !right.unit) refuse('A date used as a number', 'Add an INTERVAL.');
  if (op === 'Minus' && right.type === 'date') {
    if (family === 'db2' || family === 'sql-server') refuse('One date minus another', 'Use DATEDIFF or DAYS.');
    if (product && !(left.dateOnly && right.dateOnly)) refuse('One timestamp minus another', 'Cast both to DATE.');
    return { sql: routine('days_between', asDate(left, scope).sql, right.sql), type: 'decimal' };
  }
  if (op === 'Plus' && (right.type === 'date' || left.unit)) return shiftDate(right, op, left, scope);
  return op === 'Plus' || op === 'Minus' ? shiftDate(left, op, right, scope) : refuse(`${op} on a date or interval`);
}

function divide(a: SqlValue, b: SqlValue, { translation }: Scope): SqlValue {
  const { wholeDivision } = translation.dialect;
  const quotient = routine('divide', a.sql, b.sql);
  if (a.type !== 'integer' || b.type !== 'integer' || wholeDivision === 'exact')
    return { sql: quotient, type: 'decimal' };
  if (wholeDivision === 'unknown') {
    refuse('The division of two whole numbers', "Set the connection's databaseType in portside.yaml.");
  }
  return { sql: `CAST(${routine('trunc', quotient)} AS INTEGER)`, type: 'integer' };
}

const ROUTINES = { Plus: 'add', Minus: 'subtract', Multiply: 'multiply', Modulo: 'remainder' } as const;

/** Numbers are worked out in decimal, as the databases do: 0.1 + 0.2 is 0.3. */
export function arithmetic(left: SqlValue, op: string, right: SqlValue, scope: Scope): SqlValue {
  const { emptyIsNull, family, product } = scope.translation.dialect;
  const operands = [left, right];
  if (op === 'StringConcat' && product === 'mysql') refuse('||, which is OR in MySQL,', 'Write CONCAT or OR.');
  if (op === 'StringConcat') return concatenate(operands, emptyIsNull, scope);
  if (operands.some(({ type }) => type === 'date' || type === 'interval'))
    return dateArithmetic(left, op, right, scope);
  const joinsText =
    family !== 'oracle' && !product && !operands.some(isNumeric) && operands.some(({ type }) => type === 'text');
  if (op === 'Plus' && joinsText) return concatenate(operands, false, scope);
  const [a, b] = operands.map((operand) => asNumber(operand, scope));
  if (op === 'Divide') return divide(a, b, scope);
  const sql = routine(ROUTINES[op as keyof typeof ROUTINES] ?? refuseNode(op), a.sql, b.sql);
  if (a.type === 'integer' && b.type === 'integer' && family !== 'oracle') {
    return { sql: `CAST(${sql} AS INTEGER)`, type: 'integer' };
  }
  const scales = [a.scale ?? 0, b.scale ?? 0];
  return { sql, type: 'decimal', scale: op === 'Multiply' ? scales[0] + scales[1] : Math.max(...scales) };
}
