import { existsSync } from 'node:fs';
import { PortsideError } from '../model/error';
import { allSteps, type FlowPlan } from '../model/flow-plan';
import { byName, find, type ObjectId, type Repository, sameName } from '../model/repository';
import type { Worklet } from '../model/workflow';
import { statePath, withState } from '../state/open-state';
import { flowsSaving, moveVariables } from '../state/saved-variables';
import { planFlow, planLoneSession } from '../validation/plan-flow';
import { defaultSession } from '../validation/plan-session';
import { idKey } from '../workspace/object-id';
import type { Workspace } from '../workspace/workspace';

export interface SavedRename {
  /** A mapping, a mapplet, a workflow or a worklet. */
  id: ObjectId;
  /** The worklets that lead to the one that holds the part, where that is defined inside the object. */
  inner?: string[];
  /** Without it, the object itself is renamed: a mapplet or a worklet. */
  part?: 'variable' | 'box' | 'worklet';
  from: string;
  to: string;
}

/** What runs under a name: a workflow, a session outside any, or the session of a bare mapping. */
function flowsNamed(repository: Repository, folder: string, name: string): FlowPlan[] {
  const workflow = repository.get({ folder, kind: 'workflow', name });
  const session =
    repository.get({ folder, kind: 'session', name }) ??
    (/^s_/i.test(name) && defaultSession(repository, folder, name.slice(2)));
  return [
    ...(workflow ? [planFlow(repository, folder, workflow)] : []),
    ...(session ? [planLoneSession(repository, folder, session)] : []),
  ];
}

/** A renamed object may not have been saved yet, so it is known by either name. */
const idsOf = ({ id, part, from, to }: SavedRename): ObjectId[] =>
  part ? [id] : [from, to].map((name) => ({ ...id, name }));

/** The sessions that run the mapping or the mapplet. A mapplet's variables have its name before theirs. */
function placesInSessions(repository: Repository, folder: string, flow: FlowPlan, rename: SavedRename): string[][] {
  const { id, part } = rename;
  const isIt = (found?: { id: ObjectId }): boolean =>
    idsOf(rename).some((each) => found && idKey(found.id) === idKey(each));
  function runsIt(name: string): boolean {
    const mapping = find(repository, { folder, kind: 'mapping', name });
    const mapplets = mapping?.object.instances.flatMap(({ kind, name, definition }) =>
      kind === 'mapplet' ? [find(repository, { folder: mapping.id.folder, kind, name: definition || name })] : [],
    );
    return [mapping, ...(mapplets ?? [])].some(isIt);
  }
  const prefix = id.kind === 'mapplet' && part ? [id.name] : [];
  return allSteps(flow).flatMap((step) =>
    step.kind === 'session' && runsIt(step.session.mapping) ? [['session', ...step.path, ...prefix]] : [],
  );
}

/** A session's values are saved under the names of the boxes that lead to it, and a worklet's under its own name. */
function placesInFlows(repository: Repository, flow: FlowPlan, rename: SavedRename): string[][] {
  const { inner = [], part } = rename;
  const holders = idsOf(rename).map((id) =>
    inner.reduce((outer, name) => outer && byName(outer.worklets, name), repository.get(id) as Worklet | undefined),
  );
  // A plan holds the definition's own list, which tells a worklet from a namesake.
  return [{ flow, path: [] }, ...allSteps(flow).filter((step) => step.kind === 'worklet')]
    .filter((use) => holders.some((holder) => holder?.variables === use.flow.variables))
    .map(({ flow: { name }, path }) => {
      if (part === 'box') return ['session', ...path];
      return part === 'variable' ? ['flow', path.length ? name : ''] : ['flow'];
    });
}

/** Takes the values that runs have saved along with a rename, so that an incremental load goes on from where it was. */
export function carrySaved(workspace: Workspace, rename: SavedRename): void {
  const { id, from, to } = rename;
  if (sameName(from, to) || !existsSync(statePath(workspace.root))) return;
  const placesIn = (folder: string, flow: FlowPlan): string[][] =>
    id.kind === 'mapping' || id.kind === 'mapplet'
      ? placesInSessions(workspace, folder, flow, rename)
      : placesInFlows(workspace, flow, rename);
  withState(workspace.root, (state) => {
    const unread: string[] = [];
    const places = flowsSaving(state, [from, to]).flatMap(([folder, name]) => {
      try {
        const inside = flowsNamed(workspace, folder, name).flatMap((flow) => placesIn(folder, flow));
        return inside.map((place) => [folder, name, ...place]);
      } catch (error) {
        if (!(error instanceof PortsideError)) throw error;
        unread.push(error.message);
        return [];
      }
    });
    moveVariables(state, places, from, to);
    if (unread.length)
      throw new PortsideError(
        'unreadable-file',
        `A saved value may still be under the name ${from}, since a file cannot be read. ${unread[0]}`,
      );
  });
}
