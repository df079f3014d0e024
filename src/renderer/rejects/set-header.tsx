import { Ellipsis, Redo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HostApi } from '../../engine/host/api';
import { counted, formatCount } from '../../engine/model/counted';
import type { RejectSetId } from '../../engine/model/rejects';
import { rejectedRows, total } from '../../engine/model/run-summary';
import type { FileRequest, RejectFile } from '../../engine/rejects/reject-file';
import { Select } from '../form/inputs';
import { IconButton } from '../parts/icon-button';
import { below, type MenuItem, showMenu } from '../parts/menu';
import { chooseFiles } from '../platform/files';
import { useBench } from '../state/context';
import { tellFailure } from '../state/notices';
import { useRun } from '../state/runs';
import type { Bench } from '../state/store';
import { chooseCorrections } from './corrections-dialog';
import { CODE_PAGES, readRejectFile, saveCorrections, showRejects } from './reject-actions';
import { showReplay } from './replay-dialog';

export type About = Awaited<ReturnType<HostApi['rejectSet']>>;

const reread = (bench: Bench, { request }: RejectFile, change: Partial<FileRequest>): Promise<void> =>
  readRejectFile(bench, { ...request, ...change }).catch(tellFailure(bench));

function FileChoices({ file }: { file: RejectFile }): ReactNode {
  const bench = useBench();
  const { kind, reading, choices, rivals, request } = file;
  return (
    <>
      {choices.length > 0 && (
        <Select
          label={kind === 'reject file' ? 'Target' : 'Session'}
          value={reading.label}
          options={Object.fromEntries(
            [reading.label, ...choices].map((label) => [label, label.split('/').reverse().join(' ‹ ')]),
          )}
          onChange={(target) => reread(bench, file, { target })}
        />
      )}
      {rivals.length > 0 && (
        <button type="button" className="button" onClick={() => reread(bench, file, { target: reading.label })}>
          Use this one
        </button>
      )}
      {kind !== 'error tables' && (
        <Select
          label="Code page"
          value={request.codePage ?? 'UTF-8'}
          options={CODE_PAGES}
          onChange={(codePage) => reread(bench, file, { codePage })}
        />
      )}
    </>
  );
}

function SessionChoice({ runId, session }: { runId: number; session: number }): ReactNode {
  const bench = useBench();
  const sessions = (useRun(runId)?.sessions ?? [])
    .map((each, index) => ({ each, index }))
    .filter(({ each }) => rejectedRows(each));
  const options = Object.fromEntries(sessions.map(({ each, index }) => [index, each.path.join('.')]));
  if (sessions.length < 2) return <span className="muted">{options[session]}</span>;
  return (
    <Select
      label="Session"
      value={`${session}`}
      options={options}
      onChange={(index) => showRejects(bench, { runId, session: Number(index) })}
    />
  );
}

function fileMenu(bench: Bench, file: RejectFile): MenuItem[] {
  async function addLog(): Promise<void> {
    const [log] = await chooseFiles('');
    if (log) await reread(bench, file, { log: await bench.platform.pathOf(log) });
  }
  const close = (): Promise<void> =>
    bench.host.closeRejectFile(file.key).then(() => showRejects(bench), tellFailure(bench));
  return [
    ...(file.kind === 'reject file' ? [{ title: 'Take the reasons from a session log…', act: addLog }] : []),
    { title: 'Close the file', hint: 'Edits and notes are kept', act: close },
  ];
}

export function SetHeader({ set, about }: { set: RejectSetId; about: About }): ReactNode {
  const bench = useBench();
  const { name, file, causes, refusal } = about;
  const query = { status: 'open' } as const;
  const open = total(causes, ({ counts }) => counts.open);
  const all = total(causes, ({ counts }) => counts.open + counts.replayed + counts.dismissed);
  const isReading = file && file.fraction < 1 && !file.error;
  const groups = [
    [
      {
        title: 'Export the open rejects for correction',
        hint: 'CSV',
        act: () => saveCorrections(bench, set, query, name).catch(tellFailure(bench)),
      },
      { title: 'Take corrections back…', hint: 'CSV', act: () => chooseCorrections(bench, set) },
    ],
    file ? fileMenu(bench, file) : [],
  ];
  return (
    <>
      <header className="bar reject-header">
        <h2 title={name}>{name}</h2>
        {file ? <FileChoices file={file} /> : 'runId' in set && <SessionChoice {...set} />}
        <output className="clip muted">
          {formatCount(open)} open of {counted(all, 'reject')}
        </output>
        {isReading && <progress aria-label="Reading the file" value={file.fraction} />}
        <button
          type="button"
          className="button"
          disabled={!open || Boolean(refusal)}
          onClick={() => showReplay(bench, set, query)}
        >
          <Redo2 size={13} /> Replay all open…
        </button>
        <IconButton
          icon={Ellipsis}
          label="More"
          onClick={({ currentTarget }) => showMenu(bench, { label: 'More', groups, at: below(currentTarget) })}
        />
      </header>
      {refusal && !isReading && <p className="reject-banner">{refusal}</p>}
    </>
  );
}
