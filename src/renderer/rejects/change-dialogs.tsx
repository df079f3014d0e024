import { type ReactNode, useState } from 'react';
import { counted } from '../../engine/model/counted';
import type { Cause } from '../../engine/rejects/causes';
import type { TriageChange } from '../../engine/rejects/reject-store';
import { FormDialog } from '../form/form-dialog';
import { CheckBox, Select, TextArea, TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';

interface ChangeProps {
  count: number;
  onChange(change: TriageChange): Promise<void>;
}

export function CorrectDialog({ cause, count, onChange }: ChangeProps & { cause: Cause }): ReactNode {
  const names = cause.columns.map(({ name }) => name);
  const [column, setColumn] = useState(cause.guilty[0] ?? names[0]);
  const [text, setText] = useState('');
  const [isNull, setIsNull] = useState(false);
  return (
    <FormDialog
      title={`Correct ${counted(count, 'reject')}`}
      action="Correct"
      onSubmit={() => onChange({ edits: { [column]: isNull ? null : text } })}
    >
      <FormRow label="Column">
        <Select label="Column" value={column} options={names} onChange={setColumn} />
      </FormRow>
      <FormRow label="Value">
        <TextArea label="Value" value={text} disabled={isNull} onChange={setText} />
      </FormRow>
      <FormRow label="NULL">
        <CheckBox label="NULL" value={isNull} onChange={setIsNull} />
      </FormRow>
      <p className="muted">The original values are kept. Rejects that have been replayed stay as they are.</p>
    </FormDialog>
  );
}

export function AssignDialog({ count, onChange }: ChangeProps): ReactNode {
  const [owner, setOwner] = useState('');
  const [note, setNote] = useState('');
  return (
    <FormDialog
      title={`Owner and note of ${counted(count, 'reject')}`}
      action="Save"
      onSubmit={() => onChange({ owner: owner || undefined, note: note || undefined })}
    >
      <FormRow label="Owner">
        <TextInput label="Owner" value={owner} placeholder="As it is" onChange={setOwner} />
      </FormRow>
      <FormRow label="Note">
        <TextInput label="Note" value={note} placeholder="As it is" onChange={setNote} />
      </FormRow>
    </FormDialog>
  );
}
