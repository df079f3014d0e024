import { formatCount } from '../model/counted';
import { describeError, PortsideError } from '../model/error';
import type { Trace, TraceRequest } from '../model/inspection';
import type { Context } from '../session/context';
import { loadGroups } from '../session/load-groups';
import type { Probe } from '../session/probe';
import { withState } from '../state/open-state';
import { type Step, upstream } from '../validation/step';
import type { Workspace } from '../workspace/workspace';
import { checkUpstream } from './check-upstream';
import { describeVisit, endingsOf } from './describe-visit';
import { leftOut } from './left-out';
import { openProbed, runProbed } from './open-probed';
import { PastRun } from './past-run';
import { planJob } from './plan-job';
import { MOST_VISITS, RowFollower } from './row-follower';

/** The linked targets. A mapping that has none yet is followed to its last transformations. */
function endsOf(steps: Step[]): Step[] {
  const targets = steps.filter(({ node, feeds }) => node.kind === 'target' && feeds.size);
  return targets.length ? targets : steps.filter(({ feeds, used }) => feeds.size && !used.size);
}

function follow(context: Context, follower: RowFollower, past?: PastRun): Pick<Trace, 'steps' | 'notes' | 'error'> {
  const { job, analysis, session } = context;
  const ends = endsOf(analysis.steps);
  const groups = loadGroups(job.plan.graph, { ...analysis, targets: ends });
  const notes = leftOut(session, upstream(ends));
  if (groups.length > 1) notes.push('No load order group sees what an earlier one would write.');
  past?.restore(context, groups);
  let error: Trace['error'];
  try {
    for (const group of groups) {
      follower.reset();
      runProbed(context, group);
    }
  } catch (thrown) {
    if (!follower.visits.length) throw thrown;
    error = describeError(thrown);
  }
  const { visits } = follower;
  const isCut = visits.length >= MOST_VISITS || visits.some(({ outputs }) => outputs.length > MOST_VISITS);
  if (isCut) notes.push(`The row makes so many others that the trace ends after ${formatCount(MOST_VISITS)} steps.`);
  return { steps: visits.map((visit) => describeVisit(visit, !error && !isCut)), notes, error };
}

/** Follows one row through a mapping, on the data as it is now. */
export async function traceRow(workspace: Workspace, request: TraceRequest): Promise<Trace> {
  const { source } = request;
  const { past, planned } = withState(workspace.root, (state) => {
    const past = request.run && new PastRun(workspace, state, request.run);
    return { past, planned: planJob(workspace, state, { ...request, ...past?.subject }, past?.options) };
  });
  const [gap] = planned.gaps;
  if (gap) throw new PortsideError(gap.code, gap.message);
  const follower = new RowFollower(source);
  const probe: Probe = {
    follower,
    check: (plan, parameters) => checkUpstream(plan, parameters, ({ steps }) => endsOf(steps)),
    sent: (sighting) => follower.sent(sighting),
    kept: (row) => follower.kept(row),
  };
  return openProbed(
    { ...planned, sequences: { ...planned.sequences, ...past?.session.sequences } },
    probe,
    (context) => {
      const followed = follow(context, follower, past);
      const run = past?.compare(context, source, followed.steps);
      if (followed.steps.length || run?.kept.length)
        return { source, session: planned.session, ...followed, endings: endingsOf(followed.steps), run };
      const advice = 'Name it as a preview or a reject does, such as "emp.csv line 41" or "EMP where ID = 7".';
      throw new PortsideError('unknown-row', `No row of ${request.id.name} comes from "${source}". ${advice}`);
    },
  );
}
