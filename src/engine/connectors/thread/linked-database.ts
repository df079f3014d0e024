import { RowError } from '../../expression/row-error';
import { ChangeQueue } from '../changes/change-queue';
import type { Cursor, Page, Query, ReadOptions, StatementResult, TableWriter, WriterOptions } from '../database';
import { packedRowsOf, rowsOf } from '../page';
import type { Link } from './link';
import type { Service } from './service';

/** Pages that are asked for before they are needed. */
const READ_AHEAD = 8;

/** What is the same for every database that lies behind a connector thread. */
export abstract class LinkedDatabase {
  private readonly queue: ChangeQueue;
  private cursors = 0;
  private isClosed = false;

  constructor(
    private readonly service: Link<Service>,
    isServer = false,
  ) {
    this.queue = new ChangeQueue((batch) => this.working().send('write', batch), isServer);
  }

  begin(writes: boolean): void {
    this.service.call('begin', writes);
  }

  commit(): void {
    this.settled().call('commit');
  }

  rollback(): void {
    this.service.abandon();
    try {
      this.service.call('rollback');
    } finally {
      this.queue.clear();
    }
  }

  savepoint(): void {
    this.settled().call('savepoint', 'set');
  }

  rollbackToSavepoint(): void {
    this.settled().call('savepoint', 'undo');
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.service.abandon();
    this.service.call('close');
  }

  tables(): string[] {
    return this.service.call('tables');
  }

  run(sql: string, values: unknown[] = []): StatementResult | RowError {
    const result = this.settled().call('run', sql, values);
    return 'rows' in result ? result : new RowError(result.code, result.message);
  }

  query(sql: string): Query {
    const { service } = this;
    let columns: Query['columns'] | undefined;
    const query: Query = {
      get columns() {
        columns ??= service.call('columnsOf', sql);
        return columns;
      },
      open: (options) => this.open(sql, options, rowsOf),
      packed: (options) => (this.packs(options, query) ? () => this.open(sql, options, packedRowsOf) : undefined),
      ask: (values) => {
        const batches = [this.working().call('ask', sql, values)];
        return { next: () => batches.pop() };
      },
    };
    return query;
  }

  writer(options: WriterOptions): TableWriter {
    this.queue.packer.allow(options.columns.length);
    return { id: this.service.call('addWriter', options), queue: this.queue, release() {} };
  }

  /** Whether a query's pages can be read packed. */
  protected packs(_: ReadOptions, __: Query): boolean {
    return true;
  }

  /** The link, for a call that runs SQL. */
  protected working(): Link<Service> {
    return this.service;
  }

  /** The same, once the rows that wait are written. */
  protected settled(): Link<Service> {
    this.queue.flush();
    return this.working();
  }

  private open<Rows>(sql: string, options: ReadOptions, read: (page: Page) => Rows): Cursor<Rows> {
    const id = ++this.cursors;
    const asked = [this.settled().send('open', id, sql, options)];
    return {
      next: () => {
        const page = asked.shift()?.();
        if (page) while (asked.length < READ_AHEAD) asked.push(this.service.send('fetch', id));
        else for (const answer of asked.splice(0)) answer();
        return page && read(page);
      },
    };
  }
}
