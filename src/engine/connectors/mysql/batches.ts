import type { Connection, FieldPacket, QueryError } from 'mysql2';
import { pushed } from '../server/pushed';
import { serverErrorOf } from './errors';
import { readRows } from './types';

const FETCH_ROWS = 2000;

/** Streams a query's rows. */
export const batches = (
  connection: Connection,
  sql: string,
  cancel: () => Promise<unknown>,
): AsyncGenerator<unknown[][]> =>
  pushed(connection, cancel, ({ isWanted, add, end }) => {
    const rows: unknown[][] = [];
    let fields: FieldPacket[] = [];
    const pass = (): void => add(readRows(fields, rows.splice(0)));
    const finish = (error?: QueryError): void => {
      connection.off('error', finish);
      if (rows.length) pass();
      end(error && serverErrorOf(error));
    };
    // The driver tells the connection of its loss, and not the query.
    connection.on('error', finish);
    connection
      .query(sql)
      .on('fields', (given) => {
        fields = given as unknown as FieldPacket[];
      })
      .on('result', (row) => isWanted() && rows.push(row as unknown as unknown[]) >= FETCH_ROWS && pass())
      .on('error', finish)
      .on('end', () => finish());
  });
