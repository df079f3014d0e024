import { type ReactNode, useState } from 'react';
import { isWorkbook } from '../../engine/connectors/file/layout';
import { counted } from '../../engine/model/counted';
import { freeName, nameFault } from '../../engine/model/names';
import type { FileProposal, Reading } from '../../engine/wizards/file/reading';
import { foundIn } from '../../engine/wizards/found-in';
import { keptName } from '../../engine/wizards/kept-name';
import type { LoadKind } from '../../engine/wizards/load/load-plan';
import { portName } from '../../engine/wizards/names';
import { FormDialog } from '../form/form-dialog';
import { Select, TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { useInspector } from '../inspect/use-inspector';
import { currentFolder, namesInFolder } from '../navigator/folders';
import { chooseFiles } from '../platform/files';
import { useBench } from '../state/context';
import { createObjects } from '../state/edits';
import { tellFailure, whileBusy } from '../state/notices';
import { ownSlot } from '../state/slot';
import type { Bench } from '../state/store';
import { loadedValue } from '../state/use-load';
import { FilePreview } from './file-preview';
import { FindingList, settle } from './finding-list';
import { firstAnswers, LOAD_KINDS, LoadForm, loadFault } from './load-form';
import { makeLoad } from './make-load';
import { ReadingForm } from './reading-form';

/** A look at this many rows is shown while the whole of a longer file is read. */
const QUICK_ROWS = 5000;

type Making = LoadKind | 'source';

function useProposal(path: string, reading: Reading): { proposal?: FileProposal; error?: string; isWhole: boolean } {
  const { host } = useBench();
  const quick = useInspector((slot) => host.proposeFile(slot, path, reading, QUICK_ROWS), [reading]);
  const isLong = loadedValue(quick.loading)?.rowCount === QUICK_ROWS;
  const whole = useInspector(
    isLong ? async (slot) => ({ reading, proposal: await host.proposeFile(slot, path, reading) }) : undefined,
    [reading],
  );
  const read = loadedValue(whole.loading);
  const failed = [quick.loading, isLong && !whole.isBusy ? whole.loading : undefined].find(
    (each) => each && 'error' in each,
  );
  if (failed && 'error' in failed) return { error: failed.error.message, isWhole: false };
  if (isLong && read?.reading === reading) return { proposal: read.proposal, isWhole: true };
  return { proposal: loadedValue(quick.loading), isWhole: !isLong && !quick.isBusy };
}

function FileWizard({ file, path, first }: { file: string; path: string; first: Making }): ReactNode {
  const bench = useBench();
  const { objects } = bench.getState().catalogue;
  const stem = portName(file.replace(/\.[^.]*$/, ''));
  const [reading, setReading] = useState<Reading>({});
  const [making, setMaking] = useState(first);
  const [folder, setFolder] = useState(currentFolder(bench.getState()));
  const [typed, setTyped] = useState<string>();
  const [chosen, setChosen] = useState(firstAnswers('load', stem.toUpperCase()));
  const { proposal, error, isWhole } = useProposal(path, reading);
  const taken = namesInFolder(objects, folder, 'source');
  const name = typed ?? freeName(stem, taken);
  const answers = making === 'source' ? undefined : { ...chosen, kind: making };
  const columns = proposal?.tableColumns.map((column) => column.name) ?? [];
  /** Nothing that was said of one sheet holds for another. */
  const change = (part: Reading, next: Reading): void => setReading(part.sheet ? part : next);
  const choose = (choice: Reading): void =>
    change(choice, settle('header' in choice ? { ...reading, types: {}, dateFormats: {} } : reading, choice));

  async function create(): Promise<void> {
    if (answers)
      return makeLoad(bench, answers, columns, { folder, from: { path, reading, copy: bench.platform.givesCopies } });
    await bench.host.keepSourceFile(ownSlot(), path, name);
    await createObjects(bench, [foundIn(folder, 'source', { ...(proposal as FileProposal).source, name })]);
  }
  const fault = proposal?.doubts.length
    ? 'Answer what the file leaves open.'
    : !folder.trim()
      ? 'Name a folder.'
      : answers
        ? loadFault(answers, columns)
        : nameFault(name, taken);
  return (
    <FormDialog title={`Read ${file}`} action="Create" fault={proposal && fault} isWaiting={!isWhole} onSubmit={create}>
      <div className="file-wizard">
        <div className="file-questions">
          <ReadingForm
            {...{ reading, proposal }}
            isWorkbook={isWorkbook(file)}
            onChange={(part) =>
              change(part, { ...reading, ...part, ...(!part.decimal && { types: {}, dateFormats: {} }) })
            }
          />
          <hr />
          <FormRow label="Make">
            <Select
              label="Make"
              value={making}
              options={{ source: 'A source alone', ...LOAD_KINDS }}
              onChange={(next) => setMaking(next as Making)}
            />
          </FormRow>
          <FormRow label="Folder">
            <TextInput
              label="Folder"
              value={folder}
              suggestions={objects.map((id) => id.folder)}
              onChange={setFolder}
            />
          </FormRow>
          {answers ? (
            <LoadForm {...{ columns, answers }} onChange={(part) => setChosen({ ...chosen, ...part })} />
          ) : (
            <FormRow
              label="Name"
              help={`The file is copied to the workspace's source files, as ${keptName(name, file)}.${isWorkbook(file) ? ' A session has to name that file.' : ''}`}
            >
              <TextInput label="Name" value={name} onChange={setTyped} />
            </FormRow>
          )}
        </div>
        <div className="column">
          {error && (
            <div className="failure" role="alert">
              <p className="error">{error.replaceAll(path, file)}</p>
              <button type="button" className="button" onClick={() => setReading({})}>
                Start again
              </button>
            </div>
          )}
          {proposal && (
            <>
              <FindingList findings={proposal} onChoose={choose} />
              <FilePreview proposal={proposal} onChoose={choose} />
              <small>
                {isWhole || proposal.rowCount < QUICK_ROWS
                  ? `${counted(proposal.rowCount, 'row')}, ${counted(columns.length, 'column')}`
                  : 'Reading the rest of the file…'}
              </small>
            </>
          )}
        </div>
      </div>
    </FormDialog>
  );
}

export async function showFileWizard(bench: Bench, file: File, first: Making = 'source'): Promise<void> {
  try {
    const path = await whileBusy(bench, `Reading ${file.name}`, () => bench.platform.pathOf(file));
    bench.setState({ dialog: <FileWizard key={path} file={file.name} {...{ path, first }} /> });
  } catch (error) {
    tellFailure(bench)(error);
  }
}

export const DATA_FILE_TYPES = ['.csv', '.tsv', '.tab', '.psv', '.txt', '.dat', '.xlsx', '.xlsm'];

export async function chooseDataFile(bench: Bench, first?: Making): Promise<void> {
  const [file] = await chooseFiles(DATA_FILE_TYPES.join(','));
  if (file) await showFileWizard(bench, file, first);
}
