import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { RowError } from '../../expression/row-error';
import type { Timestamp } from '../../expression/values/timestamp';
import type { Column } from '../../model/definition';
import { PortsideError } from '../../model/error';
import { createTableSql } from '../../sql/create-table';
import { storageOf } from '../../sql/declared-type';
import { quoteName } from '../../sql/quote';
import type { Translator } from '../../sql/translator';
import type { Batch, Outcomes } from '../changes/batch';
import { ChangeQueue } from '../changes/change-queue';
import type { Database, StatementResult, TableWriter, WriterOptions } from '../database';
import { SQLITE } from '../dialect';
import { SqliteBatches } from './batches';
import { positional } from './comparison';
import type { Prepared } from './driver';
import { openSqlite, routinesOn, type Sqlite } from './driver';
import { failureOf, refusalOf } from './errors';
import { undoCutOffWrite } from './journal';
import { SqliteQuery } from './query';
import type { SqliteTable } from './writer';

const LOCK_WAIT_MS = 5000;
const CACHE_KB = 64 * 1024;
const MOST_CACHE_KB = 192 * 1024;
const APPENDING_CACHE_KB = 4 * 1024;
const CACHED_STATEMENTS = 200;

export interface SqliteOptions {
  mayCreate: boolean;
  /** The file cannot be changed, or made. Tables that are created last only as long as the connection. */
  readOnly?: boolean;
  trusted: boolean;
  now(): Timestamp;
}

const OWN_TABLES = `
  SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' ORDER BY name COLLATE NOCASE`;

const TIES = `
  SELECT EXISTS (SELECT * FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = :name COLLATE NOCASE),
    EXISTS (SELECT * FROM pragma_foreign_key_list(:name)),
    EXISTS (
      SELECT * FROM sqlite_schema s, pragma_foreign_key_list(s.name) k WHERE s.type = 'table' AND k."table" = :name COLLATE NOCASE
    )`;

interface Remembered extends Prepared {
  columns?: string[];
}

export class SqliteDatabase implements Database {
  readonly dialect = SQLITE;
  private readonly database: Sqlite;
  private readonly isNew: boolean;
  private readonly translators = new Map<string, Translator>();
  private readonly statements = new Map<string, Remembered>();
  private readonly iterators = new Set<Iterator<unknown>>();
  private readonly batches: SqliteBatches;
  private readonly queue = new ChangeQueue((batch) => {
    const outcomes = this.write(batch);
    return () => outcomes;
  });
  private queries = 0;

  constructor(
    private readonly path: string,
    private readonly options: SqliteOptions,
  ) {
    this.isNew = !existsSync(path);
    if (this.isNew && !options.mayCreate)
      throw new PortsideError('missing-file', `The database ${path} does not exist. Check the connection's URL.`);
    const { readOnly = false } = options;
    if (this.isNew && !readOnly) mkdirSync(dirname(path), { recursive: true });
    if (readOnly && !this.isNew) undoCutOffWrite(path);
    this.database = this.guard(() =>
      this.isNew && readOnly ? openSqlite(':memory:') : openSqlite(path, { timeout: LOCK_WAIT_MS, readonly: readOnly }),
    );
    this.batches = new SqliteBatches(this.database);
  }

  begin(writes: boolean): void {
    this.waitForLocks(LOCK_WAIT_MS);
    this.exec(`BEGIN ${writes ? 'IMMEDIATE' : ''}; PRAGMA cache_size = -${CACHE_KB}`);
    // While another program reads the file, each statement would wait to move pages out of a full cache.
    if (writes) this.waitForLocks(0);
  }

  commit(): void {
    this.queue.flush();
    this.waitForLocks(LOCK_WAIT_MS);
    this.exec('COMMIT');
  }

  rollback(): void {
    for (const iterator of this.iterators) iterator.return?.();
    if (this.database.inTransaction) this.exec('ROLLBACK');
    this.queue.clear();
  }

  savepoint(): void {
    this.queue.flush();
    this.exec('SAVEPOINT portside');
  }

  rollbackToSavepoint(): void {
    this.queue.flush();
    this.exec('ROLLBACK TO portside');
  }

  close(): void {
    this.rollback();
    this.database.close();
    if (this.isNew && !this.options.readOnly && statSync(this.path, { throwIfNoEntry: false })?.size === 0)
      rmSync(this.path);
  }

  tables(): string[] {
    return this.guard(() => this.database.prepare(OWN_TABLES).pluck().all() as string[]);
  }

  describe(table: string): SqliteTable | undefined {
    const columns = this.columnsOf(table);
    if (!columns) return undefined;
    const own = this.database.prepare(
      "SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE",
    );
    const { name = table, sql = '' } = (own.get(table) ?? {}) as { name?: string; sql?: string };
    const hasRules = !sql || /\bON\s+CONFLICT\b|^CREATE\s+VIRTUAL\b/i.test(sql);
    const [hasTriggers, isChild, isParent] = this.database.prepare(TIES).raw().get({ name }) as number[];
    const isPlain = !hasRules && !hasTriggers;
    const isIndependent = isPlain && !isChild && !isParent;
    const keys = columns.filter(({ pk }) => pk);
    return {
      name,
      sql: quoteName(name),
      isIndependent,
      // SQLite counts broken references for a whole statement, so a parent row could make up for an orphan in it.
      takesManyInserts: isPlain && !(isChild && isParent),
      columns: columns.map((column) => ({
        name: column.name,
        type: column.type,
        storage: storageOf(column.type),
        notNull: column.notnull > 0,
        primaryKey: column.pk > 0,
        // Left alone, SQLite would make up a key in place of the NULL.
        refusesNull:
          (keys.length === 1 && column.pk > 0 && /^INTEGER$/i.test(column.type)) ||
          (isIndependent && column.notnull > 0),
      })),
    };
  }

  createTable(table: string, columns: Column[], databaseType: string): void {
    const sql = createTableSql(table, columns, databaseType);
    this.exec(this.options.readOnly ? sql.replace('CREATE', 'CREATE TEMP') : sql);
  }

  readonly tableSql = createTableSql;

  async learn(databaseType: string): Promise<void> {
    if (this.translators.has(databaseType)) return;
    const { database, options } = this;
    const { openTranslator } = await import('../../sql/translator');
    const translator = await openTranslator({
      databaseType,
      trusted: options.trusted,
      now: options.now,
      columnsOf: (table) => this.columnsOf(table),
      ...routinesOn(database),
    });
    this.translators.set(databaseType, translator);
  }

  translate(sql: string, databaseType: string): string[] {
    return (this.translators.get(databaseType) as Translator).translate(sql);
  }

  run(numbered: string, values: unknown[] = []): StatementResult | RowError {
    this.queue.flush();
    try {
      const prepared = this.prepared(numbered);
      const { statement, order } = prepared;
      const bound = order.map((index) => values[index] ?? null);
      if (!statement.reader) return { rows: [], columns: [], changes: statement.run(bound).changes };
      const rows = statement.raw().safeIntegers().all(bound) as unknown[][];
      // A table may have gained or lost a column since.
      if (!rows.length || prepared.columns?.length !== rows[0].length)
        prepared.columns = statement.columns().map(({ name }) => name);
      return { rows, columns: prepared.columns, changes: 0 };
    } catch (error) {
      return refusalOf(this.database, error);
    }
  }

  query(sql: string): SqliteQuery {
    this.queue.flush();
    return new SqliteQuery(this.database, sql, `portside_snapshot_${++this.queries}`, this.iterators);
  }

  writer(options: WriterOptions): TableWriter {
    const id = this.guard(() => this.batches.add(options));
    this.queue.packer.allow(options.columns.length);
    return { id, queue: this.queue, release: () => this.release(id) };
  }

  write(batch: Batch): Outcomes {
    return this.guard(() => this.batches.write(batch));
  }

  /**
   * Keeps few pages while none is wanted again, so that they go to the file as they fill, and says whether it does.
   * A load that holds a large lookup is not streaming, and has twice that many bytes for pages.
   */
  fitCache(lookupBytes: number): boolean {
    const { onlyAppends } = this.batches;
    const wanted = Math.min(Math.max(Math.ceil(lookupBytes / 512), CACHE_KB), MOST_CACHE_KB);
    this.exec(`PRAGMA cache_size = -${onlyAppends ? APPENDING_CACHE_KB : wanted}`);
    return onlyAppends;
  }

  release(writer: number): void {
    this.guard(() => this.batches.writers[writer].release());
  }

  private prepared(numbered: string): Remembered {
    let prepared = this.statements.get(numbered);
    if (!prepared) {
      if (this.statements.size >= CACHED_STATEMENTS) this.statements.clear();
      const { sql, order } = positional(numbered);
      prepared = { statement: this.database.prepare(sql), order };
      this.statements.set(numbered, prepared);
    }
    return prepared;
  }

  private columnsOf(table: string): { name: string; type: string; notnull: number; pk: number }[] | undefined {
    const columns = this.guard(() =>
      this.database.prepare('SELECT * FROM pragma_table_xinfo(?) WHERE hidden <> 1').all(table),
    );
    return columns.length ? (columns as ReturnType<typeof this.columnsOf>) : undefined;
  }

  private waitForLocks(milliseconds: number): void {
    this.exec(`PRAGMA busy_timeout = ${milliseconds}`);
  }

  private exec(sql: string): void {
    this.guard(() => this.database.exec(sql));
  }

  private guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw failureOf(this.path, error);
    }
  }
}
