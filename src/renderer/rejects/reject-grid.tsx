import { Redo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, formatCount } from '../../engine/model/counted';
import type { RejectQuery, RejectSetId, RejectStatus } from '../../engine/model/rejects';
import type { Cause } from '../../engine/rejects/causes';
import type { PagedReject, TriageChange } from '../../engine/rejects/reject-store';
import { Select } from '../form/inputs';
import type { FetchRows } from '../grid/column';
import { PagedGrid } from '../grid/paged-grid';
import { below, showMenu } from '../parts/menu';
import { SearchBox } from '../parts/search-box';
import { useBench } from '../state/context';
import { tellFailure } from '../state/notices';
import { AssignDialog, CorrectDialog } from './change-dialogs';
import { showExport } from './export-dialog';
import { rejectsChanged, saveCorrections } from './reject-actions';
import { rejectColumns } from './reject-columns';
import { RejectDetail } from './reject-detail';
import { showReplay } from './replay-dialog';
import type { About } from './set-header';

const STATUSES = { '': 'Any status', open: 'Open', replayed: 'Replayed', dismissed: 'Dismissed' };

interface RejectGridProps {
  set: RejectSetId;
  /** A new one comes with each change. */
  about: About;
  cause: Cause;
}

/** One cause's rejects. Each action is for the selected rows, or else for all that the filters leave. */
export function RejectGrid({ set, about, cause }: RejectGridProps): ReactNode {
  const bench = useBench();
  const [status, setStatus] = useState<RejectStatus | ''>('');
  const [search, setSearch] = useState('');
  const [selected, setSelected] = useState<number[]>([]);
  const [shown, setShown] = useState<{ query: RejectQuery; total: number; first?: number }>({ query: {}, total: 0 });

  const change = async (query: RejectQuery, what: TriageChange): Promise<void> => {
    await bench.host.changeRejects(set, query, what);
    rejectsChanged(bench);
  };
  const attempt = (work: Promise<void>): void => void work.catch(tellFailure(bench));
  const columns = rejectColumns(cause, about.file?.kind === 'reject file', ({ id }, edits) =>
    attempt(change({ ids: [id] }, { edits })),
  );
  const fetchRows: FetchRows<PagedReject> = async ({ sort, filters }, page) => {
    const query: RejectQuery = {
      shapes: cause.shapes,
      status: status || undefined,
      filters: [
        ...filters.map(({ column, contains }) => ({ field: columns[column].field, contains })),
        ...(search ? [{ contains: search }] : []),
      ],
      sort: sort.flatMap(({ column, descending }) => {
        const { field } = columns[column];
        return field ? { field, descending } : [];
      }),
    };
    const found = await bench.host.rejects(set, query, page);
    if (!page.offset) setShown({ query, total: found.total, first: found.rows[0]?.id });
    return found;
  };

  const count = selected.length || shown.total;
  const query = selected.length ? { ids: selected } : shown.query;
  const open: RejectQuery = selected.length ? query : { ...query, status: query.status ?? 'open' };
  const scope = selected.length
    ? `${formatCount(count)} selected`
    : `${count < 2 ? '' : 'all '}${counted(count, 'row')}`;
  const onChange = (what: TriageChange): Promise<void> => change(query, what);
  const correct = (): void => bench.setState({ dialog: <CorrectDialog {...{ cause, count, onChange }} /> });
  const groups = [
    [
      { title: 'Correct a column…', act: correct },
      { title: 'Take back the corrections', act: () => attempt(onChange({ revert: true })) },
    ],
    [
      { title: 'Owner and note…', act: () => bench.setState({ dialog: <AssignDialog {...{ count, onChange }} /> }) },
      { title: 'Dismiss', act: () => attempt(onChange({ status: 'dismissed' })) },
      { title: 'Reopen', act: () => attempt(onChange({ status: 'open' })) },
    ],
    [
      {
        title: 'Export for correction',
        hint: 'CSV',
        act: () => attempt(saveCorrections(bench, set, query, about.name)),
      },
      { title: 'Export for a server…', hint: 'file or SQL', act: () => showExport(bench, set, open, cause.instance) },
    ],
  ];
  const heading = (
    <>
      <Select label="Status" value={status} options={STATUSES} onChange={(value) => setStatus(value as RejectStatus)} />
      <SearchBox label="Search values and reasons" value={search} onText={setSearch} />
      <button
        type="button"
        className="button"
        disabled={!count}
        onClick={({ currentTarget }) => showMenu(bench, { label: 'Change', groups, at: below(currentTarget) })}
      >
        Change {scope}…
      </button>
      <button
        type="button"
        className="button primary"
        disabled={!count || !cause.route || Boolean(about.refusal)}
        onClick={() => showReplay(bench, set, open)}
      >
        <Redo2 size={13} /> Replay {scope}…
      </button>
    </>
  );
  const detailed = selected.at(-1) ?? shown.first;
  return (
    <>
      {cause.refusal && !about.refusal && <p className="reject-banner">{cause.refusal}</p>}
      <div className="grow reject-grid">
        <PagedGrid
          name={`${cause.instance} rejects`}
          noun="reject"
          version={about}
          narrowing={`${status} ${search}`}
          rowId={({ id }) => `${id}`}
          onSelect={(rows) => setSelected(rows.map(({ id }) => id))}
          {...{ columns, fetchRows, heading }}
        />
      </div>
      {detailed !== undefined && (
        <RejectDetail
          key={detailed}
          id={detailed}
          {...{ set, about, cause }}
          onChange={(what) => attempt(change({ ids: [detailed] }, what))}
        />
      )}
    </>
  );
}
