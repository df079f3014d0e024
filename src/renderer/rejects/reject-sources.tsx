import { Ban, FileWarning, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../engine/model/counted';
import { formatLocalTime } from '../../engine/model/local-time';
import type { RejectSetId } from '../../engine/model/rejects';
import { ChoiceList } from '../parts/choice-list';
import { useBench, useBenchState } from '../state/context';
import { runsWithRejects } from '../state/runs';
import { loadedValue, useLoad } from '../state/use-load';
import { ANY_SESSION, chooseRejectFiles, showRejects } from './reject-actions';

/** The files that have been opened, and the runs that rejected rows. */
export function RejectSources(): ReactNode {
  const bench = useBench();
  const history = useBenchState((state) => state.history);
  const { set, changes } = useBenchState((state) => state.rejects);
  const files = loadedValue(useLoad(() => bench.host.rejectFiles(), [changes])) ?? [];
  const runs = runsWithRejects(history);
  const items = [
    ...files.map(({ key, name, kind, reading }) => ({
      set: { file: key } as RejectSetId,
      isShown: Boolean(set && 'file' in set && set.file === key),
      name,
      number: '',
      facts: [kind, reading.label.split('/').at(-1)].filter(Boolean).join(' · '),
    })),
    ...runs.map(({ runId, name, startTime, rows, dryRun }, index) => ({
      set: { runId, session: ANY_SESSION },
      isShown: set ? 'runId' in set && set.runId === runId : index === 0,
      name,
      number: `#${runId}`,
      facts: `${counted(rows.rejected, 'reject')} · ${dryRun ? 'dry run' : formatLocalTime(startTime).slice(0, 10)}`,
    })),
  ];
  return (
    <nav className="column side" aria-label="Runs and files with rejects">
      <div className="side-tools">
        <button type="button" className="button grow" onClick={() => chooseRejectFiles(bench)}>
          <FolderOpen size={13} /> Open a reject file…
        </button>
      </div>
      {items.length > 0 && (
        <ChoiceList
          label="Runs and files"
          className="history"
          items={items}
          index={items.findIndex(({ isShown }) => isShown)}
          onMove={(index) => showRejects(bench, items[index].set)}
        >
          {({ name, number, facts }) => (
            <>
              {number ? <Ban size={14} className="rejected" /> : <FileWarning size={14} className="warning" />}
              <b className="clip" title={name}>
                {name}
              </b>
              <small>{number}</small>
              <small>{facts}</small>
            </>
          )}
        </ChoiceList>
      )}
    </nav>
  );
}
