import { PortsideError } from '../model/error';
import { noteIds, type ReplayNote, type ReplayRequest } from '../model/rejects';
import { byName, sameName } from '../model/repository';
import type { RunRequest } from '../model/run-summary';
import { withState } from '../state/open-state';
import { latestRuns } from '../state/run-store';
import { checkSession, settingsOf, usesFile } from '../validation/check-session';
import { type PreparedRun, prepareRun } from '../workflow/prepare-run';
import { HIDDEN } from '../workflow/values';
import { openWorkspace } from '../workspace/workspace';
import { RowChooser } from './choose-rows';
import { openSet, type RejectSet } from './reject-set';
import { planReplay } from './replay-plan';
import type { SessionSite } from './session-site';
import { type Place, type Workbench, withWorkbench } from './workbench';

const ADVICE: Partial<Record<ReplayNote['kind'], string>> = {
  flagged: 'Say which with --flagged-as.',
  truncated: 'Correct it, or load it as it is with --accept-truncated.',
  ambiguous: 'Correct it, or load it as it is shown with --accept-ambiguous.',
};

export const describeNote = (note: ReplayNote): string =>
  [`${noteIds(note)}: ${note.reason}`, ADVICE[note.kind]].filter(Boolean).join(' ');

const refuse = (message: string): PortsideError => new PortsideError('replay-refused', message);

/** The rejects of a load that has since been thrown away and made anew belong to nothing. */
function reloadRefusal(root: string, { origin }: RejectSet, { plan, analysis }: SessionSite): string | undefined {
  if (!('run' in origin)) return undefined;
  const { run, session } = origin;
  if (plan.session.testLoad) return `${session.name} is a test load, and commits nothing.`;
  const emptied = analysis.targets.flatMap(({ node }) => {
    const { append, truncate } = settingsOf(plan.session, node);
    const isEmptied = node.kind === 'target' && (usesFile(plan.session, node) ? !append : truncate);
    return (isEmptied && byName(session.targets, node.name)) || [];
  });
  if (!emptied.length) return undefined;
  const connections = JSON.stringify(run.request?.connections ?? {});
  for (const later of withState(root, (state) => latestRuns(state, -1, run.runId))) {
    if (later.dryRun || later.request?.replay || JSON.stringify(later.request?.connections ?? {}) !== connections)
      continue;
    const loaded = later.sessions.flatMap((each) =>
      each.status === 'succeeded' && each.mapping === session.mapping ? each.targets : [],
    );
    const target = emptied.find(({ location }) => loaded.some((each) => each.location === location));
    if (target)
      return `Run ${later.runId} has since emptied ${target.location} and loaded it again. Replay that run's rejects.`;
  }
  return undefined;
}

/** Why nothing of the set can be replayed, if that is so. */
export function setRefusal(root: string, { set, site }: Workbench): string | undefined {
  return set.refusal ?? (typeof site === 'string' ? site : reloadRefusal(root, set, site));
}

function withChooser<T>(place: Place, replay: ReplayRequest, use: (chooser: RowChooser, workbench: Workbench) => T): T {
  return withWorkbench(place, replay.set, (workbench) => {
    const refusal = setRefusal(place.root, workbench);
    if (refusal) throw refuse(refusal);
    return use(new RowChooser(workbench, workbench.site as SessionSite, replay), workbench);
  });
}

/** How many of the chosen rejects a replay would take, and why it would leave the others. */
export const surveyReplay = (place: Place, replay: ReplayRequest): { ready: number; notes: ReplayNote[] } =>
  withChooser(place, replay, (chooser) => {
    let ready = 0;
    for (const _ of chooser.rows()) ready++;
    return { ready, notes: chooser.notes };
  });

/** The run that replays rejects: their session, with the connections, directories and parameters that it had. */
export function replayRequest(root: string, replay: ReplayRequest, given: Partial<RunRequest> = {}): RunRequest {
  const { address, origin, refusal } = openSet(root, replay.set);
  if (refusal || !address) throw refuse(refusal as string);
  if (!('run' in origin)) return { ...given, ...address, replay };
  const { run, session } = origin;
  const { sourceDir, targetDir, paramFile, now, connections, withheld } = run.request ?? {};
  for (const [part, option] of [
    ['connections', '--connection'],
    ['params', '--param'],
  ] as const) {
    const secret = withheld?.[part].find(
      (name) => !Object.keys(given[part] ?? {}).some((each) => sameName(each, name)),
    );
    if (secret)
      throw refuse(
        `Run ${run.runId} was given a password in ${secret}, which is not kept. Give it again with ${option}.`,
      );
  }
  // A value that the history hides comes from its parameter file again.
  const values = run.parameters.filter(
    ({ path, value }) => path.join() === session.path.join() && value !== null && value !== HIDDEN,
  );
  return {
    ...{ sourceDir, targetDir, paramFile, now },
    ...given,
    ...address,
    connections: { ...connections, ...given.connections },
    params: { ...Object.fromEntries(values.map(({ name, value }) => [name, value as string])), ...given.params },
    replay,
  };
}

/** Chooses the rows and their ways before the run begins, so that a refusal leaves no trace. */
export function prepareReplay(root: string, request: RunRequest): PreparedRun {
  const replay = request.replay as ReplayRequest;
  return withChooser(openWorkspace(root), replay, (chooser, workbench) => {
    const { set, site, causes } = workbench;
    const rows = chooser.replayRows();
    const { notes } = chooser;
    if (!rows.length && !notes.length) throw refuse(`${set.name} has no open reject that matches.`);
    if (!rows.length) throw refuse(['Nothing can be replayed.', ...notes.map(describeNote)].join('\n  '));
    const { plan, passes } = planReplay(site as SessionSite, rows);
    const planned = { plan, problems: checkSession(plan).problems };
    const edits = causes.map((cause) => ({
      shapes: cause.shapes,
      edits: workbench.editsFor(cause, replay.edits ?? {}),
    }));
    return {
      ...prepareRun(root, { ...request, skipCommands: true }, () => planned),
      replay: {
        record: set.record,
        place: `${set.name}, reject`,
        passes,
        notes,
        edits: edits.filter((each) => Object.keys(each.edits).length),
      },
    };
  });
}
