import type { Database, TableColumn } from '../connectors/database';
import { locateConnection } from '../connectors/open-database';
import { RowError } from '../expression/row-error';
import { parseHex } from '../expression/values/display';
import { formatIso, parseIso } from '../expression/values/timestamp';
import { formatCount } from '../model/counted';
import type { Cells, StandInTable } from '../model/data';
import { digest } from '../model/digest';
import { PortsideError } from '../model/error';
import { MOST_ROWS } from '../standin/make-stand-ins';
import { take } from '../wizards/file/read-text';
import type { Places } from '../workspace/places';
import { requireTable, tableRows } from './database-rows';
import type { RowStream } from './row-cache';
import { useDatabase } from './use-database';

export interface EditableRows {
  columns: RowStream['columns'];
  rows: Cells[];
  /** Tells whether the table has changed since. */
  version: string;
}

export function requireFewRows(rows: unknown[], what: string): void {
  if (rows.length <= MOST_ROWS) return;
  throw new PortsideError(
    'too-large',
    `${what} has more than the ${formatCount(MOST_ROWS)} rows that can be edited here. Load it with the load wizard.`,
  );
}

function requireStandIn(places: Places, connection: string): void {
  if (locateConnection(places, connection).standIn) return;
  throw new PortsideError('usage', `${connection} has a URL, and only a stand-in's rows can be edited here.`);
}

function readAll(database: Database, table: string): EditableRows {
  const stream = tableRows(database, table);
  const rows = take(stream.rows, MOST_ROWS + 1);
  requireFewRows(rows, table);
  const version = digest(JSON.stringify([stream.columns, rows]));
  return { columns: stream.columns, rows, version };
}

function stored(text: string | null, { storage }: TableColumn): unknown {
  if (text === null) return null;
  if (storage === 'binary') return parseHex(text);
  const date = storage === 'date' ? parseIso(text) : undefined;
  return !date ? text : date instanceof RowError ? date : formatIso(date);
}

export function standInRows(places: Places, { connection, table }: StandInTable): Promise<EditableRows> {
  requireStandIn(places, connection);
  return useDatabase(places, connection, 'read', (database) => readAll(database, table));
}

/** Puts the rows in place of the table's, all of them or none. `version` is that of the rows that were edited. */
export function replaceRows(
  places: Places,
  { connection, table }: StandInTable,
  rows: Cells[],
  version: string,
): Promise<string> {
  requireStandIn(places, connection);
  requireFewRows(rows, table);
  return useDatabase(places, connection, 'write', (database) => {
    if (readAll(database, table).version !== version)
      throw new PortsideError('conflict', `${table} has changed since these rows were read. Nothing was saved.`);
    const { sql, columns } = requireTable(database, table);
    const refuse = (place: string, { message }: RowError): never => {
      throw new PortsideError(
        'constraint',
        `${place}: ${message.replace(/^CHECK constraint failed: |\.$/g, '')}. Nothing was saved.`,
      );
    };
    const emptied = database.run(`DELETE FROM ${sql}`);
    if (emptied instanceof RowError) refuse(table, emptied);
    const insert = `INSERT INTO ${sql} VALUES (${columns.map((_, index) => `?${index + 1}`)})`;
    for (const [index, cells] of rows.entries()) {
      const values = columns.map((column, place) => stored(cells[place] ?? null, column));
      const result = values.find((value) => value instanceof RowError) ?? database.run(insert, values);
      if (result instanceof RowError) refuse(`Row ${index + 1}`, result);
    }
    return readAll(database, table).version;
  });
}
