import type { Command } from 'commander';
import { formatLocalTime } from '../engine/model/local-time';
import { concerns, formatElapsed, type RunSummary } from '../engine/model/run-summary';
import { addCommand, type CommonOptions, report, wholeNumber } from './command';
import { history } from './history';
import { table } from './terminal';

function describe(runs: RunSummary[]): string {
  if (!runs.length) return 'Nothing has been run yet.';
  const rows = runs.map((run) => [
    run.runId,
    formatLocalTime(run.startTime),
    run.name,
    run.status + (run.dryRun ? ' (dry run)' : run.request?.replay ? ' (replay)' : ''),
    formatElapsed(run),
    concerns(run).join(', '),
  ]);
  return table([['run', 'started', 'name', 'status', 'took', ''], ...rows]).join('\n');
}

export function addRuns(program: Command): void {
  addCommand(program, 'runs', 'list the latest runs, newest first')
    .option('--limit <n>', 'how many', wholeNumber, 50)
    .action(async (options: CommonOptions & { limit: number }) => {
      const runs = (await history(options)).listRuns(options.workspace, options.limit);
      report(options, runs, () => describe(runs));
    });
}
