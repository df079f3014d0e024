import { useEffect } from 'react';
import { type RunEntry, runEntry } from '../../engine/host/run-entry';
import type { ObjectId } from '../../engine/model/repository';
import type { RunSummary } from '../../engine/model/run-summary';
import { useBench, useBenchState } from './context';
import { tellFailure } from './notices';
import type { Bench, State } from './store';
import { isSame } from './tabs';

export function takeRun(bench: Bench, run: RunSummary): void {
  bench.setState(({ runs, history }) => ({
    runs: { ...runs, [run.runId]: run },
    history: [runEntry(run), ...history.filter(({ runId }) => runId !== run.runId)].sort((a, b) => b.runId - a.runId),
  }));
}

/** A run in full, kept up to date while it runs. */
export function useRun(runId: number | undefined): RunSummary | undefined {
  const bench = useBench();
  const run = useBenchState(({ runs }) => (runId === undefined ? undefined : runs[runId]));
  useEffect(() => {
    if (run || runId === undefined) return;
    bench.host.getRun(runId).then((found) => bench.getState().runs[runId] ?? takeRun(bench, found), tellFailure(bench));
  }, [bench, run, runId]);
  return run;
}

export const showRun = (bench: Bench, runId: number): void => bench.setState({ tool: 'monitor', selectedRun: runId });

export const runTargetOf = ({ runTarget, catalogue }: State): ObjectId | undefined =>
  runTarget ?? catalogue.objects.find(({ kind }) => kind === 'workflow');

/** The run that Stop stops: the one that is being looked at, or else the newest that is running. */
export function stoppableRun({ history, selectedRun }: State): number | undefined {
  const running = history.filter(({ status }) => status === 'running');
  return (running.find(({ runId }) => runId === selectedRun) ?? running[0])?.runId;
}

export function stopRun(bench: Bench, runId = stoppableRun(bench.getState())): void {
  if (runId !== undefined) bench.host.stopRun(runId).catch(tellFailure(bench));
}

export const shownRunOf = ({ selectedRun, history }: State): number | undefined => selectedRun ?? history.at(0)?.runId;

/** The runs of one workflow, session or mapping. */
export const runsOf = (history: RunEntry[], { folder, kind, name }: ObjectId): RunEntry[] =>
  history.filter((run) => isSame(run, { folder, kind, name }) && !run.request?.replay);

/** A replay's own rejects stay open where they came from. */
export const runsWithRejects = (history: RunEntry[]): RunEntry[] =>
  history.filter(({ rows, request }) => rows.rejected > 0 && !request?.replay);
