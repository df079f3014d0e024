import type { Timestamp } from '../../expression/values/timestamp';
import type { Column } from '../../model/definition';
import { createTableSql } from '../../sql/create-table';
import type { Database, Query, ReadOptions, TableInfo, TableWriter, WriterOptions } from '../database';
import { SQLITE } from '../dialect';
import { type Link, type LinkServices, openLink } from '../thread/link';
import { LinkedDatabase } from '../thread/linked-database';
import type { SqliteOptions } from './database';
import { givesJson } from './pages';
import type { SqliteService } from './service';

/** A SQLite file that is read and written on another thread, while this one transforms the rows. */
class ThreadedSqlite extends LinkedDatabase implements Database {
  readonly dialect = SQLITE;
  readonly tableSql = createTableSql;
  private hasLearned = false;

  constructor(
    private readonly link: Link<SqliteService>,
    private readonly now: () => Timestamp,
  ) {
    super(link);
  }

  describe(table: string): TableInfo | undefined {
    return this.link.call('describe', table);
  }

  createTable(table: string, columns: Column[], databaseType: string): void {
    this.link.call('createTable', table, columns, databaseType);
  }

  async learn(databaseType: string): Promise<void> {
    this.hasLearned = true;
    this.working().call('learn', databaseType);
  }

  translate(sql: string, databaseType: string): string[] {
    return this.link.call('translate', sql, databaseType);
  }

  override writer(options: WriterOptions): TableWriter {
    const writer = super.writer(options);
    return { ...writer, release: () => this.link.call('release', writer.id) };
  }

  protected override packs(options: ReadOptions, query: Query): boolean {
    return givesJson(options, query.columns);
  }

  /** Translated SQL may ask the time, which is the session's to tell. */
  protected override working(): Link<SqliteService> {
    if (this.hasLearned) this.link.send('setClock', this.now());
    return this.link;
  }
}

export async function openThreadedSqlite(
  path: string,
  { now, ...options }: SqliteOptions,
  services: LinkServices,
): Promise<Database> {
  const { link } = await openLink<SqliteService>({ sqlite: { path, ...options } }, services);
  return new ThreadedSqlite(link, now);
}
