import type { Operation } from '../changes/batch';
import type { TableColumn } from '../database';
import type { DatabaseDialect } from '../dialect';
import type { ServerWriter, Statement, TextRow } from './driver';
import { bytesOf } from './row-text';

/** Text that is known to be a number, which some servers would otherwise compare as a double. */
export class Numeral {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

/** Gives a value the type of its column. */
export function typed({ storage }: TableColumn, text: string | null): unknown {
  if (text === null) return null;
  if (storage === 'binary') return bytesOf(text);
  return (storage === 'number' || storage === 'decimal') && /^-?\d+(\.\d+)?$/.test(text) ? new Numeral(text) : text;
}

export const typedRow = (columns: TableColumn[], row: TextRow): unknown[] =>
  row.map((text, index) => typed(columns[index], text));

export const insertTarget = ({ quote }: DatabaseDialect, { table, columns }: ServerWriter): string =>
  `${table.sql} (${columns.map(({ name }) => quote(name)).join(', ')})`;

/** The positions of the columns that an update sets. With nothing but a key, it sets that to itself. */
export const updatedColumns = ({ columns, keys }: ServerWriter): number[] =>
  columns.flatMap((_, index) => (keys.some((key) => key.index === index) ? [] : [index]));

/** The statement that does one thing with one row. */
export function rowStatement(
  dialect: DatabaseDialect,
  writer: ServerWriter,
  action: Exclude<Operation, 'upsert'> | 'find',
  row: TextRow,
): Statement {
  const { table, columns, keys, shown, override } = writer;
  const values = typedRow(columns, row);
  const name = (index: number): string => dialect.quote(columns[index].name);
  const pair = (index: number): string => `${name(index)} = ?${index + 1}`;
  const where = `WHERE ${keys.map(({ index }) => pair(index)).join(' AND ')}`;
  switch (action) {
    case 'insert':
      return {
        sql: `INSERT INTO ${insertTarget(dialect, writer)} VALUES (${values.map(() => '?').join(', ')})`,
        values,
      };
    case 'find':
      return { sql: `SELECT ${shown.map(dialect.quote).join(', ')} FROM ${table.sql} ${where}`, values };
    case 'delete':
      return { sql: `DELETE FROM ${table.sql} ${where}`, values };
    case 'update': {
      if (override) return { sql: override.sql, values: override.parameters.map((index) => values[index]) };
      const sets = updatedColumns(writer).map(pair).join(', ') || `${name(keys[0].index)} = ${name(keys[0].index)}`;
      return { sql: `UPDATE ${table.sql} SET ${sets} ${where}`, values };
    }
  }
}
