import { existsSync } from 'node:fs';
import { PortsideError } from '../model/error';
import { allSteps, type FlowPlan } from '../model/flow-plan';
import { find, type ObjectId, type Repository, sameName } from '../model/repository';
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

/** The sessions that run the mapping or the mapplet. A mapplet's variables have its name before theirs. */
function placesInSessions(repository: Repository, folder: string, flow: FlowPlan, rename: SavedRename): string[][] {
  const { id, part, from, to } = rename;
  // A renamed mapplet may not have been saved yet, so it is known by either name.
  const keys = (part ? [id.name] : [from, to]).map((name) => idKey({ ...id, name }));
  const isIt = (found?: { id: ObjectId }): boolean => Boolean(found && keys.includes(idKey(found.id)));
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

/** A session's values are saved under the names of the boxes that lead to it, and a flow's under its lineage. */
function placesInFlows(flow: FlowPlan, { id, inner = [], part }: SavedRename): string[][] {
  if (id.kind === 'workflow' && !sameName(id.name, flow.name)) return [];
  const lineage = [id.kind === 'workflow' ? '' : id.name, ...inner];
  if (part !== 'box') return [part ? ['flow', ...lineage] : ['flow']];
  return [{ flow, path: [] }, ...allSteps(flow).filter((step) => step.kind === 'worklet')]
    .filter((use) => sameName(JSON.stringify(use.flow.lineage), JSON.stringify(lineage)))
    .map(({ path }) => ['session', ...path]);
}

/** Takes the values that runs have saved along with a rename, so that an incremental load goes on from where it was. */
export function carrySaved(workspace: Workspace, rename: SavedRename): void {
  const { id, from, to } = rename;
  if (sameName(from, to) || !existsSync(statePath(workspace.root))) return;
  function placesIn(folder: string, flow: FlowPlan): string[][] {
    if (id.kind === 'mapping' || id.kind === 'mapplet') return placesInSessions(workspace, folder, flow, rename);
    return sameName(folder, id.folder) ? placesInFlows(flow, rename) : [];
  }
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
