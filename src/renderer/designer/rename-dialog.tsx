import { type ReactNode, useState } from 'react';
import { type DiagramNode, linkName } from '../../engine/editing/diagram';
import { renameInstance } from '../../engine/editing/rename';
import { FormDialog } from '../form/form-dialog';
import { TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { carrySequences, commit } from '../state/edits';
import { selectedBoxes } from './box-actions';
import { faultOf } from './editing';
import { instanceFollowers } from './followers';
import type { Designer } from './use-designer';

function RenameDialog({ designer, node }: { designer: Designer; node: DiagramNode }): ReactNode {
  const { bench, id, flow, arrangement, control } = designer;
  const [name, setName] = useState(linkName(node));
  async function rename(): Promise<void> {
    const { [node.name]: position, ...others } = arrangement.positions;
    const content = { object: renameInstance(flow, node, name), layout: { ...others, [name]: position } };
    const { changes, tests } = await instanceFollowers(bench, id, linkName(node), name);
    commit(bench, [{ id, content }, ...changes()], tests);
    // A sequence under a new name would otherwise hand out its old keys again.
    carrySequences(bench, [id.folder, id.name, node.name], [id.folder, id.name, name]);
    control.select({ instance: name });
  }
  return (
    <FormDialog
      title={`Rename ${node.name}`}
      action="Rename"
      fault={name === linkName(node) ? undefined : faultOf(() => renameInstance(flow, node, name))}
      onSubmit={() => name === linkName(node) || rename()}
    >
      <FormRow label="Name" help="Its links, the expressions that call it, its sessions and its tests follow.">
        <TextInput label="Name" value={name} onChange={setName} {...{ onFocus: selectAll }} />
      </FormRow>
    </FormDialog>
  );
}

const selectAll = ({ target }: { target: HTMLInputElement }): void => target.select();

export function showRename(designer: Designer): void {
  const [node] = selectedBoxes(designer);
  if (node) designer.bench.setState({ dialog: <RenameDialog {...{ designer, node }} /> });
}
