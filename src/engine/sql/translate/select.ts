import { sameName } from '../../model/repository';
import { foldsText } from '../dialect';
import { sortKey } from './compare';
import { ROWID } from './from';
import { orderTerm } from './order';
import { invalid, refuse, refuseNode } from './refuse';
import { aliased, clause, derive, selectList } from './relation';
import { rowsOf } from './rows';
import { type Field, fieldNamed, innerScope, type Relation, type Scope } from './scope';
import type { SqlValue } from './sql-value';
import { type Expr, type Items, lastName, type Order, open, type Select, type Variant } from './tree';

function allFields(scope: Scope, qualifier?: string): Field[] {
  const sources = scope.sources.filter((source) => qualifier === undefined || sameName(source.name, qualifier));
  if (!sources.length) invalid(`${qualifier ?? 'SELECT '}${qualifier ? '.' : ''}* names no table of FROM.`);
  const merged = qualifier ? [] : (scope.merged ?? []);
  const own = sources.flatMap(({ table, fields }) => fields.filter(({ name }) => !(table && name === ROWID)));
  return [...merged, ...own.filter(({ name }) => !fieldNamed(merged, name))];
}

function columnName(expr: Expr): string {
  if ('Nested' in expr) return columnName(expr.Nested);
  if ('Identifier' in expr) return expr.Identifier.value;
  return 'CompoundIdentifier' in expr ? expr.CompoundIdentifier[expr.CompoundIdentifier.length - 1].value : '';
}

function itemFields(item: Variant<Items>, scope: Scope): Field[] {
  const { tag, node } = open<Items>(item);
  switch (tag) {
    case 'UnnamedExpr':
      return [{ name: columnName(node), value: scope.translation.expression(node, scope) }];
    case 'ExprWithAlias':
      return [{ name: node.alias.value, value: scope.translation.expression(node.expr, scope) }];
    case 'Wildcard':
      return allFields(scope);
    case 'QualifiedWildcard':
      return allFields(scope, lastName(node[0].ObjectName));
    default:
      return refuseNode(tag);
  }
}

function byPosition(expr: Expr, fields: Field[]): SqlValue | undefined {
  const position = 'Value' in expr && (expr.Value.value as { Number?: [string] }).Number?.[0];
  if (!position) return undefined;
  return fields[Number(position) - 1]?.value ?? invalid(`There is no column ${position} in the select list.`);
}

/** In ORDER BY a number or an alias means a column of the result. */
export function orderValue({ expr }: Order, fields: Field[], scope: Scope): SqlValue {
  const own = byPosition(expr, fields) ?? ('Identifier' in expr && fieldNamed(fields, expr.Identifier.value)?.value);
  return own || scope.translation.expression(expr, scope);
}

function groupKeys({ group_by }: Select, fields: Field[], scope: Scope): string[] {
  const [keys, modifiers] = group_by.Expressions ?? refuse('GROUP BY ALL');
  if (modifiers.length) refuse('GROUP BY with ROLLUP or CUBE');
  return keys.map((expr) => {
    const position = scope.translation.dialect.family === 'other' ? byPosition(expr, fields) : undefined;
    const value = position ?? scope.translation.expression(expr, scope);
    return value.constant ? 'NULL' : sortKey(value, scope);
  });
}

/** GROUP BY in place of DISTINCT, where SQLite's equality is not the database's. */
export function distinctKeys(fields: Field[], scope: Scope): string[] {
  return fields.map(({ value }) => sortKey(value, scope));
}

/** One SELECT, with its ORDER BY. */
export function select(node: Select, orders: Order[], parent: Scope): Relation {
  if (node.connect_by.length) refuse('CONNECT BY', 'Write it as a recursive WITH.');
  if (node.into) refuse('SELECT INTO', 'Write it as CREATE TABLE AS, or INSERT.');
  if (typeof node.distinct === 'object') refuse('DISTINCT ON');
  const scope = { ...innerScope(parent), negated: parent.negated };
  const { expression, dialect } = scope.translation;
  const rows = rowsOf(node.from, node.selection, [node.projection, orders, node.group_by], scope);
  const fields: Field[] = [];
  const rownum = scope.extras ?? [];
  for (const item of node.projection) {
    fields.push(...itemFields(item, scope));
    if (dialect.family === 'other') scope.extras = [...rownum, ...fields];
  }
  scope.extras = [...rownum, ...fields];
  const having = node.having && expression(node.having, scope).sql;
  const grouping = clause('GROUP BY', groupKeys(node, fields, scope)) + clause('HAVING', [having]);
  const sorted = orders.map((order) => orderValue(order, fields, scope));
  const orderBy = (values: SqlValue[]): string =>
    clause(
      'ORDER BY',
      values.map((value, index) => orderTerm(value, orders[index], scope)),
    );
  const isDistinct = node.distinct === 'Distinct';
  const needsKeys = isDistinct && foldsText(dialect) && fields.some(({ value }) => value.type === 'text');
  if (!node.qualify && !needsKeys) {
    const isOutermost = !parent.parent && !isDistinct;
    const list = fields.map(({ name, value }) => aliased((isOutermost && value.stored) || value.sql, name)).join(', ');
    return { sql: `SELECT ${isDistinct ? 'DISTINCT ' : ''}${list}${rows()}${grouping}${orderBy(sorted)}`, fields };
  }
  const test: SqlValue = node.qualify ? expression(node.qualify, scope) : { sql: '1', type: 'integer' };
  const wide = [...fields, ...[...sorted, test].map((value) => ({ name: '', value }))];
  const inner = derive({ sql: `SELECT ${selectList(wide)}${rows()}${grouping}`, fields: wide }, scope);
  const shown = inner.fields.slice(0, fields.length);
  const hidden = inner.fields.slice(fields.length).map(({ value }) => value);
  const distinct = isDistinct ? clause('GROUP BY', distinctKeys(shown, scope)) : '';
  const passes = (hidden.pop() as SqlValue).sql;
  return {
    sql: `SELECT ${selectList(shown)} FROM ${inner.from} WHERE ${passes}${distinct}${orderBy(hidden)}`,
    fields: shown,
  };
}
