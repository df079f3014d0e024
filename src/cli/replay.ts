import type { Command } from 'commander';
import { startRun } from '../engine/host/start-run';
import { counted } from '../engine/model/counted';
import type { KeptRow } from '../engine/model/run';
import type { RunSummary } from '../engine/model/run-summary';
import { absolute, addCommand, nextCommand, report } from './command';
import { loadSummary } from './load-summary';
import { progressBar } from './progress-bar';
import { answersOf, type ChoiceOptions, chosenSet, editsOf, queryOf, withChoiceOptions } from './reject-choice';
import { addConnection, addPair } from './run';
import { printable, quotedValue } from './terminal';

interface Options extends ChoiceOptions {
  dryRun?: boolean;
  connection?: Record<string, string>;
  param?: Record<string, string>;
  paramFile?: string;
  targetDir?: string;
  trust?: boolean;
}

const MOST_SHOWN = 100;

/** The first rows that the replay changed, or would change. */
async function changesOf(root: string, { sessions }: RunSummary): Promise<KeptRow[]> {
  if (sessions[0]?.status !== 'succeeded') return [];
  const [{ readRecord }, { recordPath }] = await Promise.all([
    import('../engine/session/record/record-reader'),
    import('../engine/host/runs'),
  ]);
  return readRecord(recordPath(root, sessions[0]), (reader) => {
    const shapes = reader.shapes
      .filter(({ outcome }) => ['inserted', 'updated', 'deleted'].includes(outcome))
      .map(({ id }) => id);
    return reader.rows({ shapes }, { offset: 0, limit: MOST_SHOWN }).rows;
  });
}

function changeLine({ source, outcome, instance, values, old }: KeptRow): string {
  const cells = Object.entries(values).map(
    ([name, value]) =>
      `${name}=${old && old[name] !== value ? `${quotedValue(old[name])} -> ` : ''}${quotedValue(value)}`,
  );
  return `${source}: ${outcome} in ${instance}: ${cells.join(' ')}`;
}

async function replay(ids: number[], options: Options): Promise<void> {
  const { workspace, dryRun, connection, param, paramFile, targetDir, trust } = options;
  const { describeNote, replayRequest } = await import('../engine/rejects/prepare-replay');
  const query = { ...queryOf(ids, options), status: ids.length ? undefined : ('open' as const) };
  const asked = { set: await chosenSet(options), query, edits: editsOf(options), ...answersOf(options) };
  const given = Object.entries({ dryRun, connections: connection, params: param, paramFile, targetDir, trust });
  const request = replayRequest(workspace, asked, Object.fromEntries(given.filter(([, value]) => value)));
  const bar = progressBar(process.stderr);
  const handle = startRun(workspace, request, bar.show);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, handle.stop);
  const run = await handle.done.finally(bar.clear);

  const { replayed = 0, notes = [] } = run.sessions[0]?.replay ?? {};
  const changes = await changesOf(workspace, run);
  const lines = [
    ...changes.map(changeLine),
    ...(changes.length === MOST_SHOWN
      ? [
          `"${nextCommand(options, `rejects --run ${run.runId} --outcome inserted`)}" lists more, as do updated and deleted.`,
        ]
      : []),
    `${counted(replayed, 'reject')} ${dryRun ? 'would be replayed. Nothing was changed' : 'replayed'}.`,
    ...notes.map((note) => `Not loaded: ${describeNote(note)}`),
  ];
  const isDone = run.status === 'succeeded' && notes.every(({ kind }) => kind === 'settled');
  report(
    options,
    { ...run, replayed, notes, changes },
    () => `${loadSummary(run, options)}\n\n${lines.map(printable).join('\n')}`,
    isDone ? 0 : 1,
  );
}

export function addReplay(program: Command): void {
  withChoiceOptions(
    addCommand(program, 'replay', "load the open rejects of a run or of a server's file, with their corrections"),
  )
    .option('--dry-run', 'show the changes, and make none')
    .option('--connection <name=url>', 'use this database for a connection', addConnection)
    .option('--target-dir <dir>', 'add to the target files that are here', absolute)
    .option('--param-file <file>', "a parameter file, in place of the workflow's and the session's", absolute)
    .option('--param <name=value>', 'a value that wins over the one that the run had', addPair)
    .option('--trust', 'allow paths outside the workspace')
    .action(replay);
}
