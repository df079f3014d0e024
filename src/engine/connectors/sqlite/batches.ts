import { RowError } from '../../expression/row-error';
import { PortsideError } from '../../model/error';
import { type Batch, type Kind, kindsOf, noOutcomes, type Outcomes } from '../changes/batch';
import { BatchReader } from '../changes/batch-reader';
import type { WriterOptions } from '../database';
import type { Sqlite } from './driver';
import { refusalOf } from './errors';
import type { ManyAtOnce } from './many-rows';
import { planBatch } from './plan-batch';
import { SqliteWriter } from './writer';

/** Statements' worth of rows that go one at a time after one has been of no use, since the next is likely to be the same. */
const CAUTIOUS_STATEMENTS = 8;

/** Writes batches with the result of a row at a time, many rows a statement where that gives the same. */
export class SqliteBatches {
  readonly writers: SqliteWriter[] = [];
  /** Every row so far has been added to the end of its table. */
  onlyAppends = true;
  private readonly kinds: Kind<SqliteWriter>[] = [];
  private readonly cautious = new Map<ManyAtOnce, number>();

  constructor(private readonly database: Sqlite) {}

  add(options: WriterOptions): number {
    const writer = new SqliteWriter(this.database, options);
    this.kinds.push(...kindsOf(writer));
    return this.writers.push(writer) - 1;
  }

  write(batch: Batch): Outcomes {
    // A fault in an earlier batch may have rolled all back, and this one would then be committed by itself.
    if (!this.database.inTransaction) throw new PortsideError('sql', 'The transaction has ended.');
    const rows = new BatchReader(batch);
    const outcomes = noOutcomes(batch.kinds.length);
    for (const stretch of planBatch(batch, this.kinds)) this.apply(stretch.kind, rows, stretch.rows, outcomes);
    return outcomes;
  }

  private apply(kind: Kind<SqliteWriter>, rows: BatchReader, indexes: Int32Array, outcomes: Outcomes): void {
    const { writer, operation } = kind;
    this.onlyAppends &&= operation === 'insert' && writer.appends(rows.batch, indexes);
    if (operation === 'insert') {
      this.insertAll(writer, rows, indexes, outcomes);
      return;
    }
    const parts = operation === 'update' ? undefined : writer.partition(rows.batch, indexes);
    const many = operation !== 'delete' ? writer.manyUpdates : parts && writer.manyDeletes;
    this.changeAll(kind, many, rows, parts?.[0] ?? indexes, outcomes);
    if (parts && operation === 'upsert') this.insertAll(writer, rows, parts[1], outcomes);
  }

  private changeAll(
    { writer, operation, wantsOld }: Kind<SqliteWriter>,
    many: ManyAtOnce | undefined,
    rows: BatchReader,
    indexes: Int32Array,
    outcomes: Outcomes,
  ): void {
    const size = many?.size ?? indexes.length;
    for (let start = 0; start < indexes.length; start += size) {
      const some = indexes.subarray(start, start + size);
      const mustFind = wantsOld && !(many && writer.findApart(rows.batch, some, outcomes.old));
      const count = mustFind ? undefined : this.tryMany(many, rows, some, outcomes);
      if (count === 0 && operation === 'upsert') this.insertAll(writer, rows, some, outcomes);
      if (count !== undefined) continue;
      for (const index of some) {
        const old = mustFind ? writer.find(rows, index) : undefined;
        if (old?.length) outcomes.old.set(index, old);
        let result = operation === 'delete' ? writer.delete(rows, index) : writer.update(rows, index);
        if (result === 0 && operation === 'upsert') {
          outcomes.inserted[index] = 1;
          result = writer.insert(rows, index);
        }
        settle(writer, index, result, outcomes);
      }
    }
  }

  /** It writes over the list of rows. */
  private insertAll(writer: SqliteWriter, rows: BatchReader, indexes: Int32Array, outcomes: Outcomes): void {
    let sound = 0;
    for (let at = 0; at < indexes.length; at++) {
      const index = indexes[at];
      const error = writer.nullError(rows, index);
      outcomes.inserted[index] = 1;
      if (error) settle(writer, index, error, outcomes);
      else indexes[sound++] = index;
    }
    const many = writer.manyInserts(rows, indexes.subarray(0, sound));
    const size = many?.size ?? sound;
    for (let start = 0; start < sound; start += size) {
      const some = indexes.subarray(start, Math.min(start + size, sound));
      if (this.tryMany(many, rows, some, outcomes) !== undefined) continue;
      for (const index of some) settle(writer, index, writer.insert(rows, index), outcomes);
    }
  }

  /** Gives what each of the rows changed, or undefined if they have to go one at a time. */
  private tryMany(
    many: ManyAtOnce | undefined,
    rows: BatchReader,
    indexes: Int32Array,
    { counts }: Outcomes,
  ): number | undefined {
    if (indexes.length !== many?.size) return undefined;
    const cautious = this.cautious.get(many) ?? 0;
    let count: number | undefined;
    try {
      if (cautious === 0) count = many.run(rows, indexes);
    } catch (error) {
      refusalOf(this.database, error);
    }
    if (count === undefined) this.cautious.set(many, cautious === 0 ? CAUTIOUS_STATEMENTS : cautious - 1);
    else for (let at = 0; at < indexes.length; at++) counts[indexes[at]] = count;
    return count;
  }
}

function settle(writer: SqliteWriter, index: number, result: number | RowError, outcomes: Outcomes): void {
  if (result instanceof RowError) outcomes.refusals.set(index, writer.refusalOf(result));
  else outcomes.counts[index] = result;
}
