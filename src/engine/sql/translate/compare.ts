import { arePadded, unify } from './convert';
import { refuseNode } from './refuse';
import type { Scope } from './scope';
import { routine, type SqlValue } from './sql-value';

const OPERATORS: Record<string, string> = { Eq: '=', NotEq: '<>', Lt: '<', LtEq: '<=', Gt: '>', GtEq: '>=' };
const OPPOSITES: Record<string, string> = {
  IS: 'IS NOT',
  'IS NOT': 'IS',
  '=': '<>',
  '<>': '=',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};

export const MIRRORED: Record<string, string> = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

export const isComparison = (op: string): boolean => Object.hasOwn(OPERATORS, op);

export const operatorOf = (op: string): string => OPERATORS[op] ?? refuseNode(op);

export const opposite = (operator: string): string => OPPOSITES[operator] ?? operator;

export const truth = (sql: string): SqlValue => ({ sql: `(${sql})`, type: 'integer' });

type Key = (sql: string) => string;

/** What makes SQLite's own comparison right for these values, which have one type. Undefined when it already is. */
function keyFor(values: SqlValue[], { translation: { dialect } }: Scope): Key | undefined {
  if (values.some((value) => value.type === 'decimal')) return (sql) => routine('number_key', sql);
  if (!values.some((value) => value.type === 'text')) return undefined;
  const ignoresPadding = dialect.ignoresPadding || arePadded(values);
  const trimmed: Key = (sql) => (ignoresPadding ? `rtrim(${sql})` : sql);
  if (dialect.ignoresCase) return (sql) => routine('upper', trimmed(sql));
  return ignoresPadding ? trimmed : undefined;
}

/** SQL by which the value sorts and groups as it does in its own database. */
export const sortKey = (value: SqlValue, scope: Scope): string => keyFor([value], scope)?.(value.sql) ?? value.sql;

export const hasSortKey = (value: SqlValue, scope: Scope): boolean => keyFor([value], scope) !== undefined;

/** SQL for each value, which SQLite compares as their own database would compare them. */
export function comparable(values: SqlValue[], scope: Scope): string[] {
  const unified = unify(values, scope);
  const key = keyFor(unified, scope);
  return unified.map((value) => key?.(value.sql) ?? value.sql);
}

export function observe(left: SqlValue, operator: string, right: SqlValue, scope: Scope): void {
  scope.translation.observer?.compared(left, scope.negated ? opposite(operator) : operator, right);
}

/** Equality in a form for which SQLite can use an index, where a key would otherwise hide the column. */
function indexedEquality(left: SqlValue, right: SqlValue, scope: Scope): string | undefined {
  const isWholeText = (value: SqlValue): boolean => value.type === 'decimal' && !!value.stored && value.scale === 0;
  if (isWholeText(left)) return `${left.stored} = ${isWholeText(right) ? right.stored : routine('text', right.sql, 0)}`;
  if (isWholeText(right)) return `${routine('text', left.sql, 0)} = ${right.stored}`;
  const key = keyFor([left, right], scope);
  return key && left.precompute && right.precompute && `${left.precompute(key)} = ${right.precompute(key)}`;
}

export function compare(left: SqlValue, operator: string, right: SqlValue, scope: Scope): SqlValue {
  const [a, b] = unify([left, right], scope);
  observe(a, operator, b, scope);
  const indexed = operator === '=' ? indexedEquality(a, b, scope) : undefined;
  return truth(indexed ?? comparable([a, b], scope).join(` ${operator} `));
}
