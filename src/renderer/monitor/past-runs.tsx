import type { ReactNode } from 'react';
import type { RunEntry } from '../../engine/host/run-entry';
import { formatCount } from '../../engine/model/counted';
import { formatLocalTime } from '../../engine/model/local-time';
import { formatElapsed, type RunSummary } from '../../engine/model/run-summary';
import { classes } from '../parts/classes';
import { useBench, useBenchState } from '../state/context';
import { runsOf, showRun } from '../state/runs';

const MOST_CHARTED = 30;

interface Measure {
  title: string;
  of(run: RunEntry): number;
  format(amount: number): string;
}

const MEASURES: Measure[] = [
  { title: 'Rows read', of: ({ rows }) => rows.read, format: formatCount },
  { title: 'Rows written', of: ({ rows }) => rows.written, format: formatCount },
  { title: 'Rows rejected', of: ({ rows }) => rows.rejected, format: formatCount },
  {
    title: 'Duration',
    of: ({ startTime, endTime = Date.now() }) => endTime - startTime,
    format: (endTime) => formatElapsed({ status: 'succeeded', endTime }),
  },
];

/** A bar for each of the runs that led up to this one and followed it. Choosing a bar shows that run. */
export function PastRuns({ run: shown }: { run: RunSummary }): ReactNode {
  const bench = useBench();
  const history = useBenchState((state) => state.history);
  const alike = runsOf(history, shown).filter(
    ({ dryRun, request }) => dryRun === shown.dryRun && !request?.replay === !shown.request?.replay,
  );
  const skipped = Math.max(0, alike.findIndex(({ runId }) => runId === shown.runId) - MOST_CHARTED + 1);
  const runs = alike.slice(skipped, skipped + MOST_CHARTED).reverse();
  return (
    <div className="past-runs">
      {MEASURES.map(({ title, of, format }) => {
        const most = Math.max(0, ...runs.map(of));
        return (
          <figure key={title} aria-label={title}>
            <figcaption>
              <b>{title}</b> <small>up to {format(most)}</small>
            </figcaption>
            <div>
              {runs.map((run) => {
                const label = `Run ${run.runId}, ${formatLocalTime(run.startTime)}, ${run.status}: ${format(of(run))}`;
                return (
                  <button
                    key={run.runId}
                    type="button"
                    title={label}
                    aria-label={label}
                    aria-current={run.runId === shown.runId}
                    tabIndex={-1}
                    onClick={() => showRun(bench, run.runId)}
                  >
                    <span
                      className={classes('gantt-bar', run.status)}
                      style={{ height: `${(100 * of(run)) / (most || 1)}%` }}
                    />
                  </button>
                );
              })}
            </div>
          </figure>
        );
      })}
    </div>
  );
}
