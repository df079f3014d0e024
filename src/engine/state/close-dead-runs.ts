import { existsSync, rmSync } from 'node:fs';
import type { Sqlite } from '../connectors/sqlite/driver';
import type { ErrorInfo } from '../model/error';
import { type RunSummary, type SessionRun, samePath } from '../model/run-summary';
import { RecordWriter } from '../session/record/record-writer';
import type { Halt } from '../workflow/halt';
import { namesIn } from '../workspace/workspace';
import { sweepLocks } from './locks';
import { hasProcess, readRun, recordPath, saveRun, UNFINISHED, unfinishedRunIds } from './run-store';
import { describeCommit, finishCommit, settleCommit } from './settle-commit';

const UNSEEN: Halt = {
  status: 'failed',
  error: { code: 'interrupted', message: 'The process that ran it ended before the run did.' },
};

/** The record is written apart from the targets, so it may list rows as loaded that the kill took back. */
function forgetLoadedRows(path: string): void {
  if (!existsSync(path)) return;
  try {
    const record = new RecordWriter(path);
    try {
      record.forgetLoaded(0);
    } finally {
      record.close();
    }
  } catch {
    // A record that cannot be written, as on a full disk, must not keep its run open.
  }
}

export function closeSession(root: string, state: Sqlite, session: SessionRun, { code, message }: ErrorInfo): void {
  finishCommit(state, session);
  session.commit = settleCommit(state, session);
  const before = session.commitsEarly
    ? 'It commits as it goes, so its tables keep what it had committed, which may be less than its counts. Its files are as they were.'
    : 'Its targets are as they were.';
  const outcome = session.commit ? describeCommit(session.commit) : before;
  session.error = { code, message: `${message} ${outcome}` };
  if (session.commit || session.commitsEarly) return;
  for (const target of session.targets) Object.assign(target, { inserted: 0, updated: 0, deleted: 0 });
  forgetLoadedRows(recordPath(root, session));
}

function close(root: string, state: Sqlite, run: RunSummary, { status, error }: Halt): void {
  for (const session of run.sessions) if (session.status === 'running') closeSession(root, state, session, error);
  for (const task of run.tasks) {
    const session = run.sessions.find(({ path }) => samePath(path, task.path));
    if (session?.status === 'succeeded') Object.assign(task, { status: 'succeeded', endTime: session.endTime });
  }
  // The moment of death is not known, so the last sign of life stands for it.
  const endTime = run.tasks.reduce((last, task) => Math.max(last, task.endTime ?? task.startTime ?? 0), run.startTime);
  for (const part of [run, ...run.tasks, ...run.sessions]) {
    if (part.status === 'running') Object.assign(part, { status, endTime, error: part.error ?? error });
  }
  saveRun(state, run);
  for (const record of namesIn(recordPath(root, { record: '' }))) {
    if (record.startsWith(`${run.runId}-`) && record.endsWith(UNFINISHED)) rmSync(recordPath(root, { record }));
  }
}

/** Closes the runs that claim to be running and have no process. `witnessed` is one whose end the caller saw. */
export function closeDeadRuns(root: string, state: Sqlite, witnessed?: Halt & { runId: number }): void {
  const dead = unfinishedRunIds(state).filter((runId) => !hasProcess(root, runId));
  for (const runId of dead) {
    // Another process may have found it dead as well.
    state
      .transaction(() => {
        const run = readRun(state, runId);
        if (run?.status === 'running') close(root, state, run, runId === witnessed?.runId ? witnessed : UNSEEN);
      })
      .immediate();
  }
  if (dead.length) sweepLocks(root);
}
