import { Play, RotateCw, Square, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { KeptRequest, RunSummary } from '../../engine/model/run-summary';
import { runAgain } from '../shell/run-dialog';
import { requestFor } from '../shell/start-run';
import { useBench, useBenchState } from '../state/context';
import { runsOf, stopRun } from '../state/runs';

/** What the run was asked to do. One that resumed another is repeated in full. */
export const requestOf = (run: RunSummary): KeptRequest => ({ ...(run.request ?? requestFor(run)), resume: undefined });

const isUnfinished = (run: RunSummary): boolean =>
  [run, ...run.tasks].some(({ status }) => ['failed', 'stopped', 'aborted'].includes(status));

export function RunActions({ run }: { run: RunSummary }): ReactNode {
  const bench = useBench();
  const isLatest = useBenchState(
    ({ history }) =>
      runsOf(history, run).find(({ dryRun, request }) => !dryRun && !request?.replay)?.runId === run.runId,
  );
  const again = (change: Partial<KeptRequest>) => (): void => runAgain(bench, { ...requestOf(run), ...change });
  if (run.status === 'running') {
    return (
      <button type="button" className="button" onClick={() => stopRun(bench, run.runId)}>
        <Square size={11} /> Stop this run
      </button>
    );
  }
  // A replay is repeated from its rejects, which know whether they have been applied.
  if (run.request?.replay) return null;
  const checkpointed = run.sessions.find(({ checkpoint, status }) => checkpoint && status !== 'succeeded');
  return (
    <>
      {isLatest && isUnfinished(run) && (
        <button
          type="button"
          className="button"
          title={`Skips the tasks that succeeded${checkpointed ? `, and takes ${checkpointed.name} up at its checkpoint` : ''}`}
          onClick={again({ resume: true })}
        >
          <StepForward size={13} /> Resume
        </button>
      )}
      {run.dryRun && (
        <button type="button" className="button" onClick={again({ dryRun: false })}>
          <Play size={12} /> Run for real
        </button>
      )}
      <button type="button" className="button" title="With the same options" onClick={again({})}>
        <RotateCw size={13} /> {run.dryRun ? 'Dry run again' : 'Run again'}
      </button>
    </>
  );
}
