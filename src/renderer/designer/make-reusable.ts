import { type DiagramNode, refusal } from '../../engine/editing/diagram';
import { canBeReusable } from '../../engine/editing/new-transformation';
import { instanceSchema } from '../../engine/model/mapping';
import type { Transformation } from '../../engine/model/transformation';
import { loadDocument } from '../state/documents';
import { carrySequences, commit } from '../state/edits';
import type { Designer } from './use-designer';

/** A COBOL source's Normalizer reads it, as a qualifier does, and so belongs to its mapping. */
export const canMakeReusable = ({ instance, transformation }: DiagramNode): boolean =>
  !instance &&
  transformation !== undefined &&
  canBeReusable(transformation.type) &&
  !('cobol' in transformation && transformation.cobol);

/** Moves a transformation into the folder, and leaves an instance of it under the same name. */
export async function makeReusable(
  { bench, id, flow, arrangement, say }: Designer,
  object: Transformation,
): Promise<void> {
  const { name } = object;
  const made = { folder: id.folder, kind: 'transformation', name } as const;
  const { content, error } = await loadDocument(bench, made);
  if (content || error)
    throw refusal(`${id.folder} already has a reusable transformation ${name}. Rename this one first.`);
  const user = {
    ...flow,
    transformations: flow.transformations.filter((each) => each.name !== name),
    instances: [...flow.instances, instanceSchema.parse({ name, kind: made.kind })],
  };
  commit(bench, [
    { id, content: { object: user, layout: arrangement.positions } },
    { id: made, content: { object, layout: {} } },
  ]);
  carrySequences(bench, [id.folder, id.name, name], [id.folder, name]);
  say({ text: `${name} is now reusable, and its ports are edited in its own tab.` });
}
