import type { Command } from 'commander';
import { PortsideError } from '../engine/model/error';
import type { RunSummary, SessionRun } from '../engine/model/run-summary';
import { type CommonOptions, wholeNumber } from './command';

export interface HistoryOptions extends CommonOptions {
  run?: number;
  session?: string;
}

/** The runs of a folder that has proved to be a workspace. */
export async function history({ workspace }: CommonOptions): Promise<typeof import('../engine/host/runs')> {
  (await import('../engine/workspace/workspace')).openWorkspace(workspace);
  return import('../engine/host/runs');
}

/** The run that the options name, and its sessions that they name, each with the path of its record. */
export async function chosenRun(
  options: HistoryOptions,
): Promise<{ run: RunSummary; sessions: (SessionRun & { file: string })[] }> {
  const { getRun, recordPath } = await history(options);
  const { session: wanted, workspace } = options;
  const run = getRun(workspace, options.run);
  const sessions = run.sessions.filter(
    ({ name, path }) => !wanted || [name, path.join('.')].some((own) => own.toUpperCase() === wanted.toUpperCase()),
  );
  if (wanted && !sessions.length) {
    const names = run.sessions.map((session) => session.path.join('.')).join(', ') || 'none';
    throw new PortsideError('unknown-object', `Run ${run.runId} ran no session named ${wanted}. It ran ${names}.`);
  }
  return { run, sessions: sessions.map((session) => ({ ...session, file: recordPath(workspace, session) })) };
}

export const withRunOptions = (command: Command): Command =>
  command
    .option('--run <n>', 'the run (default: the latest)', wholeNumber)
    .option('--session <name>', 'this session only');
