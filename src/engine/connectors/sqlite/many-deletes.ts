import { quoteName } from '../../sql/quote';
import type { BatchReader } from '../changes/batch-reader';
import type { WriterOptions } from '../database';
import type { Sqlite, SqliteStatement } from './driver';
import { type ManyAtOnce, rowsPerStatement } from './many-rows';

/** A DELETE of many rows, each of which the table is known to have once, by the one number that is its key. */
export class ManyDeletes implements ManyAtOnce {
  readonly size = rowsPerStatement(1);
  private readonly statement: SqliteStatement;

  constructor(
    database: Sqlite,
    { table, columns }: WriterOptions,
    private readonly key: number,
  ) {
    const keys = Array(this.size).fill('?');
    this.statement = database.prepare(`DELETE FROM ${table.sql} WHERE ${quoteName(columns[key].name)} IN (${keys})`);
  }

  run({ batch: { starts, cells } }: BatchReader, indexes: Int32Array): number {
    const keys = [];
    for (let row = 0; row < this.size; row++) keys.push(cells[starts[indexes[row]] + this.key]);
    this.statement.run(...keys);
    return 1;
  }
}
