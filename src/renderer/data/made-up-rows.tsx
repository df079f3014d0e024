import { type ReactNode, useState } from 'react';
import { counted } from '../../engine/model/counted';
import { FormDialog } from '../form/form-dialog';
import { Select, TextInput, wholeNumber } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { Dialog } from '../parts/dialog';
import { useBench } from '../state/context';
import { saved } from '../state/documents';
import { refresh } from '../state/refresh';
import { runTargetOf } from '../state/runs';
import { ownSlot } from '../state/slot';
import type { Bench } from '../state/store';

function MadeUpRows(): ReactNode {
  const bench = useBench();
  const state = bench.getState();
  const target = runTargetOf(state);
  const ids = [...(target ? [target] : []), ...state.catalogue.objects.filter(({ kind }) => kind === 'workflow')];
  const names = [...new Set(ids.map(({ folder, name }) => `${folder}/${name}`))];
  const [name, setName] = useState(names[0] ?? '');
  const [count, setCount] = useState('50');
  const rows = wholeNumber(count) ?? -1;
  async function make(): Promise<void> {
    await saved(bench);
    const { tables, files, parameterFiles, notes } = await bench.host.makeStandIns(ownSlot(), { name, rows, seed: 1 });
    await refresh(bench);
    const made = [
      ...tables.map((table) => `${table.connection}.${table.table}: ${counted(table.rows, 'row')}`),
      ...files.map((file) => `${file.path}: ${counted(file.rows, 'row')}`),
      ...parameterFiles.map(({ path, values }) => `${path}: ${counted(Object.keys(values).length, 'value')}`),
    ];
    bench.setState({
      dialog: (
        <Dialog title={`Made-up rows for ${name}`}>
          <p>{made.join('\n') || 'Nothing was added: its stand-in tables have rows, and its files are there.'}</p>
          {notes.length > 0 && <p className="warning">{notes.join('\n')}</p>}
        </Dialog>
      ),
    });
  }
  return (
    <FormDialog
      title="Make up rows"
      action="Make them"
      fault={
        !name ? 'There is no workflow to make rows for yet.' : rows < 0 ? 'Give a whole number of rows.' : undefined
      }
      onSubmit={make}
    >
      <p className="muted">
        Makes the stand-in tables, source files and parameter values that a workflow lacks, with rows that join and
        reach its branches. Nothing is overwritten.
      </p>
      <FormRow label="For">
        <Select label="For" value={name} options={names} onChange={setName} />
      </FormRow>
      <FormRow label="Rows in each">
        <TextInput label="Rows in each" value={count} onChange={setCount} />
      </FormRow>
    </FormDialog>
  );
}

export const showMadeUpRows = (bench: Bench): void => bench.setState({ dialog: <MadeUpRows /> });
