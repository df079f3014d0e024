import { type ReactNode, useEffect, useState } from 'react';
import { formatCount } from '../../engine/model/counted';
import type { RejectSetId } from '../../engine/model/rejects';
import { rejectedRows } from '../../engine/model/run-summary';
import type { Cause } from '../../engine/rejects/causes';
import { ChoiceList } from '../parts/choice-list';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { useBench, useBenchState } from '../state/context';
import { runsWithRejects, useRun } from '../state/runs';
import { loadedValue, useLoad } from '../state/use-load';
import { ANY_SESSION, chooseRejectFiles, rejectsChanged } from './reject-actions';
import { RejectGrid } from './reject-grid';
import './rejects.css';
import { SetHeader } from './set-header';

const POLL_MS = 700;

const keyOf = ({ instance, code, port, side, columns }: Cause): string =>
  JSON.stringify([instance, code, port, side, columns]);

function Causes({ causes, index, onMove }: { causes: Cause[]; index: number; onMove(index: number): void }): ReactNode {
  return (
    <ChoiceList label="Causes" className="causes" items={causes} {...{ index, onMove }}>
      {({ title, instance, port, counts }) => (
        <>
          <b className={counts.open ? 'rejected' : 'muted'}>{formatCount(counts.open)}</b>
          <span>{title}</span>
          <code className="clip muted">{port ? `${instance}.${port}` : instance}</code>
          {counts.replayed > 0 && <small className="inserted">{formatCount(counts.replayed)} replayed</small>}
          {counts.dismissed > 0 && <small>{formatCount(counts.dismissed)} dismissed</small>}
        </>
      )}
    </ChoiceList>
  );
}

function SetView({ set }: { set: RejectSetId }): ReactNode {
  const bench = useBench();
  // A run may add rejects, or replay some, and an edit of the mapping changes their ways.
  const version = useBenchState(
    ({ rejects, revision, history: [run] }) => `${rejects.changes} ${revision} ${run?.runId} ${run?.status}`,
  );
  const loading = useLoad(() => bench.host.rejectSet(set), [version]);
  const [chosen, setChosen] = useState<string>();
  const file = loadedValue(loading)?.file;
  useEffect(() => {
    if (!file || file.fraction === 1 || file.error) return;
    const timer = setTimeout(() => rejectsChanged(bench), POLL_MS);
    return () => clearTimeout(timer);
  }, [bench, file]);

  return (
    <Loaded from={loading} failure="The rejects cannot be shown">
      {(about) => {
        const { causes } = about;
        const index = Math.max(0, causes.map(keyOf).indexOf(chosen ?? ''));
        const cause = causes[index];
        return (
          <div className="column">
            <SetHeader {...{ set, about }} />
            {cause ? (
              <>
                <Causes {...{ causes, index }} onMove={(at) => setChosen(keyOf(causes[at]))} />
                <RejectGrid key={keyOf(cause)} {...{ set, about, cause }} />
              </>
            ) : (
              <Empty title="No rejects">
                {about.file ? 'The file holds none.' : 'The session kept none, or they have expired.'}
              </Empty>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

function RunRejects({ runId, session }: { runId: number; session: number }): ReactNode {
  const run = useRun(runId);
  if (!run) return null;
  const set = { runId, session: session === ANY_SESSION ? Math.max(0, run.sessions.findIndex(rejectedRows)) : session };
  return <SetView key={JSON.stringify(set)} set={set} />;
}

export function RejectsView(): ReactNode {
  const bench = useBench();
  const set = useBenchState(({ rejects }) => rejects.set);
  const latest = useBenchState(({ history }) => runsWithRejects(history).at(0)?.runId);
  if (set && 'file' in set) return <SetView key={set.file} set={set} />;
  const runId = set?.runId ?? latest;
  if (runId !== undefined) return <RunRejects runId={runId} session={set?.session ?? ANY_SESSION} />;
  const open = (
    <button type="button" className="button primary" onClick={() => chooseRejectFiles(bench)}>
      Choose a file
    </button>
  );
  return (
    <Empty title="No run here has rejected a row" action={open}>
      Rejected rows come here to be corrected and replayed. A server's do too: drop a .bad file, an error log or a
      session log on the window.
    </Empty>
  );
}
