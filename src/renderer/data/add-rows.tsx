import { type ReactNode, useState } from 'react';
import { counted } from '../../engine/model/counted';
import type { Cells, StandInTable } from '../../engine/model/data';
import type { Reading } from '../../engine/wizards/file/reading';
import { FormDialog } from '../form/form-dialog';
import { CheckBox, TextArea } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { useInspector } from '../inspect/use-inspector';
import { useBench } from '../state/context';
import { loadedValue } from '../state/use-load';
import { FindingList, settle } from '../wizards/finding-list';

interface AddRowsProps {
  table: StandInTable;
  /** Without it, the rows are pasted. */
  file?: { name: string; path: string };
  onRows(rows: Cells[], replaces: boolean): void;
}

/** Takes rows for a stand-in's table from a file or the clipboard. */
export function AddRows({ table, file, onRows }: AddRowsProps): ReactNode {
  const { host } = useBench();
  const [text, setText] = useState('');
  const [reading, setReading] = useState<Reading>({});
  const [replaces, setReplaces] = useState(false);
  const given = file ? { path: file.path } : text.trim() ? { text } : undefined;
  const { loading, isBusy } = useInspector(given && ((slot) => host.rowsForTable(slot, table, { ...given, reading })), [
    text,
    reading,
  ]);
  const read = given && loadedValue(loading);
  const error = given && loading && 'error' in loading ? loading.error.message : undefined;
  return (
    <FormDialog
      title={file ? `Rows from ${file.name}` : 'Paste rows'}
      action={read?.rows.length ? `Add ${counted(read.rows.length, 'row')}` : 'Add the rows'}
      isWaiting={isBusy || !read?.rows.length}
      fault={error}
      onSubmit={() => read && onRows(read.rows, replaces)}
    >
      {!file && (
        <TextArea
          label="Rows"
          value={text}
          placeholder="Paste rows from a spreadsheet, or lines of CSV"
          onChange={setText}
        />
      )}
      <p className="muted">
        Columns are matched by name if the first row names any of them, and otherwise by position.
      </p>
      {read && <FindingList findings={read} onChoose={(choice) => setReading(settle(reading, choice))} />}
      <FormRow label={`Replace the rows that ${table.table} has`}>
        <CheckBox label="Replace the rows" value={replaces} onChange={setReplaces} />
      </FormRow>
    </FormDialog>
  );
}
