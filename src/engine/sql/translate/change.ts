import { counted } from '../../model/counted';
import { sameName } from '../../model/repository';
import { quoteName } from '../quote';
import { forColumn } from './convert';
import { scalars } from './expression';
import { ROWID, tableSource } from './from';
import { invalid, refuse } from './refuse';
import { clause, derive } from './relation';
import { rowsOf, usesRownum } from './rows';
import { type Field, fieldNamed, innerScope, reportMissing, type Scope, type Source } from './scope';
import { routine, type SqlValue } from './sql-value';
import {
  type Assignment,
  contains,
  type Expr,
  type Factors,
  type Joined,
  lastName,
  type Path,
  type Statements,
  type Variant,
  when,
} from './tree';

export interface Setting {
  column: string;
  sql: string;
}

export function changedTable(factor: Variant<Factors>): { table: string; name: string } {
  const node = when<Factors, 'Table'>(factor, 'Table') ?? refuse('Changing the rows of a subquery');
  return { table: lastName(node.name), name: node.alias?.name.value ?? lastName(node.name) };
}

const columnOf = (target: Source, path: Path, scope: Scope): Field =>
  fieldNamed(target.fields, lastName(path)) ??
  reportMissing({ ...scope, parent: undefined, sources: [target] }, lastName(path));

/** Pairs a table's columns, or all of them when none is named, with values. */
export function settings(target: Source, columns: Path[], values: SqlValue[], scope: Scope): Setting[] {
  const fields = columns.length
    ? columns.map((path) => columnOf(target, path, scope))
    : target.fields.filter(({ name }) => name !== ROWID);
  if (fields.length !== values.length)
    invalid(
      `The statement gives ${counted(values.length, 'value')} for ${counted(fields.length, 'column')} of ${target.table}.`,
    );
  return fields.map(({ name, value }, index) => ({
    column: quoteName(name),
    sql: forColumn(values[index], value, scope),
  }));
}

export function assignments(target: Source, given: Assignment[], scope: Scope): Setting[] {
  return given.flatMap(({ target: { ColumnName, Tuple }, value }) => {
    const items = Tuple && 'Tuple' in value ? value.Tuple : [value];
    const values =
      'Subquery' in value
        ? scalars(value.Subquery, scope)
        : items.map((item) => scope.translation.expression(item, scope));
    return settings(target, Tuple ?? [ColumnName as Path], values, scope);
  });
}

/** Updates from rows that hold a rowid as `id` and the new values as `v0`, `v1`... */
export function updateFrom(table: string, columns: string[], rows: string): string {
  const single = columns.map((_, index) => `${routine('only', `v${index}`)} AS v${index}`).join(', ');
  const list = columns.map((column, index) => `${column} = changes.v${index}`).join(', ');
  return `UPDATE ${quoteName(table)} SET ${list} FROM (SELECT id, ${single} FROM ${rows} GROUP BY id) AS changes WHERE ${quoteName(table)}.rowid = changes.id`;
}

export const rowidOf = (source: Source): string => (fieldNamed(source.fields, ROWID) as Field).value.sql;

/** SQL Server may name the changed table again in FROM, by its name or its alias. */
function changedRows(
  changed: Joined,
  others: Joined[],
  selection: Expr | undefined,
  uses: unknown,
  scope: Scope,
): { rows(): string; target: Source } {
  const { table, name } = changedTable(changed.relation);
  const tables = others
    .flatMap(({ relation, joins }) => [relation, ...joins.map((join) => join.relation)])
    .filter((factor) => 'Table' in (factor as object))
    .map(changedTable);
  const again =
    tables.find((other) => sameName(other.name, name)) ??
    (scope.translation.dialect.family === 'sql-server'
      ? tables.find((other) => sameName(other.table, table))
      : undefined);
  const rows = rowsOf(again ? others : [changed, ...others], selection, uses, scope);
  const target = scope.sources.find((source) => sameName(source.name, again?.name ?? name)) as Source;
  scope.translation.observer?.written(target.table ?? invalid(`${name} is not a table.`));
  return { rows, target };
}

export function update(node: Statements['Update'], parent: Scope): string {
  const scope = innerScope(parent);
  const others = Object.values(node.from ?? {}).flat();
  const isPlain =
    !others.length &&
    !node.table.joins.length &&
    !contains(node, 'Subquery') &&
    !contains(node.assignments, 'Exists') &&
    !usesRownum(node) &&
    !contains(node, 'Identifier', (name) => sameName(name.value, ROWID));
  if (isPlain) {
    const { table, name } = changedTable(node.table.relation);
    const target = tableSource(table, name, scope);
    scope.sources.push(target);
    scope.translation.observer?.written(table);
    const list = assignments(target, node.assignments, scope).map(({ column, sql }) => `${column} = ${sql}`);
    return `UPDATE ${target.render()}${clause('SET', list)}${clause('WHERE', [node.selection && scope.translation.expression(node.selection, scope).sql])}`;
  }
  // Every new value is worked out before a row changes. SQLite's own subqueries would see the rows changed so far.
  const { rows, target } = changedRows(node.table, others, node.selection, node.assignments, scope);
  const list = assignments(target, node.assignments, scope);
  const values = list.map(({ sql }, index) => `${sql} AS v${index}`).join(', ');
  const columns = list.map(({ column }) => column);
  return updateFrom(target.table as string, columns, `(SELECT DISTINCT ${rowidOf(target)} AS id, ${values}${rows()})`);
}

export function remove(node: Statements['Delete'], parent: Scope): string {
  const scope = innerScope(parent);
  const from = [...Object.values(node.from).flat(), ...(node.using ?? [])];
  const [named] = node.tables;
  const [changed, ...others] = named
    ? [{ relation: { Table: { name: named, partitions: [] } }, joins: [] }, ...from]
    : from;
  const { rows, target } = changedRows(changed, others, node.selection, undefined, scope);
  return `DELETE FROM ${quoteName(target.table as string)} WHERE rowid IN (SELECT ${rowidOf(target)}${rows()})`;
}

export function insert(node: Statements['Insert'], scope: Scope): string {
  const table = lastName(node.table.TableName);
  if (node.on) refuse('INSERT with ON CONFLICT or ON DUPLICATE KEY');
  const target = tableSource(table, table, scope);
  scope.translation.observer?.written(table);
  const { from, fields } = derive(
    scope.translation.query(node.source ?? refuse('INSERT with DEFAULT VALUES'), innerScope(scope)),
    scope,
  );
  const list = settings(
    target,
    node.columns,
    fields.map(({ value }) => value),
    scope,
  );
  return insertFrom(table, list, from);
}

export const insertFrom = (table: string, list: Setting[], from: string): string =>
  `INSERT INTO ${quoteName(table)} (${list.map(({ column }) => column).join(', ')}) SELECT ${list.map(({ sql }) => sql).join(', ')} FROM ${from}`;
