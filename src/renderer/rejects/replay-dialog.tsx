import { type ReactNode, useState } from 'react';
import { counted } from '../../engine/model/counted';
import { describeError, type ErrorInfo } from '../../engine/model/error';
import type { RejectQuery, RejectSetId, ReplayAnswers } from '../../engine/model/rejects';
import type { RunSummary } from '../../engine/model/run-summary';
import { OutcomeLabel } from '../monitor/outcomes';
import { RowGrid } from '../monitor/row-grid';
import { CloseButton, Modal } from '../parts/dialog';
import { Loaded } from '../parts/loaded';
import { begin } from '../shell/start-run';
import { useBench } from '../state/context';
import { stopRun, useRun } from '../state/runs';
import type { Bench } from '../state/store';
import { loadedValue, useLoad } from '../state/use-load';
import { inWindowWords } from '../state/window-words';
import { ReplayNotes } from './replay-notes';

const CHANGES = ['inserted', 'updated', 'deleted'];

function Changes({ runId }: { runId: number }): ReactNode {
  const { host } = useBench();
  const record = { runId, session: 0 };
  return (
    <Loaded from={useLoad(() => host.rowGroups(record), [])}>
      {(groups) =>
        groups
          .filter(({ outcome }) => CHANGES.includes(outcome))
          .map((group) => (
            <RowGrid
              key={`${group.outcome} ${group.instance}`}
              {...{ record, group }}
              mostRows={5}
              heading={
                <>
                  <h3>
                    <OutcomeLabel outcome={group.outcome} />
                  </h3>
                  {group.instance}
                </>
              }
            />
          ))
      }
    </Loaded>
  );
}

function outcomeOf(run: RunSummary): string {
  const replayed = counted(run.sessions[0]?.replay?.replayed ?? 0, 'reject');
  const standIns = run.standIns.length ? ` The connection ${run.standIns.join(', ')} is a stand-in.` : '';
  return (
    (run.dryRun
      ? `${replayed} would be replayed. Nothing has been changed yet.`
      : `${replayed} replayed, in run ${run.runId}.`) + standIns
  );
}

/** Shows what a replay would change, from a dry run, and only then offers the real one. */
function ReplayDialog({ set, query }: { set: RejectSetId; query: RejectQuery }): ReactNode {
  const bench = useBench();
  const [asked, setAsked] = useState<{ answers: ReplayAnswers; trust?: boolean }>({ answers: {} });
  const [real, setReal] = useState<{ runId?: number; error?: ErrorInfo }>();
  const { answers, trust } = asked;
  const replay = { set, query, ...answers };
  const start = async (dryRun: boolean): Promise<number> =>
    begin(bench, { ...(await bench.host.replayRequest(replay)), dryRun, trust });
  const previewing = useLoad(async () => {
    const { ready, notes } = await bench.host.surveyReplay(replay);
    return { asked, notes, runId: ready ? await start(true) : undefined };
  }, [asked]);
  const preview = loadedValue(previewing);
  const isCurrent = preview?.asked === asked;
  const run = useRun(real ? real.runId : isCurrent ? preview.runId : undefined);
  const [session] = run?.sessions ?? [];
  const error =
    real?.error ?? (previewing && 'error' in previewing ? previewing.error : (session?.error ?? run?.error));
  const isEmpty = isCurrent && preview.runId === undefined;
  const isWorking = !error && !isEmpty && (!run || run.status === 'running');
  const ready = (!real && run?.status === 'succeeded' && session.replay?.replayed) || 0;

  function confirm(): void {
    setReal({});
    start(false).then(
      (runId) => setReal({ runId }),
      (thrown) => setReal({ error: describeError(thrown) }),
    );
  }

  return (
    <Modal label="Replay" className="dialog replay-dialog">
      <h2>Replay</h2>
      <div className="dialog-body">
        {isWorking && (
          <div className="loading" role="progressbar" aria-label={real ? 'Replaying' : 'Trying the replay'} />
        )}
        <output className={error && 'error'}>
          {error
            ? inWindowWords(error.message)
            : isEmpty
              ? 'None of these rejects can be replayed as it is.'
              : run && !isWorking
                ? outcomeOf(run)
                : real
                  ? 'Replaying…'
                  : 'Trying it, with nothing kept…'}
        </output>
        <ReplayNotes
          notes={session?.replay?.notes ?? preview?.notes ?? []}
          answers={answers}
          onAnswers={real ? undefined : (given) => setAsked({ answers: given, trust })}
        />
        {run?.status === 'succeeded' && <Changes key={run.runId} runId={run.runId} />}
      </div>
      <footer>
        {run?.status === 'running' && (
          <button type="button" className="button" onClick={() => stopRun(bench, run.runId)}>
            Stop
          </button>
        )}
        <CloseButton>{real ? 'Close' : 'Cancel'}</CloseButton>
        {error?.code === 'untrusted' && !trust && (
          <button type="button" className="button" onClick={() => setAsked({ answers, trust: true })}>
            Allow this replay
          </button>
        )}
        {!real && (
          <button type="button" className="button primary" disabled={!ready} onClick={confirm}>
            Replay{ready > 0 && ` ${counted(ready, 'reject')}`}
          </button>
        )}
      </footer>
    </Modal>
  );
}

export const showReplay = (bench: Bench, set: RejectSetId, query: RejectQuery): void =>
  bench.setState({ dialog: <ReplayDialog {...{ set, query }} /> });
