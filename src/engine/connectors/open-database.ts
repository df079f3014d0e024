import { join, resolve } from 'node:path';
import { localNow, type Timestamp } from '../expression/values/timestamp';
import { type StartThread, startThread } from '../launch/threads';
import { schemeOf } from '../model/connection-url';
import { PortsideError } from '../model/error';
import { byName } from '../model/repository';
import { fileNamePart, type Places, permitted, requireTrust, STATE_DIRECTORY } from '../workspace/places';
import type { Database } from './database';
import { DRIVERS } from './server/drivers';
import { SqliteDatabase } from './sqlite/database';

/** A connection that may be opened. It holds no password, so it may be logged. */
export interface LocatedConnection {
  name: string;
  /** The SQLite file's path, or the server's URL. Connections with one location are one database. */
  location: string;
  isServer: boolean;
  standIn: boolean;
}

export interface OpenOptions {
  places: Places;
  /** A SQLite file that is missing is made. */
  mayCreate?: boolean;
  readOnly?: boolean;
  /** A SQLite file is worked on by a thread of its own, as a server always is. */
  isThreaded?: boolean;
  now?(): Timestamp;
  /** Asked while a server is waited for. Its statement is cancelled, and the error has the code `stopped`. */
  stopRequested?(): boolean;
  startThread?: StartThread;
}

export function checkScheme(url: string, what: string): void {
  if (/^sqlite:./.test(url) || Object.hasOwn(DRIVERS, schemeOf(url))) return;
  const schemes = ['sqlite', ...Object.keys(DRIVERS)].map((scheme) => `${scheme}:`).join(', ');
  throw new PortsideError('usage', `${what} must have a URL that starts with one of ${schemes}.`);
}

/** Finds where a connection leads. One that is not declared, or has no URL, is a stand-in. */
export function locateConnection(places: Places, asked: string): LocatedConnection {
  const { name = asked, url, passwordVariable, isGiven } = byName(places.connections, asked) ?? {};
  if (!url) {
    const location = join(places.root, STATE_DIRECTORY, 'standins', `${fileNamePart(name)}.db`);
    return { name, location, isServer: false, standIn: true };
  }
  checkScheme(url, `The connection ${name}`);
  if (url.startsWith('sqlite:')) {
    const location = permitted(places, resolve(places.root, url.slice('sqlite:'.length)));
    return { name, location, isServer: false, standIn: false };
  }
  // A workspace could otherwise send any variable to any host, or load any library as a driver.
  if (!isGiven && passwordVariable) requireTrust(places, `Sending the password in ${passwordVariable} to ${url}`);
  if (!isGiven && schemeOf(url) === 'odbc') requireTrust(places, `Loading the ODBC driver of the connection ${name}`);
  return { name, location: url, isServer: true, standIn: false };
}

function passwordOf(places: Places, name: string): string | undefined {
  const { password, passwordVariable } = byName(places.connections, name) ?? {};
  if (password !== undefined || !passwordVariable) return password;
  if (process.env[passwordVariable] !== undefined) return process.env[passwordVariable];
  throw new PortsideError(
    'database-login',
    `The connection ${name} takes its password from the environment variable ${passwordVariable}, which is not set.`,
  );
}

/** Every call on the database blocks its thread. The caller begins a transaction, and closes the database. */
export async function openDatabase(connection: LocatedConnection, options: OpenOptions): Promise<Database> {
  const { name, location, isServer } = connection;
  const { places, mayCreate = false, readOnly, now = localNow, stopRequested = () => false } = options;
  const services = { stopRequested, startThread: options.startThread ?? startThread };
  if (!isServer) {
    const sqlite = { mayCreate, readOnly, trusted: places.trusted, now };
    if (!options.isThreaded) return new SqliteDatabase(location, sqlite);
    return (await import('./sqlite/threaded')).openThreadedSqlite(location, sqlite, services);
  }
  const { openServerDatabase } = await import('./server/server-database');
  const isTrusted = places.trusted || Boolean(byName(places.connections, name)?.isGiven);
  return openServerDatabase({ name, url: location, password: passwordOf(places, name), isTrusted }, services);
}
