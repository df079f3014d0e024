import { existsSync, mkdirSync } from 'node:fs';
import type { Sqlite } from '../connectors/sqlite/driver';
import { formatLocalTime } from '../model/local-time';
import type { RunRequest, RunSummary } from '../model/run-summary';
import { dropKeptRows } from '../session/record/record-reader';
import { closeDeadRuns } from '../state/close-dead-runs';
import { lockAll, sweepLocks } from '../state/locks';
import { openState } from '../state/open-state';
import { beginRun, expireRuns, recordPath } from '../state/run-store';
import { saveVariables } from '../state/saved-variables';
import { FlowVariables, flowOwner } from './flow-variables';
import type { Ending, RunContext, RunServices } from './frame';
import { endingOf } from './halt';
import { prepareRun } from './prepare-run';
import { runToResume } from './resume';
import { runFlow } from './run-flow';
import { RunJournal } from './run-journal';
import { withoutSecrets } from './without-secrets';

const DAY_MS = 86_400_000;

function dropOldRows(root: string, state: Sqlite, days: number): void {
  if (days <= 0) return;
  expireRuns(state, Date.now() - days * DAY_MS, ({ sessions }) => {
    for (const path of sessions.map((session) => recordPath(root, session))) if (existsSync(path)) dropKeptRows(path);
  });
}

async function runInTurn(run: RunContext): Promise<Ending> {
  const { target, places, journal, state, services, request } = run;
  const { folder, flow } = target;
  const claim = { key: `workflow ${folder}/${flow.name}`.toUpperCase(), writes: true };
  const release = await lockAll(places.root, [claim], services.signal, () =>
    journal.log('LM_36681', `Waiting for another run of ${flow.name} to end.`),
  );
  try {
    // The run that was waited for may have been killed.
    closeDeadRuns(places.root, state);
    dropOldRows(places.root, state, run.settings.keepRowsDays);
    run.workflowStart = request.now ?? formatLocalTime(Date.now());
    const ending = await runFlow(run, flow, new FlowVariables(run, flow, []));
    const isTrial = request.dryRun || request.replay || [...run.plans.values()].some(({ session }) => session.testLoad);
    if (ending.status === 'succeeded' && !isTrial) {
      for (const [lineage, values] of run.persistent) saveVariables(state, flowOwner(run, JSON.parse(lineage)), values);
    }
    return ending;
  } finally {
    release();
  }
}

/** Throws only when the run is refused, or when its state cannot be written. */
export async function executeRun(root: string, request: RunRequest, services: RunServices): Promise<RunSummary> {
  const prepare = request.replay ? (await import('../rejects/prepare-replay')).prepareReplay : prepareRun;
  const prepared = prepare(root, request);
  const { target, given } = prepared;
  const resumed = request.resume ? runToResume(prepared) : undefined;
  const state = openState(root);
  const journal = new RunJournal(state, target, Boolean(request.dryRun), services.onProgress);
  const { summary, log } = journal;
  summary.request = withoutSecrets(request);
  if (resumed) summary.resumes = resumed.resumes ?? resumed.runId;
  mkdirSync(recordPath(root, { record: '' }), { recursive: true });
  const release = beginRun(root, state, summary);
  try {
    given.runId = summary.runId;
    services.onProgress(summary);
    log('LM_36435', `Starting execution of ${target.kind} [${target.name}] in folder [${target.folder}].`);
    const run: RunContext = {
      ...prepared,
      resumed,
      services,
      state,
      journal,
      workflowStart: '',
      persistent: new Map(),
    };
    const { status, error } = await runInTurn(run).catch((thrown) => endingOf(thrown, services.signal));
    for (const warning of given.warnings) log('VAR_27030', warning, 'WARNING');
    if (error) log('LM_36320', `[${target.name}]: Execution ${status}. ${error.message}`, 'ERROR');
    else log('LM_36318', `[${target.name}]: Execution succeeded.`);
    Object.assign(summary, { status, error, endTime: Date.now() });
    journal.close();
    return summary;
  } finally {
    release?.();
    state.close();
    sweepLocks(root);
  }
}
