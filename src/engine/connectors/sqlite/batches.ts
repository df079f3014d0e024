import { RowError } from '../../expression/row-error';
import { PortsideError } from '../../model/error';
import { type Batch, type Kind, kindsOf, NUMBER_CELL, noOutcomes, type Outcomes } from '../changes/batch';
import { BatchReader } from '../changes/batch-reader';
import type { WriterOptions } from '../database';
import type { Sqlite } from './driver';
import { SqliteWriter } from './writer';

/** Writes batches with the result of a row at a time, in whatever order and groups give that result soonest. */
export class SqliteBatches {
  readonly writers: SqliteWriter[] = [];
  private readonly kinds: Kind<SqliteWriter>[] = [];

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
    for (const order of this.plan(batch)) {
      for (let start = 0, end = 1; start < order.length; start = end++) {
        const kind = batch.kinds[order[start]];
        while (end < order.length && batch.kinds[order[end]] === kind) end++;
        this.apply(this.kinds[kind], rows, order.slice(start, end), outcomes);
      }
    }
    return outcomes;
  }

  /** Lists of rows. Tables that have nothing to do with each other are written one after another. */
  private plan(batch: Batch): number[][] {
    const byKind: number[][] = [];
    const byTable = new Map<string, { kinds: Kind<SqliteWriter>[]; rows: number[] }>();
    const present = new Uint8Array(this.kinds.length);
    for (const kind of batch.kinds) present[kind] = 1;
    const isFree = this.kinds.every(({ writer }, kind) => !present[kind] || writer.isFree);
    this.kinds.forEach((kind, number) => {
      if (!present[number]) return;
      const name = isFree ? kind.writer.options.table.name : '';
      const table = byTable.get(name) ?? { kinds: [], rows: [] };
      byTable.set(name, table);
      table.kinds.push(kind);
      byKind[number] = table.rows;
    });
    for (let row = 0; row < batch.kinds.length; row++) byKind[batch.kinds[row]].push(row);
    return [...byTable.values()].flatMap(({ kinds, rows }) => (isFree && this.sorted(batch, kinds, rows)) || [rows]);
  }

  /**
   * The updates in the order of their keys, which keeps the table's pages at hand, and then the inserts. That is
   * safe where nothing but the key is unique, and no update is for the key of an insert.
   */
  private sorted(batch: Batch, kinds: Kind<SqliteWriter>[], rows: number[]): number[][] | undefined {
    const isPlain = ({ writer, operation }: Kind<SqliteWriter>): boolean =>
      writer.soleKey !== undefined && (operation === 'insert' || operation === 'update');
    if (!kinds.every(isPlain) || kinds.every(({ operation }) => operation === 'insert')) return undefined;
    const keys = new Float64Array(batch.kinds.length);
    const [updates, inserts]: number[][] = [[], []];
    const inserted = new Set<number>();
    for (const row of rows) {
      const { writer, operation } = this.kinds[batch.kinds[row]];
      const at = batch.starts[row] + (writer.soleKey as number);
      if (batch.tags[at] !== NUMBER_CELL) return undefined;
      keys[row] = batch.cells[at];
      (operation === 'insert' ? inserts : updates).push(row);
      if (operation === 'insert') inserted.add(keys[row]);
    }
    if (inserted.size && updates.some((row) => inserted.has(keys[row]))) return undefined;
    return [updates.sort((a, b) => keys[a] - keys[b]), inserts];
  }

  private apply(kind: Kind<SqliteWriter>, rows: BatchReader, indexes: number[], outcomes: Outcomes): void {
    const { writer, operation, wantsOld } = kind;
    const settle = (index: number, result: number | RowError, isInsert: boolean): void => {
      if (isInsert) outcomes.inserted[index] = 1;
      if (result instanceof RowError) outcomes.refusals.set(index, writer.refusalOf(result));
      else outcomes.counts[index] = result;
    };
    const insertAll = (some: number[]): void =>
      writer.insertAll(rows, some, (index, result) => settle(index, result, true));
    const changeOne = (index: number): void => {
      const old = wantsOld ? writer.find(rows, index) : undefined;
      if (old?.length) outcomes.old.set(index, old);
      const result = operation === 'delete' ? writer.delete(rows, index) : writer.update(rows, index);
      if (result === 0 && operation === 'upsert') settle(index, writer.insert(rows, index), true);
      else settle(index, result, false);
    };
    if (operation === 'insert') {
      insertAll(indexes);
      return;
    }
    const many = wantsOld || operation === 'delete' ? undefined : writer.manyUpdates;
    const size = many?.size ?? indexes.length;
    for (let start = 0; start < indexes.length; start += size) {
      const some = indexes.slice(start, start + size);
      const count = many?.update(rows, some);
      if (count === 0 && operation === 'upsert') insertAll(some);
      else if (count === undefined) some.forEach(changeOne);
      else for (const index of some) settle(index, count, false);
    }
  }
}
