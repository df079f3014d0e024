import { join } from 'node:path';
import type { Sqlite } from '../connectors/sqlite/driver';
import type { RunSummary, SessionRun } from '../model/run-summary';
import { STATE_DIRECTORY } from '../workspace/places';
import { type Release, tryLock } from './locks';

/** The file that holds a session's log and kept rows. */
export const recordPath = (root: string, { record }: Pick<SessionRun, 'record'>): string =>
  join(root, STATE_DIRECTORY, 'runs', record);

/** Ends the name of the file that takes the output of a command, for as long as it runs. */
export const UNFINISHED = '.tmp';

/** A run's process holds this alone for as long as it lives. */
const lockRun = (root: string, runId: number, writes: boolean): Release | undefined =>
  tryLock(root, { key: `run ${runId}`, writes });

export function hasProcess(root: string, runId: number): boolean {
  const release = lockRun(root, runId, false);
  release?.();
  return !release;
}

/** Gives the run its number. Its lock is held before anyone else can see it. */
export function beginRun(root: string, state: Sqlite, run: RunSummary): Release | undefined {
  const insert = state.prepare("INSERT INTO runs (status, start_time, summary) VALUES ('running', ?, '')");
  return state
    .transaction(() => {
      run.runId = Number(insert.run(run.startTime).lastInsertRowid);
      saveRun(state, run);
      return lockRun(root, run.runId, true);
    })
    .immediate();
}

export function saveRun(state: Sqlite, run: RunSummary): void {
  state.prepare('UPDATE runs SET status = ?, summary = ? WHERE id = ?').run(run.status, JSON.stringify(run), run.runId);
}

function select(state: Sqlite, clauses: string, ...values: unknown[]): RunSummary[] {
  const summaries = state.prepare(`SELECT summary FROM runs ${clauses}`).pluck();
  return summaries.all(...values).map((summary) => JSON.parse(summary as string));
}

export const readRun = (state: Sqlite, runId: number): RunSummary | undefined =>
  select(state, 'WHERE id = ?', runId)[0];

export const latestRuns = (state: Sqlite, limit: number, after = 0): RunSummary[] =>
  select(state, 'WHERE id > ? ORDER BY id DESC LIMIT ?', after, limit);

/** Dry runs and replays are passed over. */
export const latestRunOf = (state: Sqlite, folder: string, name: string): RunSummary | undefined =>
  select(
    state,
    "WHERE summary ->> 'folder' = ? AND summary ->> 'name' = ? AND NOT summary ->> 'dryRun' AND summary ->> '$.request.replay' IS NULL ORDER BY id DESC LIMIT 1",
    folder,
    name,
  )[0];

/** A run and those that have taken it up, the latest first, without dry runs. */
export const runsFrom = (state: Sqlite, runId: number): RunSummary[] =>
  select(
    state,
    "WHERE id >= @runId AND @runId IN (id, summary ->> 'resumes') AND NOT summary ->> 'dryRun' ORDER BY id DESC",
    { runId },
  );

export const unfinishedRunIds = (state: Sqlite): number[] =>
  state.prepare("SELECT id FROM runs WHERE status = 'running'").pluck().all() as number[];

/** Hands over, once each, the finished runs that started before a time. */
export function expireRuns(state: Sqlite, before: number, dropRows: (run: RunSummary) => void): void {
  for (const run of select(state, "WHERE has_rows AND status <> 'running' AND start_time < ?", before)) {
    dropRows(run);
    state.prepare('UPDATE runs SET has_rows = 0 WHERE id = ?').run(run.runId);
  }
}
