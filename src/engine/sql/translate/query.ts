import { sameName } from '../../model/repository';
import { foldsText } from '../dialect';
import { alternatives, asNumber } from './convert';
import { renamed } from './from';
import { orderTerm } from './order';
import { invalid, refuse, refuseNode } from './refuse';
import { clause, derive, positionalNames, selectList } from './relation';
import { type Field, innerScope, type Relation, type Scope } from './scope';
import { distinctKeys, orderValue, select } from './select';
import type { SqlValue } from './sql-value';
import { type Bodies, type Expr, type Order, open, type Query, type Variant } from './tree';

/** Gives each column of several rows one type. */
function alike(rows: Field[][], scope: Scope): { rows: Field[][]; fields: Field[] } {
  if (rows.some((row) => row.length !== rows[0].length))
    invalid('The parts of a UNION or VALUES differ in their number of columns.');
  const columns = rows[0].map((_, index) =>
    alternatives(
      rows.map((row) => row[index].value),
      scope,
    ),
  );
  return {
    rows: rows.map((row, at) => row.map(({ name }, index) => ({ name, value: columns[index].results[at] }))),
    fields: rows[0].map(({ name }, index) => ({ name, value: { ...columns[index].shape, sql: '' } })),
  };
}

function setOperation({ left, op, set_quantifier, right }: Bodies['SetOperation'], scope: Scope): Relation {
  const inner = 'SetOperation' in right && scope.translation.dialect.family === 'oracle' && right.SetOperation;
  // The parser lets INTERSECT bind more tightly, and Oracle works from left to right.
  if (inner)
    return setOperation({ ...inner, left: { SetOperation: { left, op, set_quantifier, right: inner.left } } }, scope);
  const keepsAll = set_quantifier === 'All';
  if (keepsAll && op !== 'Union') refuse(`${op.toUpperCase()} ALL`);
  const sides = [left, right].map((side) => derive(body(side, [], innerScope(scope)), scope));
  const { rows, fields } = alike(
    sides.map((side) => side.fields),
    scope,
  );
  const [first, second] = sides.map(({ from }, index) => `SELECT ${selectList(rows[index])} FROM ${from}`);
  const hasKeys = foldsText(scope.translation.dialect) && fields.some(({ value }) => value.type === 'text');
  if (keepsAll || !hasKeys) {
    return {
      sql: `${first} ${op === 'Minus' ? 'EXCEPT' : op.toUpperCase()}${keepsAll ? ' ALL' : ''} ${second}`,
      fields,
    };
  }
  // Rows that differ only in case or padding are one row, and each is marked with its side.
  const marked = [first, second].map((sql, side) => sql.replace('SELECT', `SELECT ${side},`)).join(' UNION ALL ');
  const both = derive({ sql: marked, fields: [{ name: '', value: { sql: '', type: 'integer' } }, ...fields] }, scope);
  const [{ value: side }, ...shown] = both.fields;
  const test =
    { Union: `min(${side.sql}) >= 0`, Intersect: `count(DISTINCT ${side.sql}) = 2` }[op] ?? `max(${side.sql}) = 0`;
  return {
    sql: `SELECT ${selectList(shown)} FROM ${both.from}${clause('GROUP BY', distinctKeys(shown, scope))} HAVING ${test}`,
    fields,
  };
}

function values({ rows }: Bodies['Values'], scope: Scope): Relation {
  const given = rows.map(({ content }) =>
    content.map((expr) => ({ name: '', value: scope.translation.expression(expr, scope) })),
  );
  const unified = alike(given, scope);
  return { sql: `VALUES ${unified.rows.map((row) => `(${selectList(row)})`).join(', ')}`, fields: unified.fields };
}

function sortedOutside(relation: Relation, orders: Order[], scope: Scope): Relation {
  const { from, alias, fields } = derive(relation, scope);
  const result = { ...innerScope(scope), sources: [{ name: '', alias, fields, render: () => from }] };
  const terms = orders.map((order) => orderTerm(orderValue(order, fields, result), order, scope));
  return { sql: `SELECT ${selectList(fields)} FROM ${from}${clause('ORDER BY', terms)}`, fields };
}

function rowCount(expr: Expr, scope: Scope): string {
  const count: SqlValue = asNumber(scope.translation.expression(expr, scope), scope);
  return `max(CAST(ifnull(${count.sql}, 0) AS INTEGER), 0)`;
}

function body(variant: Variant<Bodies>, orders: Order[], scope: Scope): Relation {
  const { tag, node } = open<Bodies>(variant);
  switch (tag) {
    case 'Select': {
      const relation = select(node, orders, scope);
      if (!node.top) return relation;
      const { percent, with_ties, quantity } = node.top;
      if (with_ties || (percent && quantity.Constant !== 100)) refuse('TOP with PERCENT or WITH TIES');
      const limit = percent ? -1 : quantity.Expr ? rowCount(quantity.Expr, scope) : quantity.Constant;
      return { ...relation, sql: `SELECT * FROM (${relation.sql} LIMIT ${limit})` };
    }
    case 'Query':
      return sortedOutside(query(node, innerScope(scope)), orders, scope);
    case 'SetOperation':
      return orders.length ? sortedOutside(setOperation(node, scope), orders, scope) : setOperation(node, scope);
    case 'Values':
      return values(node, scope);
    default:
      return refuseNode(tag);
  }
}

function limit({ limit_clause, fetch, order_by }: Query, scope: Scope): string {
  if (fetch?.percent || fetch?.with_ties) refuse('FETCH with PERCENT or WITH TIES');
  const { limit: most = fetch?.quantity, offset } = limit_clause
    ? (limit_clause.LimitOffset ?? refuse('LIMIT with a comma'))
    : { offset: undefined };
  // Without a LIMIT, SQLite may drop a subquery's order, on which ROWNUM depends.
  if (!most && !offset && !fetch && !(order_by && scope.parent)) return '';
  const count = most ? rowCount(most, scope) : fetch ? 1 : -1;
  return ` LIMIT ${count}${offset ? ` OFFSET ${rowCount(offset.value, scope)}` : ''}`;
}

const refersTo = (tree: unknown, name: string): boolean =>
  typeof tree === 'object' &&
  tree !== null &&
  Object.entries(tree).some(([key, child]) =>
    key === 'Table' ? child.name.length === 1 && sameName(child.name[0].Identifier.value, name) : refersTo(child, name),
  );

/** Adds the queries of WITH to the scope, and gives their definitions. */
function addViews({ with: views }: Query, scope: Scope): string[] {
  return (views?.cte_tables ?? []).map(({ alias, query: node }) => {
    const name = scope.translation.newAlias();
    const union = 'SetOperation' in node.body ? node.body.SetOperation : undefined;
    const isRecursive = union && refersTo(union.right, alias.name.value);
    const first = isRecursive ? body(union.left, [], innerScope(scope)) : query(node, innerScope(scope));
    const view = { name: alias.name.value, sql: name, fields: renamed(first.fields, alias), recursive: !!isRecursive };
    scope.views = [view, ...(scope.views ?? [])];
    const step = isRecursive
      ? ` UNION${union.set_quantifier === 'All' ? ' ALL' : ''} ${body(union.right, [], innerScope(scope)).sql}`
      : '';
    return `${name}(${positionalNames(first.fields)}) AS (${first.sql}${step})`;
  });
}

export function query(node: Query, parent: Scope): Relation {
  if (node.for_clause) refuse('FOR XML or FOR JSON');
  const scope = { ...parent };
  const views = addViews(node, scope);
  const { sql, fields } = body(node.body, node.order_by?.kind.Expressions ?? [], scope);
  return { sql: `${clause('WITH', views)} ${sql}${limit(node, scope)}`.trim(), fields };
}
