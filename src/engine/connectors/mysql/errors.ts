import type { QueryError } from 'mysql2';
import { LOST, ServerError } from '../server/driver';

/** By error number, where the server's own SQLSTATE says too little. */
const STATES: Record<number, string> = {
  1114: '53000',
  1205: '40000',
  1265: '22000',
  1267: '22000',
  1364: '23000',
  1366: '22000',
  1927: LOST,
  3819: '23000',
};

export function serverErrorOf({ errno = 0, sqlState, message, code }: QueryError): ServerError {
  const column = /(?:column|field) (?:'([^']+)'|\S*`([^`]+)` at)/i.exec(message);
  return new ServerError(STATES[errno] ?? (sqlState || LOST), message || code, column?.[1] ?? column?.[2]);
}

export function fail(error: QueryError): never {
  throw serverErrorOf(error);
}
