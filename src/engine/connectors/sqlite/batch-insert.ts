import { BatchPacker } from '../changes/batch-packer';
import { BatchReader } from '../changes/batch-reader';
import type { Sqlite, SqliteStatement } from './driver';
import { ManyInserts } from './many-inserts';
import { valuesClause } from './many-rows';

const STATEMENTS_PER_BATCH = 8;

/** Inserts rows that cannot be refused, many a statement: the cost of a row is mostly that of the call. */
export class BatchInsert {
  readonly packer = new BatchPacker();
  private readonly one: SqliteStatement;
  private readonly many: ManyInserts;

  constructor(database: Sqlite, head: string, width: number) {
    this.packer.allow(width);
    this.one = database.prepare(`${head} ${valuesClause(width, 1)}`);
    this.many = new ManyInserts(database, head, width);
  }

  /** Adds the row whose cells the packer has just been given. */
  add(): void {
    const { packer } = this;
    packer.endRow(0);
    if (packer.rows === this.many.size * STATEMENTS_PER_BATCH || packer.isFull) this.flush();
  }

  flush(): void {
    const { many, packer } = this;
    const indexes = new Int32Array(packer.rows).map((_, index) => index);
    const rows = new BatchReader(packer.take());
    many.survey(rows, indexes);
    let start = 0;
    for (; start + many.size <= indexes.length; start += many.size)
      many.run(rows, indexes.subarray(start, start + many.size));
    for (; start < indexes.length; start++) this.one.run(rows.row(start));
  }
}
