import { quoteName } from '../../sql/quote';
import { NUMBER_CELL } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { WriterOptions } from '../database';
import type { Sqlite, SqliteStatement } from './driver';
import { type ManyAtOnce, rowsPerStatement, valuesClause } from './many-rows';

/**
 * An UPDATE of many rows, for a table in which nothing but one number, the key, is unique. No such update depends on
 * another, or on whether it has been made before. So whatever a statement leaves in doubt is done again a row at a time.
 */
export class ManyUpdates implements ManyAtOnce {
  readonly size: number;
  private readonly statement?: SqliteStatement;
  private readonly values: unknown[];
  private readonly keys: Float64Array;

  constructor(
    database: Sqlite,
    { table, columns }: WriterOptions,
    private readonly key: number,
  ) {
    this.size = rowsPerStatement(columns.length);
    this.values = Array(this.size * columns.length).fill(null);
    this.keys = new Float64Array(this.size);
    const pairs = columns.map(({ name }, index) => `${quoteName(name)} = given.column${index + 1}`);
    const sets = pairs.toSpliced(key, 1);
    // With OR FAIL, SQLite need not copy each page that it changes, to take the statement back.
    const sql = `UPDATE OR FAIL ${table.sql} AS kept SET ${sets.join(', ')}
      FROM (${valuesClause(columns.length, this.size)}) given WHERE kept.${pairs[key]}`;
    const plan = sets.length
      ? (database.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(this.values) as { detail: string }[])
      : [];
    if (plan.some(({ detail }) => detail.startsWith('SEARCH kept'))) this.statement = database.prepare(sql);
  }

  run(rows: BatchReader, indexes: Int32Array): number | undefined {
    const { statement, values, size, key, keys } = this;
    if (!statement) return undefined;
    const { starts, tags, cells } = rows.batch;
    // Keys come first, in a loop so short that the processor waits for many rows' memory at once.
    let isRising = true;
    for (let row = 0; row < size; row++) {
      const at = starts[indexes[row]] + key;
      if (tags[at] !== NUMBER_CELL) return undefined;
      keys[row] = cells[at];
      isRising &&= row === 0 || keys[row] > keys[row - 1];
    }
    if (!isRising && new Set(keys).size < size) return undefined;
    for (let row = 0, bound = 0; row < size; row++)
      for (let at = starts[indexes[row]]; at < starts[indexes[row] + 1]; at++) values[bound++] = rows.cell(at);
    const share = Reflect.apply(statement.run, statement, values).changes / size;
    return share === 0 || share === 1 ? share : undefined;
  }
}
