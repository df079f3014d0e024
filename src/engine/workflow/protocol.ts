import type { ErrorInfo } from '../model/error';
import type { SessionCounts, SessionResult } from '../model/run';
import type { RunRequest, RunSummary } from '../model/run-summary';
import type { SessionJob } from '../session/job';

/** How long a run has to stop by itself before it is killed. */
export const STOP_GRACE_MS = 2000;

export type ToWorker =
  /** `certificates` is the host's NODE_EXTRA_CA_CERTS, which the worker was started without. */
  { type: 'start'; root: string; request: RunRequest; certificates?: string } | { type: 'stop' };

export type FromWorker = { type: 'progress' | 'done'; run: RunSummary } | { type: 'error'; error: ErrorInfo };

export interface ToThread {
  job: SessionJob;
  record: string;
  /** Not 0 once the session is to stop. A busy thread hears no messages. */
  stopFlag: Int32Array;
}

export type FromThread = { type: 'progress'; counts: SessionCounts } | { type: 'result'; result: SessionResult };
