import { ClipboardPaste, FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { EditableRows } from '../../engine/data/stand-in-rows';
import type { Cells, StandInTable } from '../../engine/model/data';
import { describeError } from '../../engine/model/error';
import type { EditableColumn } from '../form/editable-column';
import { EditableGrid } from '../form/editable-grid';
import { IconButton } from '../parts/icon-button';
import { Loaded } from '../parts/loaded';
import { chooseFiles } from '../platform/files';
import { useBench } from '../state/context';
import { doStep } from '../state/history';
import { tellFailure } from '../state/notices';
import { ownSlot } from '../state/slot';
import type { Bench } from '../state/store';
import { useLoad } from '../state/use-load';
import { AddRows } from './add-rows';
import { changeData, readAgain } from './data-state';

/** A cell's editor holds text alone, so NULL is spelled out, and quotes mark a text that would be taken otherwise. */
const spell = (cell: string | null): string =>
  cell === null ? 'NULL' : /^(NULL|".*"|)$/s.test(cell) ? `"${cell}"` : cell;

const unspell = (text: string): string | null =>
  text === '' || text === 'NULL' ? null : (/^"(.*)"$/s.exec(text)?.[1] ?? text);

/** Saves the rows, as a step that Undo takes back for as long as nothing else has changed the table. */
async function saveRows(bench: Bench, table: StandInTable, before: EditableRows, rows: Cells[]): Promise<void> {
  let current = { rows, version: await bench.host.replaceRows(ownSlot(), table, rows, before.version) };
  let turn = Promise.resolve();
  const put = (wanted: Cells[]) => (): void => {
    turn = turn
      .then(async () => {
        if (wanted !== current.rows)
          current = { rows: wanted, version: await bench.host.replaceRows(ownSlot(), table, wanted, current.version) };
        readAgain(bench);
      })
      .catch(tellFailure(bench));
  };
  doStep(bench, { ids: [], undo: put(before.rows), redo: put(rows) });
}

function Editor({ table, stored }: { table: StandInTable; stored: EditableRows }): ReactNode {
  const bench = useBench();
  const [rows, setRows] = useState(stored.rows);
  const [fault, setFault] = useState<string>();
  const close = (): void => changeData(bench, { isEditing: false });
  const save = (): Promise<void> =>
    saveRows(bench, table, stored, rows).then(close, (error) => setFault(describeError(error).message));
  const onRows = (added: Cells[], replaces: boolean): void => setRows(replaces ? added : [...rows, ...added]);
  async function addFile(): Promise<void> {
    const [chosen] = await chooseFiles('.csv,.tsv,.txt');
    if (!chosen) return;
    const file = { name: chosen.name, path: await bench.platform.pathOf(chosen) };
    bench.setState({ dialog: <AddRows {...{ table, file, onRows }} /> });
  }
  const columns = stored.columns.map(
    ({ name, isNumeric }, index): EditableColumn<Cells> => ({
      title: name,
      get: (row) => spell(row[index]),
      set: (row, text: string) => row.with(index, unspell(text)),
      className: (row) => (row[index] === null ? 'no-value' : isNumeric ? 'numeric' : undefined),
    }),
  );
  const tools = (
    <>
      <button type="button" className="button" onClick={close}>
        Discard
      </button>
      <button type="button" className="button primary" disabled={rows === stored.rows} onClick={save}>
        Save rows
      </button>
      <IconButton icon={FileUp} label="Add rows from a CSV file" onClick={() => addFile().catch(tellFailure(bench))} />
      <IconButton
        icon={ClipboardPaste}
        label="Paste rows"
        onClick={() => bench.setState({ dialog: <AddRows {...{ table, onRows }} /> })}
      />
    </>
  );
  return (
    <div className="column stand-in-editor">
      {fault && (
        <p className="failure error" role="alert">
          {fault}
        </p>
      )}
      <EditableGrid
        label={`Rows of ${table.table}`}
        noun="row"
        {...{ rows, columns, tools }}
        newRow={() => columns.map(() => null)}
        onChange={(next) => setRows(next)}
      />
      <p className="note">An empty cell is NULL, and "" is the empty string. Dates are written YYYY-MM-DD HH:MM:SS.</p>
    </div>
  );
}

export function StandInEditor({ table }: { table: StandInTable }): ReactNode {
  const bench = useBench();
  const load = (): Promise<EditableRows> =>
    bench.host.standInRows(ownSlot(), table).catch((error) => {
      changeData(bench, { isEditing: false });
      tellFailure(bench)(error);
      throw error;
    });
  return <Loaded from={useLoad(load, [])}>{(stored) => <Editor {...{ table, stored }} />}</Loaded>;
}
