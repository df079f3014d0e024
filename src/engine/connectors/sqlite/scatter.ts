import type { BatchReader } from '../changes/batch-reader';
import type { WriterOptions } from '../database';
import type { Sqlite } from './driver';

const INDEXES = `
  SELECT json_group_array(part.name ORDER BY part.seqno)
  FROM pragma_index_list(?) list, pragma_index_info(list.name) part GROUP BY list.name`;

/** For the table's key and for each index, the positions of its columns among those that are written. */
export function ordersOf(database: Sqlite, { table, columns }: WriterOptions): number[][] {
  const indexes = (database.prepare(INDEXES).pluck().all(table.name) as string[]).map((names) => JSON.parse(names));
  const key = table.columns.filter(({ primaryKey }) => primaryKey).map(({ name }) => name);
  // A key of several columns is among the indexes, with its columns in their order.
  return [key.length === 1 ? key : [], ...indexes].map((names: string[]) =>
    names.map((name) => columns.findIndex((column) => column.name === name)).filter((position) => position >= 0),
  );
}

/**
 * Guesses whether most of the rows fall each on a page of its own, in one of the orders. To be able to take back a
 * statement of many rows, SQLite copies each page that it changes to a file, which then costs more than it saves.
 */
export function isScattered(orders: number[][], rows: BatchReader, sample: Int32Array): boolean {
  const valuesIn = (column: number): (number | string)[] =>
    Array.from(sample, (row) => rows.loneCell(rows.batch.starts[row] + column) as number | string);
  return orders.some((order) => {
    const values = order.map(valuesIn).find((each) => new Set(each).size > sample.length / 2) ?? [];
    const turns = values.filter((value, at) => at > 1 && value < values[at - 1] !== values[at - 1] < values[at - 2]);
    return turns.length > sample.length / 4;
  });
}
