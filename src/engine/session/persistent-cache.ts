import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Cursor } from '../connectors/database';
import { BatchInsert } from '../connectors/sqlite/batch-insert';
import { openSqlite } from '../connectors/sqlite/driver';
import { SqliteQuery } from '../connectors/sqlite/query';
import { display } from '../expression/values/display';
import { digest } from '../model/digest';
import { PortsideError } from '../model/error';
import { expand } from '../model/parameters';
import type { Port } from '../model/port';
import type { NodeOf } from '../transformations/contract';
import { STATE_DIRECTORY } from '../workspace/places';
import type { SessionJob } from './job';

export function cachePath(
  { places, parameters }: Pick<SessionJob, 'places' | 'parameters'>,
  node: NodeOf<'lookup'>,
): string {
  const { cacheName } = node.properties;
  const name = cacheName ? `named ${expand(cacheName, parameters)}` : `unnamed ${node.identity}`;
  const key = digest(name.toUpperCase()).slice(0, 24);
  return join(places.root, STATE_DIRECTORY, 'caches', `${key}.db`);
}

const columnKey = ({ name, type, precision, scale }: Port): string =>
  `${name.toUpperCase()} ${type} ${precision} ${scale}`;

export interface CacheFile {
  path: string;
  node: NodeOf<'lookup'>;
  /** What the rows were read from, and how. */
  signature: string;
  ports: Port[];
}

/** The rows of a persistent cache, or undefined when it has to be built. The table is never checked. */
export function readCache({ path, node, signature, ports }: CacheFile): (() => Cursor) | undefined {
  const { cacheName } = node.properties;
  if (!existsSync(path)) return undefined;
  const about = openSqlite(path, { readonly: true });
  const stored = about.prepare('select signature, columns from about').get() as { signature: string; columns: string };
  about.close();
  const positions = ports.map((port) => (JSON.parse(stored.columns) as string[]).indexOf(columnKey(port)));
  if (stored.signature !== signature || positions.includes(-1)) {
    if (!cacheName) return undefined;
    throw new PortsideError(
      'cache-mismatch',
      `${node.name}: the named cache ${cacheName} was built from another query, connection or set of ports. Turn on Re-cache from lookup source, or give the cache another name.`,
    );
  }
  return () => {
    const database = openSqlite(path, { readonly: true });
    const sql = `select ${positions.map((position) => `c${position}`).join(', ')} from cache`;
    const cursor = new SqliteQuery(database, sql, '', new Set()).open({
      exact: false,
      textual: ports.every(({ type }) => type !== 'binary'),
      table: 'cache',
    });
    return { next: () => cursor.next() ?? void database.close() };
  };
}

/** Fills a new, empty file. */
export function writeCache(
  { path, signature, ports }: Omit<CacheFile, 'node'>,
  numbers: Iterable<number>,
  valuesOf: (row: number) => unknown[],
): void {
  const database = openSqlite(path);
  database.exec(`pragma journal_mode = memory; pragma synchronous = off; begin; drop table if exists about; drop table if exists cache;
    create table about (signature, columns); create table cache (${ports.map((_, index) => `c${index}`).join(', ')})`);
  database.prepare('insert into about values (?, ?)').run(signature, JSON.stringify(ports.map(columnKey)));
  const rows = new BatchInsert(database, 'insert into cache', ports.length);
  const stored = (value: unknown): unknown =>
    typeof value === 'number' || value instanceof Uint8Array ? value : display(value);
  for (const row of numbers) {
    for (const value of valuesOf(row)) rows.packer.value(stored(value));
    rows.add();
  }
  rows.flush();
  database.exec('commit');
  database.close();
}
