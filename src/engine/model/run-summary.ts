import { counted } from './counted';
import { type ErrorInfo, PARTIAL, UNSURE } from './error';
import type { ReplayRequest } from './rejects';
import type { LogLine, Pushdown, SessionCounts, SessionResult, Status, TargetCounts } from './run';
import type { TaskType } from './task';

/** What to run, and how. Every path is absolute. */
export interface RunRequest {
  /** A workflow, a session or a mapping. `FOLDER/NAME` and `WORKFLOW/SESSION` tell namesakes apart. */
  name: string;
  folder?: string;
  kind?: RunKind;
  sourceDir?: string;
  targetDir?: string;
  rejectDir?: string;
  /** URLs by connection name. */
  connections?: Record<string, string>;
  paramFile?: string;
  /** Values by name, with its `$` or `$$`. */
  params?: Record<string, string>;
  /** A fixed clock: `YYYY-MM-DD HH:MM:SS`. */
  now?: string;
  dryRun?: boolean;
  /** Takes the place of each session's Pushdown Optimization. */
  pushdown?: Pushdown;
  /** The task to start from: `WORKLET.TASK` inside a worklet. */
  from?: string;
  /** Take up the last run where it failed or was stopped. */
  resume?: boolean;
  trust?: boolean;
  skipCommands?: boolean;
  /** Rejects, for the session to run in place of its sources. */
  replay?: ReplayRequest;
}

/** A request as the history keeps it. `withheld` names what held a password, and was left out. */
export interface KeptRequest extends Omit<RunRequest, 'trust'> {
  withheld?: Record<'params' | 'connections', string[]>;
}

export type RunKind = 'workflow' | 'session' | 'mapping';

/** Times are milliseconds since 1970 on the real clock, whatever `now` says. */
interface Timed {
  status: Status;
  startTime?: number;
  endTime?: number;
  error?: ErrorInfo;
}

export interface TaskRun extends Timed {
  /** The worklet instances that hold the task, and then its own instance. */
  path: string[];
  type: TaskType | 'session' | 'worklet';
}

export interface SessionRun extends Timed, Omit<SessionResult, 'status'> {
  name: string;
  path: string[];
  mapping: string;
  /** The file of its log and kept rows, for `recordPath`. */
  record: string;
  /** It asks for commits before its end. */
  commitsEarly?: boolean;
  /** It commits with checkpoints, so a resumed run goes on from the last. */
  checkpoint?: boolean;
  /** Where the workspace lay, which is part of a checkpoint's name. */
  checkpointRoot?: string;
  /** Its load succeeded, though what follows it may have failed. */
  loaded?: boolean;
  /** Set when the run was cut off in the middle of this session's commit. */
  commit?: { location: string; state: 'done' | 'unsure'; staged?: string }[];
}

export interface ParameterValue {
  /** The path of the session or worklet; empty for the workflow. */
  path: string[];
  name: string;
  value: string | null;
  /** Such as `--param`, `saved value` or `daily.par line 4`. */
  origin: string;
}

export interface RunSummary extends Timed {
  runId: number;
  name: string;
  folder: string;
  kind: RunKind;
  startTime: number;
  dryRun: boolean;
  request?: KeptRequest;
  /** The first of the runs that this one takes up. */
  resumes?: number;
  /** Those that have started, in that order. */
  sessions: SessionRun[];
  /** Every task, each worklet's straight after it. */
  tasks: TaskRun[];
  /** The workflow's own log. Each session has another. */
  log: LogLine[];
  standIns: string[];
  parameters: ParameterValue[];
}

export const noCounts = (): SessionCounts => ({
  pushdown: 'none',
  rowErrors: 0,
  sources: [],
  targets: [],
  transformations: [],
  altered: [],
});

export const total = <T>(items: readonly T[], count: (item: T) => number): number =>
  items.reduce((sum, item) => sum + count(item), 0);

export const changedRows = ({ inserted, updated, deleted }: TargetCounts): number => inserted + updated + deleted;

export const appliedRows = ({ operations }: TargetCounts): number =>
  total(Object.values(operations), ({ applied }) => applied);

/** Whether its commit ended with some target that may or may not have its rows. */
export const isInDoubt = ({ commit = [], error }: SessionRun): boolean =>
  commit.some(({ state }) => state === 'unsure') || error?.code === PARTIAL || error?.code === UNSURE;

export const samePath = (a: string[], b: string[]): boolean => a.join('.') === b.join('.');

export function formatElapsed({ startTime = 0, endTime = Date.now() }: Timed): string {
  const seconds = (endTime - startTime) / 1000;
  return seconds < 60 ? `${seconds.toFixed(2)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

/** A row that a strategy flags and does not forward is a reject, though no error. */
export const rejectedRows = ({ rowErrors, transformations, targets }: SessionCounts): number =>
  Math.max(
    rowErrors,
    total(transformations, (each) => each.rejected),
  ) + total(targets, (target) => target.rejected);

/** What needs a look, even when the workflow succeeded: `1 failed session`, `3 rejected rows`. */
export function concerns({ sessions, tasks }: RunSummary): string[] {
  const failed = tasks.filter((task) => task.status === 'failed' && task.type !== 'worklet');
  const targets = sessions.flatMap((session) => session.targets);
  const altered = sessions.flatMap((session) => session.altered);
  const counts = {
    'failed session': failed.filter((task) => task.type === 'session').length,
    'failed task': failed.filter((task) => task.type !== 'session').length,
    'rejected row': total(sessions, rejectedRows),
    'unmatched row': total(targets, (target) => target.unmatched),
    'altered value': total(altered, (alteration) => alteration.count),
  };
  return Object.entries(counts).flatMap(([noun, count]) => (count ? [counted(count, noun)] : []));
}
