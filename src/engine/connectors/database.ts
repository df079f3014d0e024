import type { RowError } from '../expression/row-error';
import type { Column } from '../model/definition';
import type { Storage } from '../sql/declared-type';
import type { Batch } from './changes/batch';
import type { BatchReader } from './changes/batch-reader';
import type { ChangeQueue } from './changes/change-queue';
import type { DatabaseDialect } from './dialect';

export interface TableColumn {
  name: string;
  /** As declared. */
  type: string;
  storage: Storage;
  /** The places that it keeps after the point, of a number or of a second, where the database would round the rest. */
  scale?: number;
}

export interface TableInfo {
  name: string;
  /** As SQL names it: quoted, and with any schema. */
  sql: string;
  /** `type` has its sizes, as in `numeric(9,2)`. `notNull` and `primaryKey` are as declared. */
  columns: (TableColumn & { refusesNull: boolean; notNull: boolean; primaryKey: boolean })[];
  /** Its rows affect no other row and no other table, so they may be written late and many at a time. */
  isIndependent: boolean;
}

/** A JSON array for each row, or for each column. */
export interface JsonPage {
  json: string;
  rows: number;
  width: number;
  isByColumn: boolean;
  /** A column that the JSON leaves out, since it counts up from a number. */
  serial?: { column: number; first: number };
}

/** Rows as they are, packed, or as JSON. */
export type Page = unknown[][] | Batch | JsonPage;

export interface Cursor<Rows = unknown[][]> {
  /** Undefined after the last batch. */
  next(): Rows | undefined;
}

export interface ReadOptions {
  /** No integer may be rounded, so they may come as bigints. */
  exact: boolean;
  /** Takes the rows now, so that writing can go on. */
  snapshot?: boolean;
  /** Blobs and integers past 2^53 may come as text, which allows a quicker way. */
  textual?: boolean;
  /** The query gives every row of this table, and columns of it under their own names. */
  table?: string;
  /** It fills a cache, so nothing else is likely to be asked of the connection until the last row has been read. */
  alone?: boolean;
}

export interface Query {
  columns: TableColumn[];
  open(options: ReadOptions): Cursor;
  /** Opens the same rows packed. Undefined where the database cannot give them so. */
  packed(options: ReadOptions): (() => Cursor<BatchReader>) | undefined;
  /** For a query that is asked again and again, and gives few rows. */
  ask(values: unknown[]): Cursor;
  /** Whether the same values give the same rows until this connection writes or ends its transaction. */
  isRepeatable?(): boolean;
}

/** The way to one table. Its rows are given to the queue's packer, as the values of `columns`. */
export interface TableWriter {
  /** For `kindNumber`. */
  id: number;
  /** The connection's own. */
  queue: ChangeQueue;
  /** Ends the use of the table for this transaction, once the queue is flushed. */
  release(): void;
}

export interface WriterOptions {
  table: TableInfo;
  columns: TableColumn[];
  /** Positions in `columns`, each with whether it holds dates. */
  keys: { index: number; isDate: boolean }[];
  shown: string[];
  /** Replaces the UPDATE. `?N` is the column at `parameters[N - 1]`. `place` begins an error about it. */
  override?: { sql: string; parameters: number[]; place: string };
}

export interface StatementResult {
  rows: unknown[][];
  columns: string[];
  changes: number;
}

/** One connection, with one transaction. A fault that is no row's own is thrown as a PortsideError. */
export interface Database {
  readonly dialect: DatabaseDialect;
  begin(writes: boolean): void;
  commit(): void;
  rollback(): void;
  savepoint(): void;
  rollbackToSavepoint(): void;
  close(): void;

  /** The names of the user's tables and views, in order. One that needs its schema is `SCHEMA.TABLE`. */
  tables(): string[];
  /** Names match without regard to case. SQLite has no schemas. */
  describe(table: string, schema?: string): TableInfo | undefined;
  createTable(table: string, columns: Column[], databaseType: string, schema?: string): void;
  /** The statement that `createTable` runs. */
  tableSql(table: string, columns: Column[], databaseType: string): string;
  /** Prepares to run SQL that was written for another database. */
  learn(databaseType: string): Promise<void>;
  /** The statements that mean the same here. */
  translate(sql: string, databaseType: string): string[];
  /** `?N` takes `values[N - 1]`. */
  run(sql: string, values?: unknown[]): StatementResult | RowError;
  query(sql: string): Query;
  writer(options: WriterOptions): TableWriter;
}
