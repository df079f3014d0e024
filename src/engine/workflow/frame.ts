import type { Sqlite } from '../connectors/sqlite/driver';
import type { ErrorInfo } from '../model/error';
import type { Status } from '../model/run';
import type { RunSummary, SessionRun } from '../model/run-summary';
import type { Events } from './events';
import type { FlowVariables } from './flow-variables';
import type { Halt } from './halt';
import type { PreparedRun } from './prepare-run';
import type { RunJournal } from './run-journal';
import type { SessionExecutor } from './session-executor';
import type { Sourced } from './values';

export interface RunServices {
  execute: SessionExecutor;
  /** Its reason is a Halt. */
  signal: AbortSignal;
  onProgress(run: RunSummary): void;
}

export interface RunContext extends PreparedRun {
  services: RunServices;
  state: Sqlite;
  journal: RunJournal;
  /** `YYYY-MM-DD HH:MM:SS`. */
  workflowStart: string;
  /** The run that this one takes up. */
  resumed?: RunSummary;
  /** Persistent variables by the JSON of their flow's lineage. They are saved if the run succeeds. */
  persistent: Map<string, Sourced[]>;
}

/** The part of a run that the values of parameters and variables depend on. */
export type ValueContext = Pick<
  RunContext,
  'given' | 'state' | 'persistent' | 'target' | 'request' | 'workflowStart'
> & {
  journal: Pick<RunJournal, 'noteValues' | 'task'>;
};

/** A running workflow or worklet, as its tasks see it. */
export interface Frame {
  run: RunContext;
  parent?: Frame;
  variables: FlowVariables;
  events: Events;
  signal: AbortSignal;
  startTime: number;
  /** It ends as failed, once its tasks have run. */
  fail(error: ErrorInfo): void;
  halt(reason: Halt): void;
}

export const topOf = (frame: Frame): Frame => (frame.parent ? topOf(frame.parent) : frame);

/** How a task or a flow ended. */
export interface Ending {
  status: Status;
  error?: ErrorInfo;
  session?: SessionRun;
  /** A Decision's result. */
  condition?: number | null;
}
