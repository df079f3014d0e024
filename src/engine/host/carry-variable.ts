import { existsSync } from 'node:fs';
import { PortsideError } from '../model/error';
import { allSteps, type FlowPlan, type Step } from '../model/flow-plan';
import { byName, find, type ObjectId, type Repository, sameName } from '../model/repository';
import type { Worklet } from '../model/workflow';
import { statePath, withState } from '../state/open-state';
import { flowsSaving, moveVariables, type VariableMove } from '../state/saved-variables';
import { planFlow, planLoneSession } from '../validation/plan-flow';
import { defaultSession } from '../validation/plan-session';
import { idKey } from '../workspace/object-id';
import type { Workspace } from '../workspace/workspace';

export interface VariableRename {
  /** A mapping, a mapplet, a workflow or a worklet. */
  id: ObjectId;
  /** The worklets that lead to the one that declares it, where that is defined inside the object. */
  inner?: string[];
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

/** What stands before the variable's name in a mapping: nothing in its own, and the name of each instance of its mapplet. */
function prefixesIn(repository: Repository, runs: ObjectId<'mapping'>, id: ObjectId): string[] {
  const isIt = (found?: { id: ObjectId }): boolean => Boolean(found && idKey(found.id) === idKey(id));
  const mapping = find(repository, runs);
  if (!mapping || id.kind === 'mapping') return isIt(mapping) ? [''] : [];
  const { folder } = mapping.id;
  return mapping.object.instances.flatMap(({ kind, name, definition }) =>
    kind === 'mapplet' && isIt(find(repository, { folder, kind, name: definition || name })) ? `${name}.` : [],
  );
}

function movesIn(repository: Repository, folder: string, flow: FlowPlan, rename: VariableRename): VariableMove[] {
  const { id, inner = [], from, to } = rename;
  const move = (owner: string[], prefix = ''): VariableMove => ({
    owner: [folder, flow.name, ...owner],
    from: prefix + from,
    to: prefix + to,
  });
  if (id.kind === 'mapping' || id.kind === 'mapplet') {
    const prefixes = (step: Step): string[] =>
      step.kind === 'session'
        ? prefixesIn(repository, { folder, kind: 'mapping', name: step.session.mapping }, id)
        : [];
    return allSteps(flow).flatMap((step) => prefixes(step).map((prefix) => move(['session', ...step.path], prefix)));
  }
  const declarer = inner.reduce(
    (outer, name) => outer && byName(outer.worklets, name),
    repository.get(id) as Worklet | undefined,
  );
  // A plan holds the definition's own list, which tells a worklet from a namesake.
  const isIt = ({ variables }: FlowPlan): boolean => variables === declarer?.variables;
  if (isIt(flow)) return [move(['flow', ''])];
  return allSteps(flow).flatMap((step) =>
    step.kind === 'worklet' && isIt(step.flow) ? move(['flow', step.flow.name]) : [],
  );
}

/** Gives a renamed variable what runs have saved for it, so that an incremental load goes on from where it was. */
export function carryVariable(workspace: Workspace, rename: VariableRename): void {
  const { from, to } = rename;
  if (sameName(from, to) || !existsSync(statePath(workspace.root))) return;
  withState(workspace.root, (state) => {
    const unread: string[] = [];
    const moves = flowsSaving(state, [from, to]).flatMap(({ folder, name }) => {
      try {
        return flowsNamed(workspace, folder, name).flatMap((flow) => movesIn(workspace, folder, flow, rename));
      } catch (error) {
        if (!(error instanceof PortsideError)) throw error;
        unread.push(error.message);
        return [];
      }
    });
    moveVariables(state, moves);
    if (unread.length)
      throw new PortsideError(
        'unreadable-file',
        `A saved value may still be under the name ${from}, since a file cannot be read. ${unread[0]}`,
      );
  });
}
