import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSqlite } from '../connectors/sqlite/driver';
import { digest } from '../model/digest';
import { PortsideError } from '../model/error';
import { fold } from '../workspace/object-file';
import { realPath, STATE_DIRECTORY } from '../workspace/places';

export interface Claim {
  key: string;
  /** Readers share a lock, and a writer has it alone. */
  writes: boolean;
}

export type Release = () => void;

const RETRY_MS = 25;
const GATE = 'gate';
const GATE_PATIENCE_MS = 30_000;

const lockDirectory = (root: string): string => join(root, STATE_DIRECTORY, 'locks');

/** A file has one lock, by whatever link and in whatever case it is named. */
const lockName = (key: string): string => digest(fold(isAbsolute(key) ? realPath(key) : key)).slice(0, 24);

/**
 * A lock is an open transaction on an empty SQLite file. Node has no file locks of its own, and the system frees
 * SQLite's when their process dies.
 */
function take(root: string, name: string, writes: boolean, timeout = 0): Release | undefined {
  const file = openSqlite(join(lockDirectory(root), name), { timeout });
  try {
    file.pragma('journal_mode = MEMORY');
    file.exec(writes ? 'BEGIN EXCLUSIVE' : 'BEGIN; SELECT 1 FROM sqlite_schema');
    return () => file.close();
  } catch (error) {
    file.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

/** For a moment's work. Locks are taken and removed only in here, so that nobody locks a file that has lost its name. */
export function alone<T>(root: string, work: () => T): T {
  mkdirSync(lockDirectory(root), { recursive: true });
  const release = take(root, GATE, true, GATE_PATIENCE_MS);
  if (!release) throw new PortsideError('busy', `A Portside that is paused holds ${root}. Resume it, or end it.`);
  try {
    return work();
  } finally {
    release();
  }
}

export const tryLock = (root: string, { key, writes }: Claim): Release | undefined =>
  alone(root, () => take(root, lockName(key), writes));

/** Waits for every claim, and holds none meanwhile, so that two who wait cannot block each other. */
export async function lockAll(
  root: string,
  claims: Claim[],
  signal: AbortSignal,
  onWait: (key: string) => void,
): Promise<Release> {
  const writersLast = claims.toSorted((a, b) => Number(a.writes) - Number(b.writes));
  const wanted = new Map(writersLast.map((claim) => [lockName(claim.key), claim]));
  const held: Release[] = [];
  const releaseAll = (): void => {
    for (const release of held.splice(0)) release();
  };
  function firstTaken(): Claim | undefined {
    for (const [name, claim] of wanted) {
      const release = take(root, name, claim.writes);
      if (!release) {
        releaseAll();
        return claim;
      }
      held.push(release);
    }
    return undefined;
  }
  for (let attempt = 0; ; attempt++) {
    signal.throwIfAborted();
    const taken = alone(root, firstTaken);
    if (!taken) return releaseAll;
    if (attempt === 0) onWait(taken.key);
    await sleep(RETRY_MS);
  }
}

/** Removes the files of the locks that nobody holds. */
export function sweepLocks(root: string): void {
  try {
    alone(root, () => {
      for (const name of readdirSync(lockDirectory(root))) {
        const release = name !== GATE && take(root, name, true);
        if (!release) continue;
        release();
        rmSync(join(lockDirectory(root), name));
      }
    });
  } catch {
    // What is left does no harm until the next sweep, and must not fail a run that has loaded its rows.
  }
}
