import { closeSync, openSync } from 'node:fs';
import { PortsideError } from '../model/error';
import { guarded } from '../workflow/guarded';
import { type Context, MAPPING } from './context';
import { shellCommand } from './shell';

const MAX_OUTPUT = 64 * 1024 * 1024;

/** Runs a reader's or a writer's shell command, and gives its output. Undefined when commands are being skipped. */
export function runCommand(
  context: Context,
  instance: string,
  text: string,
  files: { input?: string; output?: string } = {},
): Buffer | undefined {
  const { job, record, variables, transaction } = context;
  if (job.skipCommands || transaction.options.isTrial) {
    record.log(MAPPING, 'CMN_1947', `${instance}: skipped the command: ${text}`, 'WARNING');
    return undefined;
  }
  const command = shellCommand(text, variables.texts, job.places);
  record.log(MAPPING, 'CMN_1947', `${instance}: running the command: ${text}`);
  const input = files.input ? openSync(files.input, 'r') : 'ignore';
  const output = files.output ? openSync(files.output, 'w') : 'pipe';
  const [file, args, options] = guarded(command, [input, output, 'pipe']);
  // Reached only now, so that other sessions start sooner.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout, stderr, error } = spawnSync(file, args, { ...options, maxBuffer: MAX_OUTPUT });
  for (const descriptor of [input, output]) if (typeof descriptor === 'number') closeSync(descriptor);
  if (status === 0) return stdout ?? Buffer.alloc(0);
  const cause = error?.message ?? `it ended with the status ${status}. ${stderr.toString().trim().slice(-500)}`;
  throw new PortsideError('command', `${instance}: the command "${text}" failed: ${cause}`.trim());
}
