import { counted } from '../model/counted';
import { PortsideError } from '../model/error';
import { problemsIn, runnableSteps, type SessionStep, type Step } from '../model/flow-plan';
import type { SessionPlan } from '../model/graph';
import { completeTime } from '../model/local-time';
import type { Problem } from '../model/problem';
import type { RunRequest } from '../model/run-summary';
import type { Settings } from '../model/settings';
import type { ReplayJob } from '../session/replay/replay-job';
import { planSession } from '../validation/plan-session';
import { distinct } from '../validation/validate';
import type { Places } from '../workspace/places';
import { openWorkspace } from '../workspace/workspace';
import { checkConnections, checkConsent, earlyParameters, spellParams } from './check-request';
import { findTarget, type RunTarget } from './find-target';
import { GivenValues } from './given-values';
import { refuseMadeUp } from './refuse-made-up';
import { runPlaces } from './run-places';

/** A run that has passed every check that can be made without writing. */
export interface PreparedRun {
  request: RunRequest;
  settings: Settings;
  places: Places;
  target: RunTarget;
  /** The steps that it can come to. */
  steps: Step[];
  plans: Map<SessionStep, SessionPlan>;
  given: GivenValues;
  replay?: ReplayJob;
}

const MOST_SHOWN = 5;

function refuseErrors(name: string, problems: Problem[]): void {
  const errors = distinct(problems).filter((problem) => problem.severity === 'error');
  if (!errors.length) return;
  const lines = errors.slice(0, MOST_SHOWN).map(({ object, message }) => `${object}: ${message}`);
  const rest = errors.length - lines.length;
  if (rest) lines.push(`And ${counted(rest, 'more error')}, which "portside validate" lists.`);
  throw new PortsideError(errors[0].code, [`${name} cannot run.`, ...lines].join(errors.length > 1 ? '\n  ' : ' '));
}

function fixedClock(text: string | undefined): string | undefined {
  const now = text && completeTime(text);
  if (now || text === undefined) return now;
  throw new PortsideError('usage', `--now "${text}" is not a date and time. Write 'YYYY-MM-DD HH:MM:SS'.`);
}

export function prepareRun(root: string, asked: RunRequest, plan = planSession): PreparedRun {
  const now = fixedClock(asked.now);
  const workspace = openWorkspace(root);
  const { settings } = workspace;
  const target = findTarget(workspace, asked);
  const steps = runnableSteps(target.flow);
  const problems = problemsIn(target.flow, steps);
  const plans = new Map<SessionStep, SessionPlan>();
  for (const step of steps) {
    if (step.kind !== 'session') continue;
    const planned = plan(workspace, target.folder, step.session);
    problems.push(...planned.problems);
    if (planned.plan) plans.set(step, planned.plan);
  }
  refuseErrors(target.name, problems);

  const { params, warnings } = spellParams(asked.params ?? {}, [
    target.flow,
    target.workflow?.parameterFile,
    ...plans.values(),
  ]);
  const request = { ...asked, now, params };
  const places = runPlaces(workspace.root, settings, request);
  const given = new GivenValues(target, places, settings, request);
  for (const warning of warnings) given.warnings.add(warning);
  const prepared = { request, settings, places, target, steps, plans, given };
  checkConnections(prepared);
  checkConsent(prepared);
  refuseMadeUp(
    prepared,
    [...plans].flatMap(([step, plan]) => {
      const parameters = earlyParameters(prepared, step);
      return parameters ? { plan, parameters } : [];
    }),
  );
  return prepared;
}
