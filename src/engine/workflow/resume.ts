import type { Sqlite } from '../connectors/sqlite/driver';
import { PortsideError } from '../model/error';
import type { Step } from '../model/flow-plan';
import { sameName } from '../model/repository';
import {
  changedRows,
  isInDoubt,
  type RunRequest,
  type RunSummary,
  type SessionRun,
  samePath,
} from '../model/run-summary';
import type { Session } from '../model/session';
import { closeDeadRuns } from '../state/close-dead-runs';
import { withState } from '../state/open-state';
import { latestRunOf, runsFrom } from '../state/run-store';
import type { PreparedRun } from './prepare-run';

/** The session as the resumed run left it, if it got that far. */
export const earlierSession = (resumed: RunSummary | undefined, { path }: Step): SessionRun | undefined =>
  resumed?.sessions.find((session) => samePath(session.path, path));

/** Whether a task did its work outside the run, and must not do it again. Decisions and assignments are worked out anew. */
export function isDone(resumed: RunSummary | undefined, step: Step): boolean {
  // A session's end is saved before its task's, and a kill may come between them.
  if (step.kind === 'session') return earlierSession(resumed, step)?.status === 'succeeded';
  const task = resumed?.tasks.find(({ path }) => samePath(path, step.path));
  return task?.status === 'succeeded' && ['command', 'email', 'timer', 'event-wait'].includes(task.type);
}

/** A resumed run may itself end before it comes to what the runs before it did. Each list has the latest first. */
function withForerunners(state: Sqlite, last: RunSummary): RunSummary {
  const runs = runsFrom(state, last.resumes ?? last.runId);
  const tasks = runs.flatMap((run) => run.tasks.filter(({ status }) => status === 'succeeded'));
  return { ...last, sessions: runs.flatMap((run) => run.sessions), tasks };
}

function mayRepeatRows(earlier: SessionRun, session: Session): boolean {
  const reachedCommit = Boolean(earlier.commit || earlier.loaded) || isInDoubt(earlier);
  // A checkpoint lies in a database, and knows nothing of the files.
  if (earlier.checkpoint && session.recovery === 'resume')
    return reachedCommit && session.instances.some(({ append }) => append);
  return reachedCommit || Boolean(earlier.commitsEarly) || earlier.targets.some(changedRows);
}

/** An option that told the earlier run where to write, and that this one lacks. */
function forgottenOption(
  { request: earlier }: RunSummary,
  { connections = {}, targetDir }: RunRequest,
): string | undefined {
  if (earlier?.targetDir && !targetDir) return '--target-dir';
  const names = [...Object.keys(earlier?.connections ?? {}), ...(earlier?.withheld?.connections ?? [])];
  const name = names.find((wanted) => !Object.keys(connections).some((given) => sameName(given, wanted)));
  return name && `--connection ${name}`;
}

/** The run that `--resume` takes up. Throws when there is none, or when going on could load a row twice. */
export function runToResume({ places, target, plans, request }: PreparedRun): RunSummary {
  const refuse = (cause: string): never => {
    throw new PortsideError('nothing-to-resume', `${target.name} cannot be resumed: ${cause}`);
  };
  const resumed = withState(places.root, (state) => {
    closeDeadRuns(places.root, state);
    const last = latestRunOf(state, target.folder, target.name) ?? refuse('it has not been run.');
    if (last.status === 'running') refuse(`run ${last.runId} is still going.`);
    if ([last, ...last.tasks].every(({ status }) => !['failed', 'stopped', 'aborted'].includes(status)))
      refuse(`its last run, ${last.runId}, succeeded.`);
    return withForerunners(state, last);
  });
  const option = forgottenOption(resumed, request);
  if (option)
    refuse(`run ${resumed.runId} was given ${option}. Give it again, so that the rest is not written elsewhere.`);
  for (const [step, { session }] of plans) {
    const earlier = earlierSession(resumed, step);
    if (!earlier || earlier.status === 'succeeded') continue;
    if (earlier.checkpointRoot && earlier.checkpointRoot !== places.root)
      refuse(`${earlier.name} kept its checkpoint for a workspace at ${earlier.checkpointRoot}. Resume it there.`);
    if (!mayRepeatRows(earlier, session)) continue;
    refuse(
      `${earlier.name} may have committed rows in run ${resumed.runId}, and kept no checkpoint of them. Look at its targets, and then run with --from.`,
    );
  }
  return resumed;
}
