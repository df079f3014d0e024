import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync } from 'node:fs';
import { PortsideError } from '../model/error';
import { expand, type Parameters } from '../model/parameters';
import type { TaskOf } from '../model/task';
import { shellCommand } from '../session/shell';
import { recordPath, UNFINISHED } from '../state/run-store';
import type { Frame } from './frame';
import { guarded } from './guarded';
import { killTree } from './kill-tree';
import type { Log } from './run-journal';
import { serviceDirectories } from './run-places';
import { shown } from './values';

export type Commands = Pick<TaskOf<'command'>, 'commands' | 'failOnError'>;

const LOGGED_BYTES = 4000;

export const commandLines = (task: Commands | undefined): string[] =>
  (task?.commands ?? []).flatMap(({ command }) => command.trim().replaceAll('\r\n', '\n') || []);

/** Output goes to a file. A pipe would hold the task up for as long as anything that it left running lives. */
async function runShell(
  { run, signal }: Frame,
  text: string,
  parameters: Parameters,
  output: number,
): Promise<string | undefined> {
  const command = shellCommand(text, parameters, run.places);
  for (const { name, path } of serviceDirectories(run.places)) {
    if (text.toUpperCase().includes(name.toUpperCase())) mkdirSync(path, { recursive: true });
  }
  const shell = spawn(...guarded(command, ['ignore', output, output]));
  await once(shell, 'spawn');
  try {
    const [code, killer] = await once(shell, 'exit', { signal });
    return code === 0 ? undefined : killer ? `was killed (${killer})` : `ended with status ${code}`;
  } finally {
    if (signal.aborted) killTree(shell.pid as number);
  }
}

/** Gives the reason, if the command failed. */
async function runCommand(frame: Frame, text: string, parameters: Parameters, log: Log): Promise<string | undefined> {
  const { places, journal } = frame.run;
  const path = recordPath(places.root, { record: `${journal.summary.runId}-${randomUUID()}.out` });
  const output = openSync(path + UNFINISHED, 'w+');
  let failure: string | undefined;
  let tail: string;
  try {
    failure = await runShell(frame, text, parameters, output);
  } finally {
    const start = Math.max(0, fstatSync(output).size - LOGGED_BYTES);
    const bytes = Buffer.alloc(LOGGED_BYTES);
    tail = bytes.toString('utf8', 0, readSync(output, bytes, { position: start })).trim();
    closeSync(output);
    if (start) renameSync(path + UNFINISHED, path);
    else rmSync(path + UNFINISHED, { force: true });
    if (tail) log('CMN_1949', start ? `The output is in ${path}. It ends: ${tail}` : `Output: ${tail}`);
  }
  return failure && `${failure}${tail ? `: ${tail.split('\n').at(-1)}` : '.'}`;
}

/**
 * Throws at the first command that fails, where the task is set to. The parameters are gathered only if there is a
 * command, since they grow with each task that has run.
 */
export async function runCommands(
  frame: Frame,
  task: Commands | undefined,
  gather: () => Parameters,
  log: Log,
): Promise<void> {
  const { dryRun, skipCommands } = frame.run.request;
  const lines = commandLines(task);
  if (!lines.length) return;
  const parameters = gather();
  for (const text of lines) {
    frame.signal.throwIfAborted();
    const visible = Object.entries(parameters).map(([name, value]) => [name, shown(name, value)]);
    const line = expand(text, Object.fromEntries(visible));
    log('LM_36630', `${dryRun || skipCommands ? 'Skipped the' : 'Running the'} command [${line}].`);
    if (dryRun || skipCommands) continue;
    const failure = await runCommand(frame, text, parameters, log);
    if (failure && task?.failOnError) throw new PortsideError('command', `The command [${line}] ${failure}`);
    if (failure) log('LM_36623', `The command [${line}] ${failure}`, 'WARNING');
  }
}
