import type { Command } from 'commander';
import { counted } from '../engine/model/counted';
import { PortsideError } from '../engine/model/error';
import {
  type Preview,
  type RowValues,
  type Subject,
  spellValue,
  type Trace,
  type TraceRequest,
} from '../engine/model/inspection';
import type { Workspace } from '../engine/workspace/workspace';
import { addCommand, report, wholeNumber } from './command';
import { chosenRun, type HistoryOptions } from './history';
import { printable } from './terminal';

interface Options extends HistoryOptions {
  at?: string;
  when?: string;
  limit: number;
  trust?: boolean;
}

const spell = (values: RowValues): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${spellValue(value)}`)
    .join(' ');

function traceLines({ source, steps, endings, notes, run, error }: Trace): string[] {
  const visits = steps.flatMap(({ instance, says, input, outputs }, index) => [
    `${index + 1}. ${instance}`,
    ...(Object.keys(input).length ? [`   in   ${spell(input)}`] : []),
    ...says.map((sentence) => `   ${sentence}`),
    ...outputs.map(({ values, group }) => `   out  ${group ? `${group}: ` : ''}${spell(values)}`),
  ]);
  const verdict =
    run && (run.differences.length ? `This is not what run ${run.runId} did.` : `This agrees with run ${run.runId}.`);
  const since = run ? [verdict as string, ...run.differences, ...run.changes] : [];
  return [source, '', ...visits, '', ...endings, ...(error ? [error.message] : []), ...since, ...notes];
}

const rowLines = ({ instance, rows, isComplete, notes, error }: Preview): string[] => [
  ...rows.map(({ source, values }) => `${source}: ${spell(values)}`),
  `${isComplete ? '' : 'The first '}${counted(rows.length, 'row')} at ${instance}.`,
  ...(error ? [error.message] : []),
  ...notes,
];

async function sessionOfRun({ id }: Subject, options: Options): Promise<TraceRequest['run']> {
  if (options.run === undefined) return undefined;
  const { run, sessions } = await chosenRun(options);
  const record = sessions.find(({ mapping }) => mapping.toUpperCase() === id.name.toUpperCase())?.record;
  if (record) return { runId: run.runId, session: run.sessions.findIndex((session) => session.record === record) };
  throw new PortsideError('unknown-object', `Run ${run.runId} did not run the mapping ${id.name}.`);
}

async function inspect(
  workspace: Workspace,
  subject: Subject,
  source: string | undefined,
  options: Options,
): Promise<void> {
  const { at, when: condition, limit, trust } = options;
  const text = (lines: string[]): string => lines.map(printable).join('\n');
  if (source && !at && !condition) {
    const { traceRow } = await import('../engine/inspect/trace');
    const trace = await traceRow(workspace, { ...subject, source, trust, run: await sessionOfRun(subject, options) });
    return report(options, trace, () => text(traceLines(trace)));
  }
  if (source || !at || options.run !== undefined)
    throw new PortsideError(
      'usage',
      'Name a row, as in "emp.csv line 41", or find rows with --at INSTANCE. Only a row takes --run.',
    );
  const { previewMapping } = await import('../engine/inspect/preview');
  const preview = await previewMapping(workspace, { ...subject, selection: { instance: at }, condition, limit, trust });
  report(options, preview, () => text(rowLines(preview)));
}

async function trace(mapping: string, source: string | undefined, options: Options): Promise<void> {
  const { openWorkspace } = await import('../engine/workspace/workspace');
  const { findByName } = await import('../engine/workspace/find-by-name');
  const workspace = openWorkspace(options.workspace);
  await inspect(
    workspace,
    { id: findByName(workspace, mapping, ['mapping']), session: options.session },
    source,
    options,
  );
}

export function addTrace(program: Command): void {
  addCommand(
    program,
    'trace <mapping> [row]',
    'follow one row through a mapping, or find the rows that meet a condition',
  )
    .option('--at <instance>', 'list the rows that leave this instance')
    .option('--when <condition>', 'only those for which this expression is true')
    .option('--limit <n>', 'list this many at most', wholeNumber, 20)
    .option('--run <n>', "use this run's clock and parameters, and compare with what it kept", wholeNumber)
    .option('--session <name>', 'the session (default: the first that uses the mapping)')
    .option('--trust', 'allow Custom code, and paths outside the workspace')
    .action(trace);
}
