import { PortsideError } from '../../model/error';
import { storageOf } from '../../sql/declared-type';
import type { BatchReader } from '../changes/batch-reader';
import type { Cursor, Page, Query, ReadOptions, TableColumn } from '../database';
import { packedRowsOf, rowsOf } from '../page';
import { positional } from './comparison';
import type { Sqlite, SqliteStatement } from './driver';
import { failureOf } from './errors';
import { givesJson, isPaged, PAGE_CHARACTERS, readPages, rowsAsJson, untyped } from './pages';
import { isRepeatable } from './repeatable';

const BATCH_ROWS = 1024;

type Pages = () => Page | undefined;

export class SqliteQuery implements Query {
  readonly columns: TableColumn[];
  private readonly statement: SqliteStatement;
  private readonly order: number[];

  /** `open` holds the iterators that have to be ended before the transaction can be. */
  constructor(
    private readonly database: Sqlite,
    numbered: string,
    private readonly snapshotName: string,
    private readonly iterators: Set<Iterator<unknown>>,
  ) {
    const { sql, order } = positional(numbered);
    this.order = order;
    this.statement = this.guard(() => database.prepare(sql));
    if (!this.statement.reader || !this.statement.readonly) throw new PortsideError('sql', 'the SQL is not a SELECT.');
    this.columns = this.statement
      .raw()
      .columns()
      .map(({ name, type }) => ({ name, type: type ?? '', storage: storageOf(type ?? '') }));
  }

  open(options: ReadOptions): Cursor {
    return this.cursor(options, rowsOf);
  }

  packed(options: ReadOptions): (() => Cursor<BatchReader>) | undefined {
    return givesJson(options, this.columns) ? () => this.cursor(options, packedRowsOf) : undefined;
  }

  pages(options: ReadOptions): Pages {
    const { database, columns } = this;
    const { exact, snapshot, table } = options;
    const textual = givesJson(options, columns);
    const pages = this.guard(() => {
      if (snapshot) return this.snapshot(exact, textual);
      if (textual && table && isPaged(database, table)) return readPages(database, table, columns);
      if (!textual) return this.stream(this.statement.safeIntegers(exact), (rows) => rows as unknown[][]);
      return this.stream(database.prepare(rowsAsJson(this.statement.source, columns.length)).pluck(), (rows) => ({
        json: rows.join(''),
        rows: rows.length,
        width: columns.length,
        isByColumn: false,
      }));
    });
    return () => this.guard(pages);
  }

  ask(values: unknown[]): Cursor {
    const batches = [
      this.guard(() => this.statement.safeIntegers().all(this.order.map((index) => values[index])) as unknown[][]),
    ];
    return { next: () => batches.pop() };
  }

  isRepeatable(): boolean {
    return this.guard(() => isRepeatable(this.database, this.statement.source, this.order.length));
  }

  private cursor<Rows>(options: ReadOptions, read: (page: Page) => Rows): Cursor<Rows> {
    const pages = this.pages(options);
    return {
      next() {
        const page = pages();
        return page && read(page);
      },
    };
  }

  private stream(statement: SqliteStatement, pageOf: (rows: unknown[]) => Page): Pages {
    let iterator: Iterator<unknown> | undefined;
    return () => {
      iterator ??= statement.iterate();
      this.iterators.add(iterator);
      const rows: unknown[] = [];
      for (let characters = 0; rows.length < BATCH_ROWS && characters < PAGE_CHARACTERS; ) {
        const { done, value } = iterator.next();
        if (done) break;
        rows.push(value);
        if (typeof value === 'string') characters += value.length;
      }
      return rows.length ? pageOf(rows) : undefined;
    };
  }

  private snapshot(exact: boolean, textual?: boolean): Pages {
    const { database, snapshotName: table } = this;
    database.exec(`CREATE TEMP TABLE ${table} (${this.columns.map((_, index) => `c${index}`).join(', ')})`);
    database.prepare(`INSERT INTO ${table} ${this.statement.source}`).run();
    if (textual) return readPages(database, table, untyped(this.columns.length));
    const page = database
      .prepare(`SELECT * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ${BATCH_ROWS}`)
      .raw()
      .safeIntegers(exact);
    let read = 0;
    return () => {
      const rows = page.all(read) as unknown[][];
      read += rows.length;
      return rows.length ? rows : undefined;
    };
  }

  private guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw failureOf(this.database.name, error);
    }
  }
}
