import { RowError } from '../../expression/row-error';
import type { Timestamp } from '../../expression/values/timestamp';
import type { Column } from '../../model/definition';
import type { Batch, Outcomes, Refusal } from '../changes/batch';
import type { Page, ReadOptions, StatementResult, TableColumn, TableInfo, WriterOptions } from '../database';
import type { Service } from '../thread/service';
import { WriteBehind } from '../write-behind';
import { SqliteDatabase, type SqliteOptions } from './database';
import { JournalBehind } from './journal';

export interface SqliteStart extends Omit<SqliteOptions, 'now'> {
  path: string;
}

/** A SQLite file on a connector thread. */
export class SqliteService implements Service {
  private readonly database: SqliteDatabase;
  private readonly cursors = new Map<number, () => Page | undefined>();
  private readonly behind: WriteBehind;
  private readonly journal: JournalBehind;
  private lookupBytes = 0;
  private now: Timestamp = { date: 0, time: 0 };

  constructor({ path, ...options }: SqliteStart) {
    this.database = new SqliteDatabase(path, { ...options, now: () => this.now });
    this.behind = new WriteBehind(path);
    this.journal = new JournalBehind(path);
  }

  readonly begin = (writes: boolean): void => this.database.begin(writes);
  readonly tables = (): string[] => this.database.tables();
  readonly describe = (table: string): TableInfo | undefined => this.database.describe(table);
  readonly learn = (databaseType: string): Promise<void> => this.database.learn(databaseType);
  readonly translate = (sql: string, databaseType: string): string[] => this.database.translate(sql, databaseType);
  readonly columnsOf = (sql: string): TableColumn[] => this.database.query(sql).columns;
  readonly ask = (sql: string, values: unknown[]): unknown[][] => this.database.query(sql).ask(values).next() ?? [];
  readonly fetch = (id: number): Page | undefined => this.cursors.get(id)?.();
  readonly addWriter = (options: WriterOptions): number => this.database.writer(options).id;
  readonly release = (id: number): void => this.database.release(id);

  /** The driver cannot interrupt a statement. */
  cancel(): void {}

  write(batch: Batch): Outcomes {
    const outcomes = this.database.write(batch);
    if (this.database.fitCache(this.lookupBytes)) this.behind.wrote(batch.text.length + batch.cells.length);
    else this.journal.follow();
    return outcomes;
  }

  async commit(): Promise<void> {
    await this.journal.close();
    this.database.commit();
  }

  async rollback(): Promise<void> {
    await this.journal.close();
    this.database.rollback();
  }

  async close(): Promise<void> {
    await this.journal.close();
    this.database.close();
    // Not sooner: closing any descriptor of a file drops all of the process's locks on it.
    return this.behind.close();
  }

  setClock(now: Timestamp): void {
    this.now = now;
  }

  savepoint(step: 'set' | 'undo'): void {
    if (step === 'set') this.database.savepoint();
    else this.database.rollbackToSavepoint();
  }

  createTable(table: string, columns: Column[], databaseType: string): void {
    this.database.createTable(table, columns, databaseType);
  }

  run(sql: string, values: unknown[]): StatementResult | Refusal {
    const result = this.database.run(sql, values);
    return result instanceof RowError ? { code: result.code, message: result.message } : result;
  }

  open(id: number, sql: string, options: ReadOptions): Page | undefined {
    const pages = this.database.query(sql).pages(options);
    this.cursors.set(id, () => {
      const page = pages();
      if (options.alone && page && 'json' in page) this.lookupBytes += page.json.length;
      return page;
    });
    return this.fetch(id);
  }
}
