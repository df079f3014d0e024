import { quoteName } from '../../sql/quote';
import type { Batch, Outcomes } from '../changes/batch';
import type { WriterOptions } from '../database';
import type { Sqlite, SqliteStatement } from './driver';
import { rowsPerStatement } from './many-rows';

/** Reads the `shown` columns of many of a table's rows, by the one number that is their key. */
export class ManyFinds {
  private readonly statement: SqliteStatement;
  private readonly keys: (number | null)[];

  constructor(
    database: Sqlite,
    { table, columns, shown }: WriterOptions,
    private readonly key: number,
  ) {
    this.keys = Array(rowsPerStatement(1)).fill(null);
    const given = this.keys.map((_, at) => `(${at}, ?)`);
    const sql = `SELECT ${shown.map((name) => `kept.${quoteName(name)}`)}, given.column1 + 0.0
      FROM (VALUES ${given}) given CROSS JOIN ${table.sql} kept ON kept.${quoteName(columns[key].name)} = given.column2`;
    this.statement = database.prepare(sql).raw().safeIntegers();
  }

  /** For no more rows than a statement takes. */
  find({ starts, cells }: Batch, rows: Int32Array, old: Outcomes['old']): void {
    const keys = this.keys.fill(null);
    for (let at = 0; at < rows.length; at++) keys[at] = cells[starts[rows[at]] + this.key];
    for (const found of this.statement.all(...keys) as unknown[][]) old.set(rows[found.pop() as number], [found]);
  }
}
