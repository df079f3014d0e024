import { describeError } from '../model/error';
import type { SessionStep } from '../model/flow-plan';
import type { SessionPlan } from '../model/graph';
import type { Parameters } from '../model/parameters';
import { byName } from '../model/repository';
import { noCounts, type SessionRun } from '../model/run-summary';
import type { SessionJob } from '../session/job';
import { appendLog } from '../session/record/record-reader';
import { sessionResources } from '../session/resources';
import { commitsEarly } from '../session/transaction';
import { closeDeadRuns, closeSession } from '../state/close-dead-runs';
import { lockAll } from '../state/locks';
import { recordPath } from '../state/run-store';
import { saveVariables } from '../state/saved-variables';
import { settleCommit } from '../state/settle-commit';
import type { Ending, Frame } from './frame';
import { endingOf } from './halt';
import { refuseMadeUp } from './refuse-made-up';
import { earlierSession, isDone } from './resume';
import { runCommands } from './run-commands';
import type { Log } from './run-journal';
import { sendEmail } from './send-email';
import { sessionValues, variableOwner } from './session-values';
import { isSecret, type Sourced, sourced, toParameters, toValues } from './values';

const FINAL = 'final value';

/** One session, with the commands, assignments and emails around it. */
class SessionStepRun {
  private readonly plan: SessionPlan;
  private readonly entry: SessionRun;
  private ending: Ending = { status: 'succeeded' };
  /** Known once the session's values have been gathered. */
  private values: Sourced[] = [];
  /** The mapping's, as it ended. The entry has those that are no secret. */
  private finals: Sourced[] = [];

  constructor(
    private readonly frame: Frame,
    private readonly step: SessionStep,
  ) {
    const { plans, journal } = frame.run;
    const { sessions, runId } = journal.summary;
    this.plan = plans.get(step) as SessionPlan;
    this.entry = {
      name: step.name,
      status: 'running',
      path: step.path,
      mapping: this.plan.graph.name,
      record: `${runId}-${sessions.length + 1}.db`,
      startTime: Date.now(),
      ...(commitsEarly(this.plan.session, this.plan.graph.nodes) && { commitsEarly: true }),
      ...(this.plan.session.recovery === 'resume' && { checkpoint: true, checkpointRoot: frame.run.places.root }),
      ...noCounts(),
      standIns: [],
      defaulted: [],
      variables: {},
    };
    sessions.push(this.entry);
  }

  async execute(): Promise<Ending> {
    const { entry } = this;
    const { journal, state } = this.frame.run;
    journal.save();
    await this.attempt(() => this.load());
    if (!this.frame.signal.aborted) await this.followUp();
    Object.assign(entry, this.ending, { endTime: Date.now() });
    journal.summary.standIns = [...new Set([...journal.summary.standIns, ...entry.standIns])];
    // The record of the commit goes only now, for a kill during the follow-up must still tell of it.
    state
      .transaction(() => {
        settleCommit(state, entry);
        journal.save();
      })
      .immediate();
    return { ...this.ending, session: entry };
  }

  private readonly parameters = (): Parameters =>
    toParameters(toValues([...this.frame.variables.values().values(), ...this.values]));

  /** Writes to the session's log. What needs a look goes in the workflow's as well. */
  private readonly log: Log = (code, text, severity = 'INFO') => {
    const { places, journal } = this.frame.run;
    if (severity === 'WARNING') journal.log(code, `${this.step.path.join('.')}: ${text}`, severity);
    appendLog(recordPath(places.root, this.entry), [{ thread: 'DIRECTOR', code, text, severity }]);
  };

  private async attempt(work: () => Promise<void>, preface = ''): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      const { status, error } = endingOf(thrown, this.frame.signal);
      const isFirst = this.ending.status === 'succeeded';
      if (isFirst) this.ending = { status, error: { ...error, message: preface + error.message } };
      this.log('TM_6227', error.message, isFirst ? 'ERROR' : 'WARNING');
    }
  }

  private async load(): Promise<void> {
    const { frame, step, plan, entry } = this;
    const { run } = frame;
    const { values, report, defaulted } = sessionValues(frame, step, plan);
    this.values = [...report, ...values.values()];
    run.journal.noteValues(step.path, report);
    await runCommands(frame, plan.session.preCommand, this.parameters, this.log).catch((error) => {
      if (plan.config.onPreCommandError === 'stop' || frame.signal.aborted) throw error;
      this.log('LM_36623', describeError(error).message, 'WARNING');
    });
    const job = this.job(toParameters(values));
    const release = await lockAll(run.places.root, sessionResources(job), frame.signal, (key) =>
      run.journal.log('LM_36680', `${step.path.join('.')}: Waiting for its turn at ${key}.`),
    );
    try {
      // Its connections may not have been known when the run began.
      refuseMadeUp(run, [job]);
      await this.runMapping(job);
    } finally {
      release();
    }
    entry.defaulted = [...new Set([...defaulted, ...entry.defaulted])];
    if (this.ending.status !== 'succeeded' || job.dryRun || job.replay || plan.session.testLoad) return;
    entry.loaded = true;
    const finals = toValues(this.finals);
    const kept = plan.graph.variables.filter(({ aggregation }) => aggregation !== 'parameter');
    saveVariables(
      run.state,
      variableOwner(run, step),
      kept.flatMap(({ name }) => finals.get(name.toUpperCase()) ?? []),
    );
  }

  private job(parameters: Parameters): SessionJob {
    const { journal, target, places, workflowStart, request } = this.frame.run;
    return {
      plan: this.plan,
      runId: journal.summary.runId,
      workflow: target.flow.name,
      taskPath: this.step.path,
      parameters,
      places,
      recordPath: recordPath(places.root, this.entry),
      workflowStart,
      now: request.now,
      resumes: journal.summary.resumes,
      dryRun: Boolean(request.dryRun),
      pushdown: request.pushdown,
      skipCommands: Boolean(request.skipCommands),
      replay: this.frame.run.replay,
    };
  }

  private async runMapping(job: SessionJob): Promise<void> {
    const { entry } = this;
    const { run, signal } = this.frame;
    // The session that had the turn before may have been killed in its commit, which is finished first.
    closeDeadRuns(run.places.root, run.state);
    // A wait for a turn is not the session's own time.
    entry.startTime = Date.now();
    const progress = (counts: object): void => {
      Object.assign(entry, counts);
      run.journal.changed();
    };
    try {
      const { status, error, variables, ...result } = await run.services.execute(job, {
        record: entry.record,
        signal,
        progress,
      });
      this.finals = sourced(variables, FINAL);
      entry.variables = Object.fromEntries(Object.entries(variables).filter(([name, value]) => !isSecret(name, value)));
      progress(result);
      this.ending = status === 'stopped' && signal.aborted ? signal.reason : { status, error };
    } catch (thrown) {
      closeSession(run.places.root, run.state, entry, describeError(thrown));
      this.ending = { status: 'failed', error: entry.error };
    }
  }

  private async followUp(): Promise<void> {
    const { frame, entry } = this;
    const { session, graph } = this.plan;
    const kind = (): 'success' | 'failure' => (this.ending.status === 'succeeded' ? 'success' : 'failure');
    const preface = frame.run.request.dryRun ? '' : 'The rows were loaded, but what follows the session failed. ';
    const outcome = kind();
    this.values.push(...this.finals);
    await this.attempt(
      async () => frame.variables.takeBack(session[`${outcome}Assignments`], toValues(this.values)),
      preface,
    );
    // The assignments may have changed the workflow's variables.
    this.values.push(...[...frame.variables.own().values()].filter(({ name }) => !byName(graph.variables, name)));
    await this.attempt(() => runCommands(frame, session[`${outcome}Command`], this.parameters, this.log), preface);
    const email = session[`${kind()}Email`];
    if (!email || frame.signal.aborted) return;
    await sendEmail(frame.run, email, this.parameters(), this.log, { ...entry, ...this.ending }).catch((error) =>
      this.log('LM_36643', describeError(error).message, 'WARNING'),
    );
  }
}

export async function runSessionStep(frame: Frame, step: SessionStep): Promise<Ending> {
  const { resumed, journal, plans } = frame.run;
  const session = isDone(resumed, step) && earlierSession(resumed, step);
  if (!session) return new SessionStepRun(frame, step).execute();
  // What comes after it may read its counts and its variables.
  journal.summary.sessions.push(session);
  journal.log('LM_36318', `${step.path.join('.')}: not run again, since it succeeded in run ${resumed?.runId}.`);
  const plan = plans.get(step) as SessionPlan;
  const { successAssignments } = plan.session;
  if (successAssignments.length) {
    const { report, values } = sessionValues(frame, step, plan);
    frame.variables.takeBack(
      successAssignments,
      toValues([...report, ...values.values(), ...sourced(session.variables, FINAL)]),
    );
  }
  return { status: 'succeeded', session };
}
