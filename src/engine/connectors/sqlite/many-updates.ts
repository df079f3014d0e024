import { quoteName } from '../../sql/quote';
import { NUMBER_CELL } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { WriterOptions } from '../database';
import type { Sqlite, SqliteStatement } from './driver';
import { refusalOf } from './errors';
import { rowsPerStatement, valuesClause } from './many-rows';

/** Statements that are not tried after one has been of no use, since the next is likely to be the same. */
const CAUTIOUS_STATEMENTS = 16;

/**
 * An UPDATE of many rows, for a table in which nothing but one number, the key, is unique. No such update depends on
 * another, or on whether it has been made before. So whatever a statement leaves in doubt is done again a row at a time.
 */
export class ManyUpdates {
  readonly size: number;
  private readonly statement?: SqliteStatement;
  private readonly values: unknown[];
  private cautious = 0;

  constructor(
    private readonly database: Sqlite,
    { table, columns }: WriterOptions,
    private readonly key: number,
  ) {
    this.size = rowsPerStatement(columns.length);
    this.values = Array(this.size * columns.length).fill(null);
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

  /** Gives what each of `size` rows changed where that is the same for all: 1 or 0. */
  update(rows: BatchReader, indexes: number[]): number | undefined {
    const { statement, values, size } = this;
    if (!statement || indexes.length < size || this.cautious-- > 0) return undefined;
    const { starts, tags, cells } = rows.batch;
    const keys = new Set<number>();
    let bound = 0;
    for (const index of indexes) {
      if (tags[starts[index] + this.key] === NUMBER_CELL) keys.add(cells[starts[index] + this.key]);
      for (let at = starts[index]; at < starts[index + 1]; at++) values[bound++] = rows.cell(at);
    }
    try {
      const share = keys.size === size ? statement.run(...values).changes / size : undefined;
      if (share === 0 || share === 1) return share;
    } catch (error) {
      refusalOf(this.database, error);
    }
    this.cautious = CAUTIOUS_STATEMENTS;
    return undefined;
  }
}
