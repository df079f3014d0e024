import pg from 'pg';
import { display } from '../../expression/values/display';
import { PortsideError } from '../../model/error';
import type { Batch } from '../changes/batch';
import type { StatementResult, TableColumn } from '../database';
import { addressOf, CONNECT_MS } from '../server/address';
import type { Change } from '../server/change';
import { type Driver, LOST, type Login, ServerError, type ServerTable, type ServerWriter } from '../server/driver';
import { packed } from '../server/packed';
import { replacePlaceholders } from '../server/placeholders';
import { insertTarget } from '../server/row-statements';
import { SoleResult } from '../server/sole-result';
import { describeTable, listTables, type PostgresColumn } from './catalogue';
import { BinaryCopy } from './copy-binary';
import { copyIn } from './copy-in';
import { copyOut } from './copy-out';
import { copyText } from './copy-text';
import { POSTGRES } from './dialect';
import { setChanges } from './set-changes';
import { columnOf, readerOf } from './types';
import { binaryArray } from './unnested';

const FETCH_ROWS = 2000;

/** Values are spelled one way, whatever the server's own settings are. */
const SETTINGS = `SET DateStyle = ISO; SET TimeZone = UTC; SET extra_float_digits = 3; SET bytea_output = hex;
  SET standard_conforming_strings = on; SET client_encoding = UTF8; SET cursor_tuple_fraction = 1; SELECT pg_backend_pid()`;

function fail(error: Error): never {
  if (error instanceof ServerError) throw error;
  if (!(error instanceof pg.DatabaseError))
    throw new ServerError(LOST, error.message || `${(error as NodeJS.ErrnoException).code}`);
  const { code = '', message, detail, column } = error;
  const key = /\("?([^,)"]+).*?\)=/.exec(detail ?? '');
  throw new ServerError(code, key ? `${message}: ${detail}` : message, column ?? key?.[1]);
}

const parameter = (value: unknown): unknown => (value instanceof Uint8Array ? Buffer.from(value) : display(value));

class PostgresDriver implements Driver {
  readonly dialect = POSTGRES;
  readonly sets = setChanges((sql, values) => this.run(sql, values), binaryArray);
  private readonly result = new SoleResult();
  private cursors = 0;

  constructor(
    private readonly client: pg.Client,
    readonly cancel: () => Promise<unknown>,
  ) {}

  begin(writes: boolean): Promise<unknown> {
    return this.run(writes ? 'BEGIN' : 'BEGIN READ ONLY');
  }

  end(how: string): Promise<unknown> {
    return this.run(how);
  }

  readonly run = async (sql: string, given: unknown[] = []): Promise<StatementResult> => {
    // The server refuses a value that no placeholder takes.
    const values: unknown[] = [];
    const text = given.length ? replacePlaceholders(sql, (index) => `$${values.push(parameter(given[index]))}`) : sql;
    const { rows, fields, rowCount, command } = await this.query(text, values);
    return { rows, columns: fields.map(({ name }) => name), changes: command === 'SELECT' ? 0 : (rowCount ?? 0) };
  };

  private async fieldsOf(sql: string): Promise<pg.FieldDef[]> {
    await this.query(`DECLARE portside_probe CURSOR FOR ${sql}`, [], true);
    const { fields } = await this.query('FETCH FORWARD 0 FROM portside_probe');
    await this.query('CLOSE portside_probe');
    return fields;
  }

  async columnsOf(sql: string): Promise<TableColumn[]> {
    return (await this.fieldsOf(sql)).map(({ name, dataTypeID, dataTypeModifier }) =>
      columnOf(name, dataTypeID, dataTypeModifier),
    );
  }

  /** A cursor never sees what its transaction writes after it was declared. */
  async *stream(sql: string, outlivesCommit: boolean): AsyncGenerator<unknown[][]> {
    const name = `portside_cursor_${++this.cursors}`;
    await this.query(`DECLARE ${name} NO SCROLL CURSOR ${outlivesCommit ? 'WITH HOLD' : ''} FOR ${sql}`, [], true);
    for (let isMore = true; isMore; ) {
      const { rows } = await this.query(`FETCH ${FETCH_ROWS} FROM ${name}`);
      isMore = rows.length === FETCH_ROWS;
      if (!isMore) await this.query(`CLOSE ${name}`);
      if (rows.length) yield rows;
    }
  }

  async *streamAlone(sql: string): AsyncGenerator<Batch> {
    // A COPY lasts as long as its reader takes, where each of a cursor's statements is short.
    const [[limit]] = (await this.query('SHOW statement_timeout')).rows;
    if (limit !== '0') return yield* packed(this.stream(sql, false));
    // This also shows that the text is one query, which COPY's brackets will hold.
    const types = (await this.fieldsOf(sql)).map(({ dataTypeID }) => dataTypeID);
    try {
      yield* this.result.stream(copyOut(this.client, sql, types, this.cancel));
    } catch (error) {
      fail(error as Error);
    }
  }

  tables(): Promise<string[]> {
    return listTables(this.run);
  }

  describe(table: string, schema: string): Promise<ServerTable | undefined> {
    return describeTable(this.run, table, schema);
  }

  async insertRows(writer: ServerWriter, changes: Change[]): Promise<number> {
    const generated = writer.columns.find((column) => (column as PostgresColumn).isGenerated);
    if (generated)
      throw new PortsideError('sql', `${writer.table.name}.${generated.name} is always generated. Take away its link.`);
    await this.result.free().catch(fail);
    const copy = (format: string, chunks: Iterable<Buffer>): Promise<number> =>
      copyIn(this.client, `COPY ${insertTarget(POSTGRES, writer)} FROM STDIN (FORMAT ${format})`, chunks).catch(fail);
    const binary = new BinaryCopy(writer.columns as PostgresColumn[], changes);
    const count = binary.isPossible ? await copy('binary', binary.chunks()) : 0;
    return binary.taken < changes.length ? count + (await copy('text', copyText(changes.slice(binary.taken)))) : count;
  }

  close(): Promise<void> {
    return this.client.end();
  }

  /** The extended protocol takes no more than one statement. */
  private async query(text: string, values: unknown[] = [], isSingle = false): Promise<pg.QueryArrayResult> {
    await this.result.free().catch(fail);
    const config = { text, values, rowMode: 'array' as const, queryMode: isSingle ? 'extended' : undefined };
    return [await this.client.query(config).catch(fail)].flat().at(-1) as pg.QueryArrayResult;
  }
}

export async function connect(login: Login): Promise<Driver> {
  const { tls, options, ...address } = await addressOf(login, ['host', 'options', 'application_name']);
  async function open(): Promise<pg.Client> {
    const client = new pg.Client({
      ...address,
      host: options.get('host') ?? address.host,
      options: options.get('options') ?? undefined,
      application_name: options.get('application_name') ?? 'Portside',
      password() {
        const password = login.password ?? (login.isTrusted ? process.env.PGPASSWORD : undefined);
        if (password) return password;
        throw new ServerError('28000', 'the server asks for a password, and none was given');
      },
      ssl: tls ?? false,
      keepAlive: true,
      connectionTimeoutMillis: CONNECT_MS,
      types: { getTypeParser: readerOf } as pg.CustomTypesConfig,
    });
    // The statement that is in progress, or the next, fails too.
    client.on('error', () => {});
    await client.connect().catch(fail);
    return client;
  }
  const client = await open();
  let backend: unknown;
  const driver = new PostgresDriver(client, async () => {
    const other = await open();
    await other.query('SELECT pg_cancel_backend($1)', [backend]).finally(() => other.end());
  });
  [[backend]] = (await driver.run(SETTINGS)).rows;
  return driver;
}
