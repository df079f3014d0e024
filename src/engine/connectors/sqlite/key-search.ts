import { quoteName } from '../../sql/quote';
import type { Batch } from '../changes/batch';
import type { WriterOptions } from '../database';
import type { Sqlite, SqliteStatement } from './driver';

/** Each has a bit of one number. */
const KEYS = 30;

/** Asks a table which of many rows it has, by the one number that is their key. */
export class KeySearch {
  private readonly statement: SqliteStatement;
  private readonly keys: (number | null)[] = Array(KEYS).fill(null);

  constructor(
    database: Sqlite,
    { table, columns }: WriterOptions,
    private readonly key: number,
  ) {
    const given = this.keys.map((_, bit) => `(${1 << bit}, ?)`);
    const has = `EXISTS (SELECT 1 FROM ${table.sql} kept WHERE kept.${quoteName(columns[key].name)} = given.column2)`;
    this.statement = database.prepare(`SELECT total(column1) FROM (VALUES ${given}) given WHERE ${has}`).pluck();
  }

  /** By a row's position in the batch, 1 where the table has its key. */
  find({ kinds, starts, cells }: Batch, rows: Int32Array): Uint8Array {
    const { keys, statement } = this;
    const found = new Uint8Array(kinds.length);
    for (let first = 0; first < rows.length; first += KEYS) {
      const count = Math.min(KEYS, rows.length - first);
      for (let bit = 0; bit < KEYS; bit++) keys[bit] = bit < count ? cells[starts[rows[first + bit]] + this.key] : null;
      const bits = statement.get(...keys) as number;
      for (let bit = 0; bit < count; bit++) found[rows[first + bit]] = (bits >> bit) & 1;
    }
    return found;
  }
}
