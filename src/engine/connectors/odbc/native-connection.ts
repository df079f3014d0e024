import { createRequire } from 'node:module';
import type { Statement } from '../server/driver';

export interface NativeResult {
  rows: unknown[][];
  columns: { name: string; dataType: number; columnSize: number }[];
  count: number;
}

type Result = unknown[][] & Omit<NativeResult, 'rows'>;

/** What is used of the odbc package. It is optional, so its own types may not be there. */
interface Cursor {
  noData: boolean;
  fetch(): Promise<Result>;
  close(): Promise<void>;
}

type Step = 'beginTransaction' | 'commit' | 'rollback' | 'cancel' | 'close';
type Catalogue = 'tables' | 'columns' | 'primaryKeys';

interface Connection
  extends Record<Step, () => Promise<void>>,
    Record<Catalogue, (...names: (string | null)[]) => Promise<Result>> {
  query(sql: string, values: unknown[], options: { initialBufferSize: number }): Promise<Result>;
  query(sql: string, options: { cursor: true; fetchSize: number; initialBufferSize: number }): Promise<Cursor>;
}

/**
 * The bytes that the package sets aside for each long value. At a binary value of just that size it drops the rows that
 * follow, and says nothing. So the size is not a round one, and such a value is an error.
 */
export const ROOM = 1_000_006;

function plain(result: Result): NativeResult {
  if (result.at(-1)?.some((value) => value instanceof ArrayBuffer && value.byteLength === ROOM))
    throw new Error(`ODBC cannot read a binary value of exactly ${ROOM} bytes. Cast it to text in an override`);
  return { rows: [...result], columns: result.columns ?? [], count: result.count };
}

/** One connection of the odbc package, with results that can be sent to another process. */
export class NativeConnection {
  private connection!: Connection;
  private cursor?: Cursor;

  async connect(connectionString: string, loginTimeout: number): Promise<void> {
    const odbc = createRequire(import.meta.url)('odbc');
    await this.connection?.close();
    this.connection = await odbc.connect({ connectionString, loginTimeout, fetchArray: true });
  }

  async step(step: Step): Promise<void> {
    await this.connection[step]();
  }

  async runAll(statements: Statement[]): Promise<NativeResult[]> {
    const results: NativeResult[] = [];
    for (const { sql, values } of statements)
      results.push(plain(await this.connection.query(sql, values, { initialBufferSize: ROOM })));
    return results;
  }

  async open(sql: string, fetchSize: number, initialBufferSize = ROOM): Promise<void> {
    this.cursor = await this.connection.query(sql, { cursor: true, fetchSize, initialBufferSize });
  }

  async fetch(most: number): Promise<NativeResult> {
    const cursor = this.cursor as Cursor;
    const batch: NativeResult = { rows: [], columns: [], count: 0 };
    while (batch.rows.length < most && !cursor.noData) {
      const { rows, columns } = plain(await cursor.fetch());
      batch.rows.push(...rows);
      if (columns.length) batch.columns = columns;
    }
    return batch;
  }

  async closeCursor(): Promise<void> {
    const { cursor } = this;
    this.cursor = undefined;
    await cursor?.close();
  }

  async catalogue(what: Catalogue, schema: string | null, table: string | null): Promise<unknown[][]> {
    return [...(await this.connection[what](null, schema, table, ...(what === 'primaryKeys' ? [] : [null])))];
  }
}
