import { workflowForMapping } from '../../engine/editing/edit-flow';
import type { ObjectId } from '../../engine/model/repository';
import { namesInFolder } from '../navigator/folders';
import { createObjects } from '../state/edits';
import { tellFailure } from '../state/notices';
import type { Bench } from '../state/store';
import { openObject } from '../state/tabs';

/** Makes a session and a workflow for a mapping, and opens them at the session's settings. */
export function generateWorkflow(bench: Bench, mapping: ObjectId): Promise<void> {
  const workflow = workflowForMapping(
    mapping,
    namesInFolder(bench.getState().catalogue.objects, mapping.folder, 'workflow'),
  );
  const show = (): void => openObject(bench, workflow.id, { instance: workflow.object.sessions[0].name });
  return createObjects(bench, [workflow]).then(show, tellFailure(bench));
}
