import { existsSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Sqlite } from '../connectors/sqlite/driver';
import { isStaged, replaceFile } from '../connectors/staged-file';
import type { SessionRun } from '../model/run-summary';
import { realPath } from '../workspace/places';

interface StoredStep {
  rowid: number;
  location: string;
  /** With `stamp`, null for a database. */
  staged: string | null;
  /** The target's, as the commit began. */
  stamp: string | null;
  done: number;
}

/** It changes when the file is written or replaced. */
export function stampOf(path: string): string {
  const file = statSync(path, { throwIfNoEntry: false });
  return file ? `${file.ino} ${file.size} ${file.mtimeMs}` : '';
}

/** In their order, which has the databases first. */
const stepsOf = (state: Sqlite, record: string): StoredStep[] =>
  state.prepare('SELECT rowid, * FROM commit_steps WHERE record = ? ORDER BY rowid').all(record) as StoredStep[];

/** A first step that is a file, still not renamed, shows that nothing was committed. */
const hasBegun = ([first]: StoredStep[]): boolean => first && !(first.staged && existsSync(first.staged));

/** The state may have come with the workspace, so it cannot have just any file removed. */
function discard(path: string): void {
  try {
    if (isStaged(path)) rmSync(path, { force: true });
  } catch {
    // A folder that cannot be written must not keep a run open.
  }
}

/** Whether the file is in its place now. A target that has changed since is left alone. */
function finishRename({ location, staged, stamp }: StoredStep): boolean {
  try {
    const isAsFound = stampOf(location) === stamp;
    if (!staged || !existsSync(staged)) return !isAsFound;
    const real = realPath(location);
    if (!isAsFound || !isStaged(staged) || dirname(realPath(staged)) !== dirname(real)) return false;
    replaceFile(staged, real);
    return true;
  } catch {
    return false;
  }
}

/** Renames the files of a session that died in its commit, unless one of its databases may not have committed. */
export function finishCommit(state: Sqlite, { record }: SessionRun): void {
  const steps = stepsOf(state, record);
  if (!hasBegun(steps) || steps.some(({ staged, done }) => !staged && !done)) return;
  for (const step of steps) {
    if (!step.done && finishRename(step))
      state.prepare('UPDATE commit_steps SET done = 1 WHERE rowid = ?').run(step.rowid);
  }
}

/**
 * Clears up after a session that is no longer running, and says how far its commit came, if it began one. The staged
 * files of that commit may be the only copy of rows whose database has committed. So each stays until its mapping has
 * loaded that target again.
 */
export function settleCommit(state: Sqlite, { record, mapping, loaded }: SessionRun): SessionRun['commit'] {
  const intended = stepsOf(state, record);
  const steps = hasBegun(intended) ? intended : [];
  const paths = (sql: string, ...values: string[]): string[] => state.prepare(sql).pluck().all(values) as string[];
  for (const path of paths('DELETE FROM staged_files WHERE record = ? RETURNING path', record)) {
    if (!steps.some(({ staged }) => staged === path)) discard(path);
  }
  state.prepare('DELETE FROM commit_steps WHERE record = ?').run(record);
  if (!steps.length) return undefined;
  return steps.map(({ location, staged, done }) => {
    if (staged && loaded)
      paths('DELETE FROM kept_files WHERE mapping = ? AND location = ? RETURNING path', mapping, location).map(discard);
    if (!staged || !existsSync(staged)) return { location, state: done ? 'done' : 'unsure' };
    state.prepare('INSERT INTO kept_files VALUES (?, ?, ?)').run(mapping, location, staged);
    return { location, state: 'unsure', staged };
  });
}

export function describeCommit(commit: NonNullable<SessionRun['commit']>): string {
  const steps = commit.map(({ location, state, staged }) => {
    if (state === 'done') return `${location} is done`;
    return `${location} is unsure${staged ? ` (its new content is kept in ${staged} until the session succeeds)` : ''}`;
  });
  return `It had begun to commit: ${steps.join('; ')}.`;
}
