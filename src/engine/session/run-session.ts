import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError, type ErrorInfo, STOPPED, UNSURE } from '../model/error';
import type { SessionResult } from '../model/run';
import { describeRunError } from '../state/describe-run-error';
import { Checkpoints } from './checkpoints';
import { wholeProperty } from './compile/group';
import { connect } from './connect';
import { type Context, DIRECTOR, WRITER } from './context';
import { writeErrorFile, writeErrorTables } from './error-log';
import type { SessionJob, SessionServices } from './job';
import { loadGroups } from './load-groups';
import { logSummary } from './log-summary';
import { openContext } from './open-context';
import { RecordWriter } from './record/record-writer';
import { runGroup, runProcedures } from './run-group';
import { createMissingTables } from './tables';
import { Tally } from './tally';

function load(context: Context): void {
  const { job, session, analysis, bindings, transaction, record } = context;
  const commits = transaction.options.commitsEarly
    ? 'The session asks for commits before its end.'
    : `The session commits once, at its end. The target commit interval, ${session.commitInterval}, is ignored.`;
  record.log(
    WRITER,
    'WRT_8161',
    transaction.options.isTrial ? 'Nothing is committed: this is a dry run or a test load.' : commits,
  );
  if (session.recovery === 'resume') {
    const checkpoints = new Checkpoints(context, wholeProperty(context, 'Commit Interval', session.commitInterval));
    context.checkpoints = transaction.checkpoints = checkpoints;
    checkpoints.open(transaction.written().map(({ database }) => database));
  }
  createMissingTables(context, bindings.steps, true);
  runProcedures(context, 'source-pre-load', 'target-pre-load');
  for (const targets of loadGroups(job.plan.graph, analysis)) runGroup(context, targets);
  runProcedures(context, 'source-post-load', 'target-post-load');
  context.tick();
  writeErrorTables(context, false);
  transaction.commit();
  if (!transaction.options.isTrial) context.checkpoints?.clear();
}

/** Work that comes after the session's outcome is settled, and cannot change it. */
function afterwards({ record }: Context, work: () => void): void {
  try {
    work();
  } catch (error) {
    record.log(WRITER, 'WRT_8229', describeError(error).message, 'ERROR');
  }
}

function abandon(context: Context, { code }: ErrorInfo): void {
  const { transaction, record } = context;
  afterwards(context, () => transaction.abandon());
  if (context.tally.reporters.some(({ rejected }) => rejected))
    afterwards(context, () => writeErrorTables(context, true));
  const outcome = transaction.isPartlyCommitted
    ? 'What was committed earlier stays, and the rest was rolled back.'
    : 'No target was changed.';
  if (code !== UNSURE) record.log(WRITER, 'WRT_8333', outcome, 'WARNING');
}

async function run(job: SessionJob, services: SessionServices, record: RecordWriter): Promise<SessionResult> {
  const { name } = job.plan.session;
  let context: Context | undefined;
  let error: ErrorInfo | undefined;
  let standIns: string[] = [];
  let replay: SessionResult['replay'];
  record.log(DIRECTOR, 'TM_6014', `Initializing session [${name}], with the mapping [${job.plan.graph.name}].`);
  record.publish();
  try {
    context = openContext(job, services, record);
    standIns = await connect(context);
    if (job.replay) replay = (await import('./replay/replay-session')).replaySession(context, job.replay);
    else load(context);
  } catch (thrown) {
    error = describeRunError(thrown);
    record.log(DIRECTOR, error.code === 'abort' ? 'TE_7007' : 'TM_6006', error.message, 'ERROR');
    if (error.code === 'fault' && thrown instanceof Error) record.log(DIRECTOR, 'TM_6006', `${thrown.stack}`, 'ERROR');
    if (context) abandon(context, error);
  } finally {
    context?.transaction.close();
  }

  if (context) afterwards(context, () => writeErrorFile(context));

  const tally = context?.tally ?? new Tally();
  const counts = tally.counts();
  const status = !error ? 'succeeded' : error.code === STOPPED ? 'stopped' : 'failed';
  logSummary(record, counts, (instance) =>
    tally.transformations.some((each) => each.name === instance && each.tracing === 'terse'),
  );
  if (error) record.log(DIRECTOR, 'PETL_24013', `Session run completed with failure: ${status}.`, 'ERROR');
  else record.log(DIRECTOR, 'PETL_24012', 'Session run completed successfully.');
  record.log(DIRECTOR, 'TM_6020', `Session [${name}] completed.`);
  const { defaulted = [] } = context?.variables ?? {};
  return {
    status,
    ...counts,
    error,
    firstRowError: tally.firstError,
    standIns,
    defaulted,
    variables: context?.variables.finalValues() ?? {},
    sequences: context?.sequences.starts,
    replay,
  };
}

/** Runs one session to its end. It blocks its thread, and reports every failure in its result. */
export async function runSession(job: SessionJob, services: SessionServices): Promise<SessionResult> {
  let result: SessionResult | undefined;
  try {
    mkdirSync(dirname(job.recordPath), { recursive: true });
    const record = new RecordWriter(job.recordPath);
    try {
      result = await run(job, services, record);
    } finally {
      record.close();
    }
    return result;
  } catch (thrown) {
    const error = {
      code: 'record-unwritable',
      message: `The session's log, ${job.recordPath}, cannot be written (${describeError(thrown).message}). Check its disk, and the room on it.`,
    };
    return result ?? { status: 'failed', ...new Tally().counts(), error, standIns: [], defaulted: [], variables: {} };
  }
}
