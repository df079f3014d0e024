import { quoteName } from '../../sql/quote';
import type { Page, TableColumn } from '../database';
import type { Sqlite } from './driver';

const FIRST_ROWS = 256;
export const PAGE_CHARACTERS = 1 << 18;

/** JSON holds no blob, and no integer past 2^53. Both go as text, from which a port reads the same value. */
function cellSql({ name, storage }: Pick<TableColumn, 'name' | 'storage'>): string {
  const cell = quoteName(name);
  const text = `CAST(${cell} AS TEXT)`;
  return storage === 'text' || storage === 'decimal'
    ? text
    : `iif(+${cell} BETWEEN -9e15 AND 9e15 OR typeof(${cell}) = 'real', ${cell}, ${text})`;
}

/** Columns `c0`, `c1` and so on, which may hold anything. */
export const untyped = (width: number): Pick<TableColumn, 'name' | 'storage'>[] =>
  Array.from({ length: width }, (_, index) => ({ name: `c${index}`, storage: 'unknown' }));

export const hasRowIds = (database: Sqlite, table: string): boolean =>
  database.prepare("SELECT type = 'table' AND NOT wr FROM pragma_table_list(?)").pluck().get(table) === 1;

/**
 * Reads a whole table that has row ids, with no statement left open between pages. A column of a page comes as one
 * JSON text, which takes less than half the time of having the driver make each value.
 */
export function readPages(
  database: Sqlite,
  table: string,
  columns: Pick<TableColumn, 'name' | 'storage'>[],
): () => Page | undefined {
  const from = `FROM ${table} WHERE _rowid_ BETWEEN ? AND ?`;
  const page = database
    .prepare(`SELECT ${columns.map((column) => `json_group_array(${cellSql(column)})`).join(', ')} ${from}`)
    .raw();
  const end = database.prepare(`SELECT _rowid_ ${from} ORDER BY _rowid_ LIMIT 1 OFFSET ?`).pluck().safeIntegers();
  const highest = 2n ** 63n - 1n;
  let first = -highest - 1n;
  let size = FIRST_ROWS;
  return () => {
    if (first > highest) return undefined;
    const last = (end.get(first, highest, BigInt(size - 1)) as bigint | undefined) ?? highest;
    const json = page.get(first, last) as string[];
    first = last + 1n;
    const characters = json.reduce((sum, text) => sum + text.length, 0);
    size = Math.max(1, Math.min(size * 4, Math.floor((size * PAGE_CHARACTERS) / characters)));
    return json[0] === '[]' ? undefined : { json };
  };
}

/** A query that gives each row of another as one JSON text. The OFFSET keeps each value from being worked out twice. */
export function rowsAsJson(sql: string, width: number): string {
  const named = untyped(width);
  return `WITH portside_rows (${named.map(({ name }) => name)}) AS (${sql}\n)
    SELECT json_array(${named.map(cellSql)}) FROM (SELECT * FROM portside_rows LIMIT -1 OFFSET 0)`;
}
