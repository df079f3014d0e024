import type { StartThread } from '../launch/threads';
import type { SessionPlan } from '../model/graph';
import type { Parameters } from '../model/parameters';
import type { Pushdown, SessionCounts } from '../model/run';
import type { Places } from '../workspace/places';
import type { Probe } from './probe';
import type { ReplayJob } from './replay/replay-job';

/** One run of one session. It is plain data, so that it can be handed to a thread. */
export interface SessionJob {
  plan: SessionPlan;
  runId: number;
  workflow: string;
  /** The worklet instances that hold the session, and then the session's own instance. */
  taskPath: string[];
  /** Every `$` value in scope, and the start value of each `$$` name that has one other than its initial value. */
  parameters: Parameters;
  places: Places;
  /** The file that takes the session's log and kept rows. */
  recordPath: string;
  /** `YYYY-MM-DD HH:MM:SS`. */
  workflowStart: string;
  /** A fixed clock, spelled likewise. */
  now?: string;
  /** The run whose checkpoint is to be taken up. */
  resumes?: number;
  dryRun: boolean;
  /** Takes the place of the session's Pushdown Optimization. */
  pushdown?: Pushdown;
  skipCommands: boolean;
  replay?: ReplayJob;
}

/** One step of a commit: a database to commit, or a staged file to rename. */
export interface CommitStep {
  /** The database's or the target file's path. */
  location: string;
  staged?: string;
}

/** What a session keeps in the workspace's state. Each call is durable when it returns. */
export interface SessionState {
  /** The next value of a sequence that has been used before. */
  sequenceValue(identity: string): string | undefined;
  reserveSequences(next: Record<string, string>): void;
  /** A file that is about to be made, and is to be removed if the run dies before it records its intent. */
  noteStaged(path: string): void;
  recordIntent(steps: CommitStep[]): void;
  markDone(step: CommitStep): void;
}

export interface SessionServices {
  state: SessionState;
  stopRequested(): boolean;
  /** Called a few times a second. */
  progress(counts: SessionCounts): void;
  probe?: Probe;
  /** The bytes of input from which more threads repay their start. */
  threadsFrom?: number;
  startThread?: StartThread;
}
