import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { openSqlite, type Sqlite } from '../connectors/sqlite/driver';
import { failureOf } from '../connectors/sqlite/errors';
import { digest } from '../model/digest';
import { STATE_DIRECTORY } from '../workspace/places';
import { writeFiles } from '../workspace/write-files';

/** The first line of a parameter file whose values are made up. */
export const MARK = '# Made up by portside standin, which adds to this file while this line is its first.';

/** SQLite's `application_id` in a stand-in that has been given made-up rows. */
const MADE_UP = 0x4d616465;

const notesIn = (root: string): string => join(root, STATE_DIRECTORY, 'made-up');

/** The size is in the name, so that a real file in the same place is seldom read to be told apart. */
const noteOn = (root: string, path: string): string =>
  join(notesIn(root), `${digest(relative(root, path))}-${statSync(path).size}`);

export const mayHaveMadeUpRows = (root: string): boolean => existsSync(notesIn(root));

/** A data file has no room for a mark, so it is known by its content. */
export function noteMadeUpFiles(root: string, paths: string[]): void {
  mkdirSync(notesIn(root), { recursive: true });
  writeFiles(new Map(paths.map((path) => [noteOn(root, path), digest(readFileSync(path))])));
}

export function isMadeUpFile(root: string, path: string): boolean {
  const note = existsSync(path) && noteOn(root, path);
  return Boolean(note && existsSync(note) && readFileSync(note, 'utf8') === digest(readFileSync(path)));
}

export function markMadeUpRows(database: Sqlite): void {
  database.pragma(`application_id = ${MADE_UP}`);
}

export function hasMadeUpRows(path: string): boolean {
  if (!existsSync(path)) return false;
  let database: Sqlite | undefined;
  try {
    database = openSqlite(path, { timeout: 1000 });
    return database.pragma('application_id', { simple: true }) === MADE_UP;
  } catch (error) {
    throw failureOf(path, error);
  } finally {
    database?.close();
  }
}
