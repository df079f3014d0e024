import type { Timestamp } from '../expression/values/timestamp';
import type { StartThread } from '../launch/threads';
import type { Config, Session } from '../model/session';
import type { SessionAnalysis } from '../validation/check-session';
import type { Step } from '../validation/step';
import type { Bindings } from './bindings';
import type { Checkpoints } from './checkpoints';
import type { SessionJob } from './job';
import type { Probe } from './probe';
import type { SessionRecord } from './record/record-writer';
import type { Steering } from './replay/steering';
import type { Sequences } from './sequences';
import type { Tally } from './tally';
import type { Trail } from './trail';
import type { Transaction } from './transaction';
import type { Variables } from './variables';

export interface Clock {
  now(): Timestamp;
  sessionStart: Timestamp;
  workflowStart: Timestamp;
}

/** All that the parts of one running session share. */
export interface Context {
  job: SessionJob;
  session: Session;
  config: Config;
  analysis: SessionAnalysis;
  bindings: Bindings;
  clock: Clock;
  currentYear: number;
  variables: Variables;
  sequences: Sequences;
  transaction: Transaction;
  record: SessionRecord;
  tally: Tally;
  trail: Trail;
  probe?: Probe;
  replay?: Steering;
  /** Its input is worth more threads. */
  isLarge: boolean;
  /** The bytes of input from which it is. */
  threadsFrom: number;
  startThread: StartThread;
  /** How many of a target's inserted, updated and deleted rows are kept. */
  keptRows: number;
  /** Only for a session that can be resumed. */
  checkpoints?: Checkpoints;
  /** The default export of a TypeScript file in the workspace. */
  loadModule(instance: string, path: string): unknown;
  /** Runs as much of a load order group as it can in the database, and gives the steps that are left for the engine. */
  pushDown?(steps: Step[]): Step[];
  /** Called between batches. It reports progress, and throws when the session is to stop. */
  tick(): void;
  stopRequested(): boolean;
}

export const DIRECTOR = 'DIRECTOR';
export const MAPPING = 'MAPPING';
export const READER = 'READER_1_1_1';
export const TRANSFORMER = 'TRANSF_1_1_1';
export const WRITER = 'WRITER_1_*_1';
