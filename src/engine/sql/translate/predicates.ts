import { paddedText } from './arithmetic';
import { comparable, compare, observe, operatorOf, opposite, truth } from './compare';
import { asText } from './convert';
import { invalid, refuse } from './refuse';
import { derive } from './relation';
import type { Scope } from './scope';
import { routine, type SqlValue } from './sql-value';
import type { Expr, Expressions, Like, Quantified, Query } from './tree';

const value = (node: Expr, scope: Scope): SqlValue => scope.translation.expression(node, scope);

const row = (node: Expr, scope: Scope): SqlValue[] =>
  ('Tuple' in node ? node.Tuple : [node]).map((item) => value(item, scope));

export const negatedIf = (negated: boolean, scope: Scope): Scope =>
  negated ? { ...scope, negated: !scope.negated } : scope;

const not = (negated: boolean, sql: string): SqlValue => truth(negated ? `NOT (${sql})` : sql);

function pairUp(left: SqlValue[], right: SqlValue[]): [SqlValue, SqlValue][] {
  if (left.length !== right.length) invalid(`${left.length} values are compared with ${right.length}.`);
  return left.map((item, index) => [item, right[index]]);
}

function inSubquery(left: SqlValue[], query: Query, scope: Scope): string {
  const { from, fields } = derive(scope.translation.query(query, scope), scope);
  const pairs = pairUp(
    left,
    fields.map((field) => field.value),
  );
  for (const [a, b] of pairs) observe(a, '=', b, scope);
  const keys = pairs.map((pair) => comparable(pair, scope));
  return `(${keys.map(([a]) => a).join(', ')}) IN (SELECT ${keys.map(([, b]) => b).join(', ')} FROM ${from})`;
}

export function membership({ expr, target, negated }: Expressions['In'], outer: Scope): SqlValue {
  const scope = negatedIf(negated, outer);
  const left = row(expr, scope);
  if (target.Subquery) return not(negated, inSubquery(left, target.Subquery, scope));
  const rows = (target.List ?? refuse('This form of IN')).map((item) => pairUp(left, row(item, scope)));
  if (left.length > 1) {
    const matches = rows.map((pairs) => pairs.map(([a, b]) => compare(a, '=', b, scope).sql).join(' AND '));
    return not(negated, matches.join(' OR '));
  }
  const items = rows.map(([[, item]]) => item);
  for (const item of items) observe(left[0], '=', item, scope);
  const [key, ...list] = comparable([left[0], ...items], scope);
  return not(negated, `${key} IN (${list.join(', ')})`);
}

/** ANY is true if one comparison is, and else NULL if one is NULL. ALL is "not ANY" of the opposite comparison. */
export function quantified({ left, compare_op, right }: Quantified, all: boolean, scope: Scope): SqlValue {
  const operator = all ? opposite(operatorOf(compare_op)) : operatorOf(compare_op);
  const tested = value(left, scope);
  if (!('Subquery' in right)) {
    return not(
      all,
      row(right, scope)
        .map((item) => compare(tested, operator, item, scope).sql)
        .join(' OR '),
    );
  }
  const { from, fields } = derive(scope.translation.query(right.Subquery, scope), scope);
  return not(
    all,
    `1 IN (SELECT ${compare(tested, operator, fields[0].value, negatedIf(all, scope)).sql} FROM ${from})`,
  );
}

export function between({ expr, negated, low, high }: Expressions['Between'], outer: Scope): SqlValue {
  const scope = negatedIf(negated, outer);
  const tested = value(expr, scope);
  const bounds = [compare(tested, '>=', value(low, scope), scope), compare(tested, '<=', value(high, scope), scope)];
  return not(negated, `${bounds[0].sql} AND ${bounds[1].sql}`);
}

export function like(node: Like, ignoresCase: boolean, scope: Scope): SqlValue {
  const { dialect } = scope.translation;
  const tested = asText(value(node.expr, scope), scope);
  const isSqlServer = dialect.family === 'sql-server';
  const escapeMark = node.escape_char ? value(node.escape_char, scope).sql : dialect.product ? "'\\'" : "''";
  const matches = (node.any ? row(node.pattern, scope) : [value(node.pattern, scope)]).map((pattern) => {
    if (node.negated === !!scope.negated) scope.translation.observer?.compared(tested, 'LIKE', pattern);
    const flags = [ignoresCase || dialect.ignoresCase, isSqlServer].map(Number);
    return routine('like', paddedText(tested, scope, true), asText(pattern, scope).sql, escapeMark, ...flags);
  });
  return not(node.negated, matches.join(' OR '));
}
