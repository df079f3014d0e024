import { setTimeout as sleep } from 'node:timers/promises';
import hive from 'hive-driver';
import { canonicalBigint } from '../../expression/values/decimal';
import { describeError, PortsideError } from '../../model/error';
import { backticks } from '../../sql/quote';
import type { TableColumn } from '../database';
import { addressOf } from '../server/address';
import { type Driver, LOST, type Login, ServerError, type ServerTable } from '../server/driver';
import { ClusterDriver, clusterColumn, clusterTable, type Page, plainTimestamp, REFUSED } from './cluster-driver';
import { SPARK } from './dialects';

type Client = InstanceType<typeof hive.HiveClient>;
type Session = Awaited<ReturnType<Client['openSession']>>;
type Operation = Awaited<ReturnType<Session['executeStatement']>>;

const { TCLIService, TCLIService_types: TYPES } = hive.thrift;
const { CANCELED_STATE, CLOSED_STATE, ERROR_STATE, TIMEDOUT_STATE } = TYPES.TOperationState;
const [PAGE_ROWS, POLL_MS, SILENT_POLLS, LOGIN_MS] = [5000, 20, 250, 60_000];

/** An overflow is an error and not a wrong number, a decimal keeps its places, and a timestamp its time of day. */
const SETTINGS = ['ansi.enabled=true', 'decimalOperations.allowPrecisionLoss=false', 'session.timeZone=UTC'];

/** The line that names the cause, without the Java classes before it and the plan after it. */
const causeIn = (message: string): string => (/\[[A-Z_.]+\] .*/.exec(message) ?? /.*/.exec(message) ?? [message])[0];

/** Thrift gives a column at a time, with a bit for each NULL. */
function valuesOf(column: object, { type }: TableColumn): unknown[] {
  const [key, { values, nulls }] = Object.entries(column).find(([, each]) => each) as [
    string,
    { values: unknown[]; nulls: Buffer },
  ];
  return values.map((value, index) => {
    if (nulls[index >> 3] & (1 << (index & 7))) return null;
    if (key === 'i64Val') return canonicalBigint((value as { toBuffer(): Buffer }).toBuffer().readBigInt64BE());
    if (type === 'timestamp') return plainTimestamp(value as string);
    return typeof value === 'boolean' ? Number(value) : value;
  });
}

const columnsIn = (operation: Operation): TableColumn[] =>
  (operation.getSchema()?.columns ?? []).map(({ columnName, typeDesc }) =>
    clusterColumn(
      columnName,
      typeDesc.types[0].primitiveEntry?.type === TYPES.TTypeId.TIMESTAMP_TYPE ? 'timestamp' : '',
    ),
  );

class SparkDriver extends ClusterDriver {
  readonly dialect = SPARK;

  /** `answered` waits for a call, which the library would leave waiting for good if the connection ended. */
  constructor(
    private readonly client: Client,
    private readonly session: Session,
    private readonly answered: <T>(call: Promise<T>) => Promise<T>,
  ) {
    super();
  }

  async columnsOf(sql: string): Promise<TableColumn[]> {
    const rows = (await this.run(`DESCRIBE QUERY ${sql}`)).rows as string[][];
    return rows.map(([name, type]) => clusterColumn(name, type));
  }

  async tables(): Promise<string[]> {
    return (await this.run('SHOW TABLES')).rows.map(([, name]) => name as string);
  }

  protected async find(table: string, schema: string): Promise<ServerTable | undefined> {
    const sql = [schema, table]
      .filter(Boolean)
      .map((name) => backticks(name.toLowerCase()))
      .join('.');
    const found = await this.run(`DESCRIBE TABLE ${sql}`).catch((error) => {
      if (!/^\[(TABLE_OR_VIEW|SCHEMA)_NOT_FOUND\]/.test(describeError(error).message)) throw error;
    });
    if (!found) return undefined;
    const rows = found.rows as string[][];
    // The partition columns follow once more, under a heading.
    const end = rows.findIndex(([, type]) => !type);
    const columns = rows
      .slice(0, end < 0 ? undefined : end)
      .map(([name, type]) => ({ ...clusterColumn(name, type), notNull: false }));
    return clusterTable(table.toLowerCase(), sql, columns);
  }

  async close(): Promise<void> {
    await this.answered(this.session.close()).finally(() => this.client.close());
  }

  protected async *pages(sql: string): AsyncGenerator<Page> {
    const { answered } = this;
    const operation = await answered(this.session.executeStatement(sql, { runAsync: true }));
    const end = (): Promise<unknown> => answered(operation.cancel());
    this.running.add(end);
    try {
      for (let silent = 0; ; ) {
        const { operationState, errorMessage } = await answered(operation.status(false));
        if (operation.finished()) break;
        // Spark says that a statement has failed a moment before it says why.
        const hasFailed = operationState === ERROR_STATE && (errorMessage || ++silent > SILENT_POLLS);
        if (hasFailed || [CANCELED_STATE, CLOSED_STATE, TIMEDOUT_STATE].includes(operationState))
          throw new ServerError(REFUSED, causeIn(errorMessage ?? '') || 'The statement ended, and Spark gave no cause');
        await sleep(POLL_MS);
      }
      operation.setMaxRows(PAGE_ROWS);
      do {
        await answered(operation.fetch());
        const columns = columnsIn(operation);
        const values = (operation.getData()[0]?.columns ?? []).map((column, index) => valuesOf(column, columns[index]));
        operation.flush();
        yield { columns, rows: (values[0] ?? []).map((_, row) => values.map((column) => column[row])) };
      } while (operation.hasMoreRows());
    } finally {
      this.running.delete(end);
      await answered(operation.close()).catch(() => {});
    }
  }
}

export async function connect(login: Login): Promise<Driver> {
  const { host, port = 10_000, user = 'portside', database, tls, options } = await addressOf(login, ['auth']);
  const auth = options.get('auth') ?? 'plain';
  if (auth !== 'plain' && auth !== 'nosasl')
    throw new PortsideError(
      'usage',
      `The URL of the connection ${login.name} has an auth that is neither plain nor nosasl.`,
    );
  const client = new hive.HiveClient(TCLIService, TYPES);
  const waiting = new Set<(error: ServerError) => void>();
  let lost: ServerError | undefined;
  const lose = (error: unknown = 'the server ended the connection'): void => {
    lost ??= new ServerError(LOST, describeError(error).message);
    for (const reject of waiting) reject(lost);
  };
  client.on('error', lose).on('close', lose);
  const answered = <T>(call: Promise<T>): Promise<T> =>
    new Promise<T>((resolve, reject) => {
      if (lost) reject(lost);
      waiting.add(reject);
      call
        .then(resolve, (error) => reject(new ServerError(REFUSED, causeIn(describeError(error).message))))
        .finally(() => waiting.delete(reject));
    });

  const how =
    auth === 'nosasl'
      ? new hive.auth.NoSaslAuthentication()
      : new hive.auth.PlainTcpAuthentication({ username: user, password: login.password || 'none' });
  const deadline = setTimeout(lose, LOGIN_MS, `it did not answer a login with auth=${auth}`);
  const open = async (): Promise<Session> => {
    await client.connect(
      { host, port, options: tls && { ssl: true, ...(tls as object) } },
      new hive.connections.TcpConnection(),
      how,
    );
    return client.openSession({
      client_protocol: TYPES.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10,
      username: user,
    });
  };
  const driver = new SparkDriver(client, await answered(open()).finally(() => clearTimeout(deadline)), answered);
  for (const setting of SETTINGS) await driver.run(`SET spark.sql.${setting}`);
  if (database) await driver.run(`USE ${database.split('/').map(backticks).join('.')}`);
  return driver;
}
