import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openSqlite, type Sqlite } from '../connectors/sqlite/driver';
import { describeError, PortsideError } from '../model/error';
import { STATE_DIRECTORY } from '../workspace/places';
import { alone } from './locks';

/** Add to the end, and never edit: the database's `user_version` counts those that it has had. */
const MIGRATIONS = [
  `CREATE TABLE runs (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     status TEXT NOT NULL,
     start_time INTEGER NOT NULL,
     has_rows INTEGER NOT NULL DEFAULT 1,
     summary TEXT NOT NULL
   );
   CREATE INDEX running ON runs (id) WHERE status = 'running';
   CREATE TABLE sequences (identity TEXT PRIMARY KEY, next TEXT NOT NULL) WITHOUT ROWID;
   CREATE TABLE variables (owner TEXT, name TEXT, value TEXT, PRIMARY KEY (owner, name)) WITHOUT ROWID;
   CREATE TABLE staged_files (record TEXT NOT NULL, path TEXT NOT NULL);
   CREATE TABLE commit_steps (
     record TEXT NOT NULL,
     location TEXT NOT NULL,
     staged TEXT,
     done INTEGER NOT NULL DEFAULT 0
   );
   CREATE TABLE schedules (
     workflow TEXT PRIMARY KEY,
     definition TEXT NOT NULL,
     progress TEXT NOT NULL
   ) WITHOUT ROWID;`,
  `ALTER TABLE commit_steps ADD stamp TEXT;
   CREATE TABLE kept_files (mapping TEXT NOT NULL, location TEXT NOT NULL, path TEXT NOT NULL);`,
];

const PATIENCE_MS = 30_000;

export const statePath = (root: string): string => join(root, STATE_DIRECTORY, 'state.db');

function versionOf(state: Sqlite): number {
  const version = state.pragma('user_version', { simple: true }) as number;
  if (version <= MIGRATIONS.length) return version;
  throw new PortsideError('newer-state', `${state.name} was written by a newer Portside. Update Portside to use it.`);
}

function migrate(root: string, state: Sqlite): void {
  // SQLite does not wait its turn to change the journal mode.
  alone(root, () => state.pragma('journal_mode = WAL'));
  state
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(versionOf(state))) state.exec(migration);
      state.pragma(`user_version = ${MIGRATIONS.length}`);
    })
    .immediate();
}

/** A write survives a kill. Only one made through `durably` is sure to survive a power cut. */
export function openState(root: string): Sqlite {
  const path = statePath(root);
  let state: Sqlite | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    state = openSqlite(path, { timeout: PATIENCE_MS });
    state.pragma('synchronous = NORMAL');
    if (versionOf(state) < MIGRATIONS.length) migrate(root, state);
    return state;
  } catch (error) {
    state?.close();
    if (error instanceof PortsideError) throw error;
    const advice = 'Check that it can be written, or restore it from a backup: it holds the values of sequences.';
    throw new PortsideError('state', `${path} cannot be opened (${describeError(error).message}). ${advice}`);
  }
}

export function withState<T>(root: string, use: (state: Sqlite) => T): T {
  const state = openState(root);
  try {
    return use(state);
  } finally {
    state.close();
  }
}

export function durably(state: Sqlite, write: () => void): void {
  state.pragma('synchronous = FULL');
  try {
    state.transaction(write).immediate();
  } finally {
    state.pragma('synchronous = NORMAL');
  }
}
