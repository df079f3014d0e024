import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import type { WorkerProcess } from '../engine/host/fork-worker';
import type { Start } from '../engine/launch/launch';
import { describeError } from '../engine/model/error';
import { addDiff } from './diff';
import { addEval } from './eval';
import { addExport } from './export';
import { addImport } from './import';
import { addInit } from './init';
import { addLog } from './log';
import { addNew } from './new';
import { addOpen } from './open';
import { addRejects } from './rejects';
import { addReplay } from './replay';
import { addRun } from './run';
import { addRuns } from './runs';
import { addSchedule } from './schedule';
import { addServe } from './serve';
import { addSql } from './sql';
import { addStandIn } from './standin';
import { printableLines } from './terminal';
import { addTest } from './test';
import { addTrace } from './trace';
import { addValidate } from './validate';

/** Each adds its command, and imports the engine only when it runs. */
const commands: ((program: Command, spare?: WorkerProcess) => void)[] = [
  addOpen,
  addServe,
  addInit,
  addImport,
  addExport,
  addDiff,
  addNew,
  addEval,
  addValidate,
  addRun,
  addStandIn,
  addSql,
  addRuns,
  addLog,
  addRejects,
  addReplay,
  addTrace,
  addTest,
  addSchedule,
];

async function runProgram(args: string[], spare?: WorkerProcess): Promise<void> {
  const program = new Command('portside')
    .description('Develop and run Informatica PowerCenter mappings offline.')
    .version(version)
    .exitOverride();

  for (const add of commands) add(program, spare);

  // A reader such as `head` may stop listening.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (thrown) {
    const isUsage = thrown instanceof CommanderError;
    const error = isUsage ? { code: 'usage', message: thrown.message } : describeError(thrown);
    const wasCutOff = error.code === 'stopped' || error.code === 'interrupted';
    process.exitCode = isUsage && thrown.exitCode === 0 ? 0 : wasCutOff ? 1 : 2;
    if (!isUsage) process.stderr.write(`portside: ${printableLines(error.message)}\n`);
    if (process.exitCode && args.includes('--json')) process.stdout.write(`${JSON.stringify({ error })}\n`);
  }
}

export interface Invocation {
  args: string[];
  spare?: WorkerProcess;
}

export const start: Start<Invocation> = async (keepCode, { args, spare }) => {
  await runProgram(args, spare);
  spare?.child.kill('SIGKILL');
  // A run is the command that people wait for most, and it uses what all the others do.
  if (spare) keepCode();
};
