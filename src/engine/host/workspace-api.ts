import { basename } from 'node:path';
import { sessionsOf } from '../inspect/find-session';
import { describeError } from '../model/error';
import { find, type ObjectId } from '../model/repository';
import { type Settings, settingsSchema, WORKSPACE_FORMAT } from '../model/settings';
import type { Workspace } from '../workspace/workspace';
import type { Background } from './background';
import { enableSchedule, scheduled, statusOf } from './schedules';

/** A broken portside.yaml leaves the objects to be looked at. A newer format is refused. */
function settingsOf(workspace: Workspace): { settings: Settings; settingsFault?: string } {
  try {
    return { settings: workspace.settings };
  } catch (error) {
    const { code, message } = describeError(error);
    if (code !== 'invalid-file') throw error;
    return { settings: settingsSchema.parse({ format: WORKSPACE_FORMAT }), settingsFault: message };
  }
}

export function workspaceApi(workspace: Workspace, background: Background) {
  return {
    catalogue: () => ({
      root: workspace.root,
      name: basename(workspace.root),
      objects: workspace.list(),
      ...settingsOf(workspace),
    }),
    /** Follows a shortcut. */
    findObject: (id: ObjectId) => find(workspace, id),
    problems: () => background.work.problems(),
    /** The first workflow that runs a mapping, and so knows its files and connections. */
    workflowRunning(mapping: ObjectId): ObjectId | undefined {
      const [use] = sessionsOf(workspace, mapping);
      return use?.target.kind === 'workflow'
        ? { folder: use.target.folder, kind: 'workflow', name: use.target.name }
        : undefined;
    },
    importExports: (paths: string[], options: { force: boolean }) => background.work.importExports(paths, options),
    /** Undefined for a workflow that runs only on demand. */
    schedule(id: ObjectId<'workflow'>) {
      try {
        return statusOf(workspace, scheduled(workspace, id));
      } catch (error) {
        if (describeError(error).code === 'no-schedule') return undefined;
        throw error;
      }
    },
    enableSchedule: (id: ObjectId<'workflow'>, on: boolean) => enableSchedule(workspace, id, on),
  };
}
