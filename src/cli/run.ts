import { type Command, InvalidArgumentError, Option } from 'commander';
import type { WorkerProcess } from '../engine/host/fork-worker';
import { startRun } from '../engine/host/start-run';
import { PortsideError } from '../engine/model/error';
import { PUSHDOWNS } from '../engine/model/run';
import type { RunRequest, RunSummary } from '../engine/model/run-summary';
import { absolute, addCommand, type CommonOptions, report } from './command';
import { loadSummary } from './load-summary';
import { progressBar } from './progress-bar';

type Pairs = Record<string, string>;

interface Options extends CommonOptions, Omit<RunRequest, 'name' | 'connections' | 'params'> {
  connection?: Pairs;
  param?: Pairs;
  explainParams?: boolean;
}

export function addPair(text: string, pairs: Pairs = {}): Pairs {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name)
    throw new InvalidArgumentError("Write NAME=VALUE, in single quotes if the name has a $: '$$Region=North'.");
  return { ...pairs, [name]: value };
}

export function addConnection(text: string, pairs: Pairs = {}): Pairs {
  const [, name, url] = /^([^=:]+)=(.+)$/s.exec(text) ?? [];
  // Commander's own message would repeat the text, and a URL may hold a password.
  if (!name) throw new PortsideError('usage', 'Write --connection as NAME=URL, such as TARGET=sqlite:warehouse.db.');
  return { ...pairs, [name]: url.replace(/(?<=^sqlite:).+/s, absolute) };
}

const isClean = (run: RunSummary): boolean =>
  run.status === 'succeeded' && run.sessions.every((session) => session.status === 'succeeded');

async function run(name: string, options: Options, spare?: WorkerProcess): Promise<void> {
  const { workspace, json: _, connection, param, explainParams, ...rest } = options;
  const bar = progressBar(process.stderr);
  const handle = startRun(workspace, { ...rest, name, connections: connection, params: param }, bar.show, spare);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, handle.stop);
  const summary = await handle.done.finally(bar.clear);
  report(options, summary, () => loadSummary(summary, options, explainParams), isClean(summary) ? 0 : 1);
}

export function addRun(program: Command, spare?: WorkerProcess): void {
  addCommand(program, 'run <name>', 'run a workflow, a session or a bare mapping')
    .option('--source-dir <dir>', 'read every source and lookup file from here', absolute)
    .option('--target-dir <dir>', 'write every target file here', absolute)
    .option('--reject-dir <dir>', 'write every reject file here', absolute)
    .option('--connection <name=url>', 'use this database for a connection, such as TARGET=sqlite:a.db', addConnection)
    .option('--param-file <file>', "a parameter file, in place of the workflow's and the sessions'", absolute)
    .option('--param <name=value>', 'a value that wins over every parameter file', addPair)
    .option('--explain-params', "show each parameter's value, and where it came from")
    .option('--now <time>', "a fixed clock: 'YYYY-MM-DD HH:MM:SS'")
    .option('--dry-run', 'roll every session back, and run no command')
    .addOption(new Option('--pushdown <how>', "in place of each session's Pushdown Optimization").choices(PUSHDOWNS))
    .option('--from <task>', 'start at this task')
    .option('--resume', 'take up the last run where it failed, from its checkpoint if it has one')
    .option('--trust', 'allow shell commands, Custom code, SMTP and paths outside the workspace')
    .option('--skip-commands', 'log shell commands in place of running them')
    .action((name, options) => run(name, options, spare));
}
