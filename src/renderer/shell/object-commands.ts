import type { ObjectId, ObjectKind } from '../../engine/model/repository';
import { showDelete, showDuplicate, showRename, showUses } from '../navigator/object-actions';
import { tellFailure } from '../state/notices';
import type { Bench, State } from '../state/store';
import { showsObjects } from '../state/tabs';
import { generateWorkflow } from '../workflows/generate-workflow';
import { exportObjects } from './export-objects';

/** The object in front, unless another tool hides it. */
const shown = ({ active, tool }: State): ObjectId | undefined => (showsObjects(tool) ? active : undefined);

/** A command for the object in front, which the navigator also offers for each of its own. */
function onObject(
  title: string,
  keys: string | undefined,
  action: (bench: Bench, id: ObjectId) => unknown,
  kind?: ObjectKind,
) {
  const suits = (id?: ObjectId): boolean => id !== undefined && (kind ?? id.kind) === id.kind;
  const actOn = (bench: Bench, id: ObjectId): void => void Promise.resolve(action(bench, id)).catch(tellFailure(bench));
  return {
    title,
    keys,
    menu: 'Edit' as const,
    suits,
    actOn,
    when: (state: State) => suits(shown(state)),
    act: (bench: Bench) => actOn(bench, shown(bench.getState()) as ObjectId),
  };
}

export const objectCommands = {
  rename: onObject('Rename the object', 'Alt+KeyR', showRename),
  duplicate: onObject('Duplicate the object', 'Alt+Shift+KeyD', showDuplicate),
  delete: onObject('Delete the object', 'Alt+Shift+Delete', showDelete),
  whereUsed: onObject('Where is it used', 'Alt+KeyU', showUses),
  exportObject: onObject('Export the object for PowerCenter', 'Mod+KeyE', exportObjects),
  generateWorkflow: onObject('Generate a session and a workflow', 'Alt+KeyG', generateWorkflow, 'mapping'),
};
