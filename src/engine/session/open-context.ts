import { availableParallelism } from 'node:os';
import { RowError } from '../expression/row-error';
import { localNow, parseIso, type Timestamp, yearOf } from '../expression/values/timestamp';
import { startThread } from '../launch/threads';
import { PortsideError, STOPPED } from '../model/error';
import { checkSession } from '../validation/check-session';
import { Bindings } from './bindings';
import { wholeProperty } from './compile/group';
import { type Clock, type Context, MAPPING } from './context';
import type { SessionJob, SessionServices } from './job';
import type { SessionRecord } from './record/record-writer';
import { inputBytes } from './resources';
import { Sequences } from './sequences';
import { Tally } from './tally';
import { Trail } from './trail';
import { commitsEarly, Transaction } from './transaction';
import { Variables } from './variables';

const PROGRESS_MS = 150;
const KEPT_ROWS = 10_000;
const THREADS_FROM = availableParallelism() > 1 ? 8 * 2 ** 20 : Number.POSITIVE_INFINITY;

export function openClock({ now, workflowStart, plan }: Pick<SessionJob, 'now' | 'workflowStart' | 'plan'>): Clock {
  const read = (text: string): Timestamp => {
    const value = parseIso(text);
    if (value instanceof RowError) throw new PortsideError('usage', value.message);
    return value;
  };
  const fixed = now ? read(now) : undefined;
  const cut = ({ date, time }: Timestamp): Timestamp => ({
    date,
    time: plan.config.wholeSeconds ? time - (time % 1e9) : time,
  });
  const current = (): Timestamp => fixed ?? cut(localNow());
  // A resumed session has to give the rows that it gave before.
  const clock: Clock = {
    now: () => (plan.session.recovery === 'resume' ? clock.sessionStart : current()),
    sessionStart: current(),
    workflowStart: read(workflowStart),
  };
  return clock;
}

/** Checks the session with its parameters, and makes what its parts share. It touches no target. */
export function openContext(job: SessionJob, services: SessionServices, record: SessionRecord): Context {
  const { session, config } = job.plan;
  const clock = openClock(job);
  const currentYear = yearOf(clock.sessionStart);
  const variables = new Variables(job, currentYear);
  const { probe } = services;
  const probed = probe?.check(job.plan, variables.texts);
  const analysis = probed ?? checkSession(job.plan, variables.texts);
  const error = analysis.problems.find(({ severity }) => severity === 'error');
  if (error) throw new PortsideError(error.code, error.message);
  for (const { code, message } of analysis.problems)
    if (code === 'not-data-driven') record.log(MAPPING, 'TM_6187', message, 'WARNING');

  const bindings = new Bindings({ ...job, parameters: variables.texts }, analysis, probed?.live);
  const tally = new Tally();
  tally.errorLimit = wholeProperty({ variables }, 'Stop on errors', config.stopOnErrors);
  const sequences = new Sequences(services.state);
  let errorsSeen = 0;
  const transaction = new Transaction(services.state, record, sequences, {
    isTrial: job.dryRun || session.testLoad,
    commitsEarly: commitsEarly(
      session,
      bindings.steps.map(({ node }) => node),
    ),
    isSound: () => !session.rollbackOnErrors || tally.errors === errorsSeen,
  });
  const seeErrors = (): void => {
    errorsSeen = tally.errors;
  };
  transaction.participants.push({ settle() {}, committed: seeErrors, rolledBack: seeErrors });

  let reported = performance.now();
  const tick = (): void => {
    if (services.stopRequested()) throw new PortsideError(STOPPED, 'The session was stopped.');
    if (performance.now() - reported < PROGRESS_MS) return;
    record.publish();
    services.progress(tally.counts());
    reported = performance.now();
  };
  const threadsFrom = services.threadsFrom ?? THREADS_FROM;
  const loadModule = (): never => {
    throw new Error('No module loader was prepared.');
  };
  return {
    job,
    session,
    config,
    analysis,
    bindings,
    clock,
    currentYear,
    variables,
    sequences,
    transaction,
    record,
    tally,
    trail: new Trail(),
    probe,
    keptRows: session.keepAllRows ? Number.POSITIVE_INFINITY : KEPT_ROWS,
    threadsFrom,
    startThread: services.startThread ?? startThread,
    isLarge: !probe && inputBytes(bindings) >= threadsFrom,
    tick,
    stopRequested: services.stopRequested,
    loadModule,
  };
}
