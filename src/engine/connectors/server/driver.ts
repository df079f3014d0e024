import type { Batch } from '../changes/batch';
import type { StatementResult, TableColumn, TableInfo, WriterOptions } from '../database';
import type { Change } from './change';
import type { ServerDialect } from './dialects';

export interface Login {
  /** The connection's name. */
  name: string;
  /** Without its password. */
  url: string;
  password?: string;
  /** The user has named the server, or trusts the workspace that does. */
  isTrusted: boolean;
}

/** What a driver throws. `state` is the SQLSTATE, by which every server's errors are sorted. */
export class ServerError extends Error {
  constructor(
    readonly state: string,
    message: string,
    /** The column at fault, where the server names one. */
    readonly column?: string,
  ) {
    super(message);
  }
}

/** The state of a connection that could not be made, or is gone. */
export const LOST = '08006';

export interface ServerTable extends TableInfo {
  /** No trigger, rule or reference to itself lets one of its rows affect another. */
  isPlain: boolean;
  /** The columns of each unique index. An index on an expression has them all. */
  uniqueKeys: { columns: string[]; isOnValues: boolean }[];
  /** Why what is written to it could not be rolled back. */
  cannotRollBack?: string;
}

export interface ServerWriter extends WriterOptions {
  table: ServerTable;
}

/** A value for each of a writer's columns, as text. */
export type TextRow = (string | null)[];

export interface Statement {
  /** `?N` takes `values[N - 1]`. */
  sql: string;
  values: unknown[];
}

/** Changes many rows by their keys with one statement. No two of the rows have the same key. */
export interface SetChanges {
  /** Whether the database, too, is sure to take each of the keys to be different. */
  areDistinct(writer: ServerWriter, rows: Change[]): Promise<boolean>;
  /** For each row, the `shown` columns of the table's rows that have its key. */
  find(writer: ServerWriter, rows: Change[]): Promise<unknown[][][]>;
  /** For each row, how many of the table's rows it changed. */
  change(writer: ServerWriter, operation: 'update' | 'delete', rows: Change[]): Promise<Int32Array>;
}

/**
 * One connection to a server, asked for one thing at a time. Whole numbers are read as numbers or bigints, floating
 * point as numbers, binary as bytes, and all else, decimals and dates above all, as text.
 */
export interface Driver {
  dialect: ServerDialect;
  begin(writes: boolean): Promise<unknown>;
  end(how: 'COMMIT' | 'ROLLBACK'): Promise<unknown>;
  run(sql: string, values?: unknown[]): Promise<StatementResult>;
  /** Runs statements in order with one trip to the server, and stops at the first that fails. */
  runAll?(statements: Statement[]): Promise<StatementResult[]>;
  /** The columns of a query, which is not run. */
  columnsOf(sql: string): Promise<TableColumn[]>;
  /** Batches of the rows as they are at the first `next`. Other statements may run between batches. */
  stream(sql: string, outlivesCommit: boolean): AsyncIterator<unknown[][]>;
  /** A quicker way, in which any other statement has to wait until the rest has been put aside. */
  streamAlone?(sql: string): AsyncIterator<Batch>;
  tables(): Promise<string[]>;
  /** Names match without regard to case. With no schema, the table is sought where the server would seek it. */
  describe(table: string, schema: string): Promise<ServerTable | undefined>;
  /** Inserts rows of one batch, and gives how many went in. */
  insertRows(writer: ServerWriter, rows: Change[]): Promise<number>;
  sets?: SetChanges;
  /** The one call that comes while another is in progress. */
  cancel(): Promise<unknown>;
  close(): Promise<unknown>;
}
