import { quoteName } from '../../sql/quote';
import type { Page, ReadOptions, TableColumn } from '../database';
import type { Sqlite } from './driver';

const FIRST_ROWS = 256;
export const PAGE_CHARACTERS = 1 << 18;

/** Of a function, in SQLite. */
const MOST_OPERANDS = 1000;

export const givesJson = ({ textual }: ReadOptions, columns: TableColumn[]): boolean =>
  Boolean(textual) && columns.length <= MOST_OPERANDS;

/** JSON holds no blob, so that goes as text. Numbers come before any text in SQLite's order. */
function cellSql({ name, storage }: Pick<TableColumn, 'name' | 'storage'>, suffix = ''): string {
  const cell = quoteName(name);
  const text = `CAST(${cell} AS TEXT)${suffix}`;
  return storage === 'text' || storage === 'decimal' ? text : `iif(+${cell} < '', ${cell}, ${text})`;
}

/** Columns `c0`, `c1` and so on, which may hold anything. */
export const untyped = (width: number): Pick<TableColumn, 'name' | 'storage'>[] =>
  Array.from({ length: width }, (_, index) => ({ name: `c${index}`, storage: 'unknown' }));

const IS_PAGED = `
  SELECT type = 'table' AND NOT wr AND NOT EXISTS (SELECT * FROM pragma_table_xinfo(:table) WHERE hidden = 2)
  FROM pragma_table_list(:table)`;

/** It has row ids, and no column that is worked out as it is read, which might be JSON itself. */
export const isPaged = (database: Sqlite, table: string): boolean =>
  database.prepare(IS_PAGED).pluck().get({ table }) === 1;

/** A primary key that has no index is the row id. */
const ROW_ID = `
  SELECT name FROM pragma_table_info(:table)
  WHERE pk AND NOT EXISTS (SELECT * FROM pragma_index_list(:table) WHERE origin = 'pk')`;

/**
 * Reads a whole table that `isPaged`, with no statement left open between pages. A column of a page comes as one
 * JSON text, which takes less than half the time of having the driver make each value.
 */
export function readPages(
  database: Sqlite,
  table: string,
  columns: Pick<TableColumn, 'name' | 'storage'>[],
): () => Page | undefined {
  const from = `FROM ${quoteName(table)} WHERE _rowid_ BETWEEN ? AND ?`;
  // Row ids are read apart, and only for a page in which they have gaps.
  const key = columns.length > 1 ? database.prepare(ROW_ID).pluck().get({ table }) : undefined;
  const column = columns.findIndex(({ name }) => name === key);
  const arrays = columns.map((each, at) => (at === column ? "''" : `json_group_array(${cellSql(each)})`));
  const ids = database.prepare(`SELECT json_group_array(_rowid_) ${from}`).pluck();
  const page = database.prepare(`SELECT count(*), ${arrays} ${from}`).raw();
  const end = database.prepare(`SELECT _rowid_ ${from} ORDER BY _rowid_ LIMIT 1 OFFSET ?`).pluck().safeIntegers();
  const highest = 2n ** 63n - 1n;
  let first = -highest - 1n;
  let size = FIRST_ROWS;
  /** Most of the last page's ids had a row, so the next one's end need not be sought. */
  let isDense = false;
  return function next(): Page | undefined {
    if (first > highest) return undefined;
    const reach = isDense
      ? first + BigInt(size - 1)
      : (end.get(first, highest, BigInt(size - 1)) as bigint | undefined);
    const last = reach === undefined || reach > highest ? highest : reach;
    const [rows, ...texts] = page.get(first, last) as [number, ...string[]];
    isDense = last - first < rows * 2;
    const isSerial =
      last - first === BigInt(rows - 1) && first > Number.MIN_SAFE_INTEGER && last < Number.MAX_SAFE_INTEGER;
    const serial = column >= 0 && isSerial ? { column, first: Number(first) } : undefined;
    if (column >= 0 && !serial) texts[column] = ids.get(first, last) as string;
    first = last + 1n;
    if (rows === 0) return next();
    const json = texts.join('');
    size = Math.max(1, Math.min(size * 4, Math.floor((rows * PAGE_CHARACTERS) / json.length)));
    return { json, rows, width: columns.length, isByColumn: true, serial };
  };
}

/**
 * A query that gives each row of another as one JSON text. The OFFSET keeps each value from being worked out twice,
 * and the `||` keeps text that a JSON function made from going in as JSON.
 */
export function rowsAsJson(sql: string, width: number): string {
  const named = untyped(width);
  return `WITH portside_rows (${named.map(({ name }) => name)}) AS (${sql}\n)
    SELECT json_array(${named.map((column) => cellSql(column, " || ''"))}) FROM (SELECT * FROM portside_rows LIMIT -1 OFFSET 0)`;
}
