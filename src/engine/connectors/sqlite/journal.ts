import { existsSync, statSync } from 'node:fs';
import { WriteBehind } from '../write-behind';
import { openSqlite, type Sqlite } from './driver';

/** A killed writer leaves a journal. A read-only connection cannot roll it back, and so cannot read at all. */
export function undoCutOffWrite(path: string): void {
  if (!existsSync(`${path}-journal`)) return;
  let database: Sqlite | undefined;
  try {
    database = openSqlite(path, { timeout: 0 });
    database.pragma('schema_version');
  } catch {
    // Its writer is alive, or the file is read-only. The connection that follows waits, or says so.
  } finally {
    database?.close();
  }
}

/** Gets the disk going on a database's journal, which a commit has to sync first. It is closed before SQLite removes that. */
export class JournalBehind {
  private readonly path: string;
  private readonly behind: WriteBehind;
  private size = 0;

  constructor(database: string) {
    this.path = `${database}-journal`;
    this.behind = new WriteBehind(this.path);
  }

  follow(): void {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? this.size;
    this.behind.wrote(size - this.size);
    this.size = size;
  }

  close(): Promise<void> {
    this.size = 0;
    return this.behind.close();
  }
}
