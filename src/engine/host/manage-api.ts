import { type PortRename, renameObject, whereUsed } from '../editing/rename-object';
import { allSteps } from '../model/flow-plan';
import type { TestChange, TestId } from '../model/mapping-test';
import { find, type ObjectId } from '../model/repository';
import type { RunRequest } from '../model/run-summary';
import type { Session } from '../model/session';
import { carryValues, type KeptValues } from '../state/carry-values';
import { changeTests, planRemoval } from '../testing/change-tests';
import {
  followInstanceInTests,
  followObjectInTests,
  followPortsInTests,
  followVariableInTests,
} from '../testing/follow-rename';
import { buildGraph } from '../validation/build-graph';
import { assemblePlan } from '../validation/plan-session';
import { findTarget } from '../workflow/find-target';
import type { Workspace } from '../workspace/workspace';
import type { Background } from './background';
import { carrySaved, type SavedRename } from './carry-saved';

/** What the navigator and the Workflow Manager ask about objects. */
export function manageApi(workspace: Workspace, background: Background) {
  return {
    whereUsed: (id: ObjectId) => whereUsed(workspace, id),
    /** Gives the changes, which the window makes as a step that can be undone. */
    planRename: (from: ObjectId, to: ObjectId) => renameObject(workspace, from, to),
    followObjectInTests: (from: ObjectId, to: string) => followObjectInTests(workspace.root, from, to),
    followInstanceInTests: (mapping: ObjectId, names: string[][]) =>
      followInstanceInTests(workspace.root, mapping, names),
    followPortsInTests: (mapping: ObjectId, renames: PortRename[]) =>
      followPortsInTests(workspace.root, mapping, renames),
    followVariableInTests: (mapping: ObjectId, from: string, to: string) =>
      followVariableInTests(workspace.root, mapping, from, to),
    planTestRemoval: (test: TestId) => planRemoval(workspace.root, test),
    changeTests: (changes: TestChange[]) => changeTests(workspace.root, changes),
    carryValues: (table: KeptValues, from: string[], to: string[]) => carryValues(workspace.root, table, from, to),
    carrySaved: (rename: SavedRename) => carrySaved(workspace, rename),
    /** A mapping's instances as a session meets them, before its own overrides, and without their ports. */
    sessionNodes(id: ObjectId<'mapping'>) {
      const mapping = find(workspace, id);
      if (!mapping) return undefined;
      const { nodes, variables } = buildGraph(workspace, mapping).graph;
      return { variables, nodes: JSON.parse(JSON.stringify(nodes, withoutLists)) as typeof nodes };
    },
    /** The names that a run could be given values for. */
    runParameters(request: RunRequest): string[] {
      const { flow, folder } = findTarget(workspace, request);
      const graphs = allSteps(flow).flatMap(
        (step) => (step.kind === 'session' && assemblePlan(workspace, folder, step.session).plan?.graph) || [],
      );
      return [...new Set([flow, ...graphs].flatMap(({ variables }) => variables.map(({ name }) => name)))];
    },
    explainPushdown: async (folder: string, session: Session) =>
      (await import('../pushdown/explain-pushdown')).explainSession(
        workspace,
        folder,
        session,
        workspace.settings.connections,
      ),
    exportXml: (ids: ObjectId[]) => background.work.exportXml(ids),
    obstacles: (workflows: ObjectId[]) => background.work.obstacles(workflows),
  };
}

const withoutLists = (key: string, value: unknown): unknown => (key === 'ports' || key === 'columns' ? [] : value);
