import { changedRows, concerns, type RunSummary, rejectedRows, total } from '../model/run-summary';

/** A line of the run history. */
export type RunEntry = Pick<
  RunSummary,
  'runId' | 'name' | 'folder' | 'kind' | 'status' | 'startTime' | 'endTime' | 'dryRun' | 'request'
> & {
  /** Over all of its sessions. */
  rows: { read: number; written: number; rejected: number };
  concerns: string[];
};

export function runEntry(run: RunSummary): RunEntry {
  const { runId, name, folder, kind, status, startTime, endTime, dryRun, request, sessions } = run;
  const rows = {
    read: total(
      sessions.flatMap(({ sources }) => sources),
      ({ read }) => read,
    ),
    written: total(
      sessions.flatMap(({ targets }) => targets),
      changedRows,
    ),
    rejected: total(sessions, rejectedRows),
  };
  return { runId, name, folder, kind, status, startTime, endTime, dryRun, request, rows, concerns: concerns(run) };
}
