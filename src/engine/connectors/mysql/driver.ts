import { promisify } from 'node:util';
import mysql, { type Connection, type FieldPacket, type ResultSetHeader } from 'mysql2';
import { PortsideError } from '../../model/error';
import type { StatementResult, TableColumn } from '../database';
import { addressOf, CONNECT_MS } from '../server/address';
import type { Change } from '../server/change';
import { chunks } from '../server/chunks';
import type { Driver, Login, ServerTable, ServerWriter, SetChanges, Statement } from '../server/driver';
import { pasted } from '../server/placeholders';
import { insertTarget } from '../server/row-statements';
import { SoleResult } from '../server/sole-result';
import { batches } from './batches';
import { describeTable, listTables } from './catalogue';
import { literal, MYSQL, PACKET_CHARACTERS } from './dialect';
import { fail } from './errors';
import { byRow } from './packets';
import { setChanges } from './set-changes';
import { columnOf, readRows } from './types';

/**
 * Strict mode refuses what would be cut to fit. Under READ COMMITTED, a table that was just made can be read.
 * A stream may wait long for a slow pipeline.
 */
const SETTINGS = `SELECT VERSION() LIKE '%MariaDB%'; SET time_zone = '+00:00', net_write_timeout = 86400,
  sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION');
  SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED`;

const resultOf = (rows: unknown, fields?: FieldPacket[]): StatementResult =>
  fields
    ? { rows: readRows(fields, rows as unknown[][]), columns: fields.map(({ name }) => name), changes: 0 }
    : { rows: [], columns: [], changes: (rows as ResultSetHeader).affectedRows };

class MysqlDriver implements Driver {
  readonly dialect = MYSQL;
  sets?: SetChanges;
  private readonly result = new SoleResult();

  constructor(
    private readonly connection: Connection,
    readonly cancel: () => Promise<unknown>,
  ) {}

  /** With autocommit off, nothing is kept by itself even after the server has ended a transaction. */
  begin(writes: boolean): Promise<unknown> {
    return this.send(`SET autocommit = 0; START TRANSACTION ${writes ? '' : 'READ ONLY'}`);
  }

  end(how: string): Promise<unknown> {
    return this.send(how);
  }

  readonly run = async (sql: string, values: unknown[] = []): Promise<StatementResult> =>
    (await this.send(pasted(sql, values, literal)))[0];

  async runAll(statements: Statement[]): Promise<StatementResult[]> {
    const texts = statements.map(({ sql, values }) => pasted(sql, values, literal));
    const results: StatementResult[][] = [];
    for (const part of chunks(texts, PACKET_CHARACTERS, ({ length }) => length)) {
      results.push(await this.send(part.join('\n;')));
      if (results.at(-1)?.length !== part.length)
        throw new PortsideError('sql', 'The update override must be a single statement.');
    }
    return results.flat();
  }

  async columnsOf(sql: string): Promise<TableColumn[]> {
    await this.result.free();
    const prepared = await promisify(this.connection.prepare).call(this.connection, sql).catch(fail);
    this.connection.unprepare(sql);
    const { columns } = prepared as unknown as { columns: FieldPacket[] };
    if (!columns.length) throw new PortsideError('sql', 'the SQL is not a SELECT.');
    return columns.map(columnOf);
  }

  stream(sql: string): AsyncGenerator<unknown[][]> {
    return this.result.stream(batches(this.connection, sql, this.cancel));
  }

  tables(): Promise<string[]> {
    return listTables(this.run);
  }

  describe(table: string, schema: string): Promise<ServerTable | undefined> {
    return describeTable(this.run, table, schema);
  }

  async insertRows(writer: ServerWriter, changes: Change[]): Promise<number> {
    let count = 0;
    for (const { lists } of byRow(writer.columns, changes))
      count += (await this.run(`INSERT INTO ${insertTarget(MYSQL, writer)} VALUES ${lists[0]}`)).changes;
    return count;
  }

  close(): Promise<unknown> {
    return new Promise((resolve) => this.connection.end(resolve));
  }

  /** Gives a result for each statement in the text. */
  private async send(sql: string): Promise<StatementResult[]> {
    await this.result.free();
    const [rows, fields] = await this.connection.promise().query(sql).catch(fail);
    const isSeveral = Array.isArray(fields) && (fields[0] === undefined || Array.isArray(fields[0]));
    if (!isSeveral) return [resultOf(rows, fields)];
    return (rows as unknown[]).map((each, index) => resultOf(each, fields[index] as unknown as FieldPacket[]));
  }
}

export async function connect(login: Login): Promise<Driver> {
  const { tls, options, ...address } = await addressOf(login, ['socket']);
  async function open(): Promise<Connection> {
    const connection = mysql.createConnection({
      ...address,
      socketPath: options.get('socket') ?? undefined,
      password: login.password,
      ssl: tls && {
        ca: tls.ca as string[],
        rejectUnauthorized: tls.rejectUnauthorized,
        verifyIdentity: tls.rejectUnauthorized,
      },
      charset: 'utf8mb4',
      connectTimeout: CONNECT_MS,
      multipleStatements: true,
      rowsAsArray: true,
      dateStrings: true,
      jsonStrings: true,
      supportBigNumbers: true,
      trace: false,
    });
    // The statement that is in progress, or the next, fails too.
    connection.on('error', () => {});
    await connection.promise().connect().catch(fail);
    return connection;
  }
  const connection = await open();
  const driver = new MysqlDriver(connection, async () => {
    const other = (await open()).promise();
    await other.query(`KILL QUERY ${connection.threadId}`).finally(() => other.end());
  });
  const [[isMariadb]] = (await driver.run(SETTINGS)).rows;
  driver.sets = setChanges(driver.run, Boolean(isMariadb));
  return driver;
}
