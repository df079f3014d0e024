import { display } from '../../expression/values/display';
import { PortsideError } from '../../model/error';
import { outline, tokenize } from '../../sql/tokens';
import type { StatementResult, TableColumn } from '../database';
import type { Change } from '../server/change';
import { chunks } from '../server/chunks';
import { type Driver, ServerError, type ServerTable, type ServerWriter, type Statement } from '../server/driver';
import { replacePlaceholders } from '../server/placeholders';
import { insertTarget, typedRow } from '../server/row-statements';
import { SoleResult } from '../server/sole-result';
import type { OdbcCatalogue } from './catalogue';
import type { NativeResult } from './native-connection';
import type { Product } from './products';
import type { Native } from './start-native';
import { columnOf, exactQuery, readRows } from './types';

const FETCH_ROWS = 1000;
/** SQL Server takes 1,000 rows in a VALUES, and twice as many parameters. */
const MOST_PARAMETERS = 1000;
const STATEMENTS_A_TRIP = 200;
const REMEMBERED_QUERIES = 200;

const onlyReads = (sql: string): boolean =>
  /^[( ]*(SEL|SELECT|WITH|VALUES|TABLE) (?!.*(?<!FOR) (INSERT|UPDATE|DELETE|MERGE) (?!\())/.test(
    outline(tokenize(sql)),
  );

function parameter(value: unknown): unknown {
  if (value instanceof Uint8Array) return Buffer.from(value);
  const text = display(value);
  // The driver would end the text there, and say nothing.
  if (text?.includes('\0')) throw new ServerError('22021', 'ODBC cannot send text that holds a NUL character');
  return text;
}

function bound({ sql, values: given }: Statement): Statement {
  const values: unknown[] = [];
  const take = (index: number): string => {
    values.push(parameter(given[index]));
    return '?';
  };
  return { sql: given.length ? replacePlaceholders(sql, take) : sql, values };
}

export class OdbcDriver implements Driver {
  private readonly result = new SoleResult();
  /** For queries that were seen to give long decimals. */
  private readonly exact = new Map<string, { sql: string; columns: NativeResult['columns'] }>();
  /** Queries that were seen to give no binary values. */
  private readonly textual = new Set<string>();

  constructor(
    private readonly native: Native,
    readonly dialect: Product,
    private readonly catalogue: OdbcCatalogue,
  ) {}

  async begin(writes: boolean): Promise<void> {
    await this.native.call('step', 'beginTransaction');
    if (!writes && this.dialect.readOnly) await this.run(this.dialect.readOnly);
  }

  async end(how: 'COMMIT' | 'ROLLBACK'): Promise<void> {
    await this.result.free();
    await this.native.call('step', how === 'COMMIT' ? 'commit' : 'rollback');
  }

  readonly run = async (sql: string, values: unknown[] = []): Promise<StatementResult> => {
    const exact = this.exact.get(sql);
    await this.result.free();
    const [{ rows, columns, count }] = await this.native.call('runAll', [bound({ sql: exact?.sql ?? sql, values })]);
    if (!exact && this.learn(sql, columns)) return this.run(sql, values);
    const changes = columns.length ? 0 : Math.max(count, 0);
    return { rows: readRows(rows), columns: (exact?.columns ?? columns).map(({ name }) => name), changes };
  };

  /** A query makes its trip alone, since it may have to be asked again. */
  async runAll(statements: Statement[]): Promise<StatementResult[]> {
    const results: StatementResult[] = [];
    await this.result.free();
    for (const part of chunks(statements, STATEMENTS_A_TRIP, ({ sql }) =>
      sql.startsWith('SELECT') ? STATEMENTS_A_TRIP : 1,
    )) {
      if (part.length === 1) results.push(await this.run(part[0].sql, part[0].values));
      else
        for (const { count } of await this.native.call('runAll', part.map(bound)))
          results.push({ rows: [], columns: [], changes: Math.max(count, 0) });
    }
    return results;
  }

  /** The odbc package cannot describe a query, so it is started and given up. */
  async columnsOf(sql: string): Promise<TableColumn[]> {
    if (!onlyReads(sql)) throw new PortsideError('sql', 'the SQL is not a SELECT.');
    await this.result.free();
    await this.native.call('open', sql, 1);
    const { columns } = await this.native.call('fetch', 1).finally(() => this.native.call('closeCursor'));
    this.learn(sql, columns);
    const described = columns.map(({ name, dataType }) => columnOf(name, dataType));
    if (described.every(({ storage }) => storage !== 'binary')) this.textual.add(sql);
    return described;
  }

  stream(sql: string): AsyncGenerator<unknown[][]> {
    return this.result.stream(this.batches(sql));
  }

  async tables(): Promise<string[]> {
    await this.result.free();
    return this.catalogue.tables();
  }

  async describe(table: string, schema: string): Promise<ServerTable | undefined> {
    await this.result.free();
    return this.catalogue.describe(table, schema, this.run);
  }

  async insertRows(writer: ServerWriter, changes: Change[]): Promise<number> {
    const { columns } = writer;
    const statements = Array.from(
      chunks(changes, MOST_PARAMETERS, () => columns.length),
      (part) => ({
        sql: `INSERT INTO ${insertTarget(this.dialect, writer)} VALUES ${part.map(() => `(${columns.map(() => '?')})`)}`,
        values: part.flatMap(({ row }) => typedRow(columns, row)),
      }),
    );
    return (await this.runAll(statements)).reduce((sum, { changes }) => sum + changes, 0);
  }

  cancel(): Promise<void> {
    return this.native.call('step', 'cancel');
  }

  close(): Promise<void> {
    return this.native.call('step', 'close').finally(this.native.end);
  }

  /** Tells whether the query has to be asked again, so that no digit is lost. */
  private learn(sql: string, columns: NativeResult['columns']): boolean {
    const exact = exactQuery(sql, columns, this.dialect.decimalText);
    if (!exact) return false;
    if (!onlyReads(sql))
      throw new PortsideError('unsupported', 'ODBC would round the long decimals that it gives. Cast them to text.');
    if (this.exact.size >= REMEMBERED_QUERIES) this.exact.clear();
    this.exact.set(sql, { sql: exact, columns });
    return true;
  }

  private async *batches(sql: string): AsyncGenerator<unknown[][]> {
    const { native, dialect } = this;
    const room = this.textual.has(sql) ? dialect.textRoom : undefined;
    await native.call('open', this.exact.get(sql)?.sql ?? sql, dialect.fetchRows ?? 1, room);
    let next = native.call('fetch', FETCH_ROWS);
    try {
      let batch = await next;
      if (!this.exact.has(sql) && this.learn(sql, batch.columns)) {
        await native.call('closeCursor');
        return yield* this.batches(sql);
      }
      for (; batch.rows.length; batch = await next) {
        // The driver's process fetches while these rows are used.
        next = native.call('fetch', FETCH_ROWS);
        next.catch(() => {});
        yield readRows(batch.rows);
      }
    } finally {
      await next.catch(() => {});
      await native.call('closeCursor').catch(() => {});
    }
  }
}
