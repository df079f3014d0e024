import { counted } from '../engine/model/counted';
import {
  concerns,
  formatElapsed,
  type RunSummary,
  rejectedRows,
  type SessionRun,
  total,
} from '../engine/model/run-summary';
import { type CommonOptions, nextCommand } from './command';
import { printableLines, table } from './terminal';

const MOST_IDLE_TASKS = 5;
const ENDINGS: Partial<Record<RunSummary['status'], string>> = { stopped: 'was stopped', aborted: 'was aborted' };

function headline(run: RunSummary): string {
  const found = concerns(run);
  const kind = run.dryRun ? 'Dry run' : 'Run';
  const ending = `${ENDINGS[run.status] ?? run.status} in ${formatElapsed(run)}`;
  return `${kind} ${run.runId}: ${run.name} ${ending}${found.length ? `, with ${found.join(', ')}` : ''}.`;
}

function sessionLines(session: SessionRun): string[] {
  const { sources, targets, altered, rowErrors, firstRowError, error } = session;
  const counts = [
    ['', 'read', 'inserted', 'updated', 'deleted', 'rejected'],
    ...sources.map(({ name, read, rejected }) => [name, read, '', '', '', rejected]),
    ...targets.map(({ name, inserted, updated, deleted, rejected }) => [
      name,
      '',
      inserted,
      updated,
      deleted,
      rejected,
    ]),
  ];
  const notes = [
    ...targets.flatMap(({ name, unmatched }) =>
      unmatched ? [`${name}: ${counted(unmatched, 'row')} matched no row`] : [],
    ),
    ...altered.map(({ instance, port, code, count }) => {
      return `${port ? `${instance}.${port}` : instance}: ${counted(count, 'value')} altered (${code})`;
    }),
    rowErrors && firstRowError && `${counted(rowErrors, 'row error')}. The first: ${firstRowError.message}`,
    ['source', 'full'].includes(session.pushdown) && `Pushdown: ${session.pushdown}.`,
    error && `Error: ${error.message}`,
  ];
  return [
    `${session.path.join('.')}: ${session.status} in ${formatElapsed(session)}`,
    ...(counts.length > 1 ? table(counts, '  ') : []),
    ...notes.flatMap((note) => (note ? [`  ${note}`] : [])),
  ];
}

function listed(label: string, all: string[], most = Number.POSITIVE_INFINITY): string[] {
  const names = [...new Set(all)];
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return names.length ? [`${label}: ${names.slice(0, most).join(', ')}${rest}`] : [];
}

function closingLines(run: RunSummary, options: CommonOptions): string[] {
  const { tasks, sessions, error, runId } = run;
  const failed = tasks.filter((task) => task.error && task.type !== 'session' && task.type !== 'worklet');
  const idle = tasks.filter((task) => task.status === 'not-started' && task.type !== 'start');
  const rejects = total(sessions, rejectedRows);
  const isTold = error?.code === 'task-failed' || sessions.some((session) => session.error?.code === error?.code);
  return [
    ...failed.map((task) => `${task.path.join('.')}: ${task.status}. ${task.error?.message}`),
    ...(error && !isTold ? [`Error: ${error.message}`] : []),
    ...run.log.filter((line) => line.severity === 'WARNING').map((line) => `Warning: ${line.text}`),
    ...listed(
      'Not run',
      idle.map((task) => task.path.join('.')),
      MOST_IDLE_TASKS,
    ),
    ...listed('Stand-in connections', run.standIns),
    ...listed(
      "Parameters with no value, which took their type's default",
      sessions.flatMap((session) => session.defaulted),
    ),
    ...(run.dryRun ? ['Nothing was kept: every session was rolled back.'] : []),
    ...(rejects && !run.request?.replay
      ? [`See the rejected rows with: ${nextCommand(options, `rejects --run ${runId}`)}`]
      : []),
  ];
}

function parameterLines({ parameters }: RunSummary): string[] {
  if (!parameters.length) return ['No parameters were used.'];
  const rows = parameters.map(({ path, name, value, origin }) => [path.join('.'), name, value ?? 'NULL', origin]);
  return table([['task', 'parameter', 'value', 'from'], ...rows]);
}

export function loadSummary(run: RunSummary, options: CommonOptions, withParameters = false): string {
  const blocks = [
    [headline(run)],
    ...run.sessions.map(sessionLines),
    withParameters ? parameterLines(run) : [],
    closingLines(run, options),
  ];
  return printableLines(blocks.flatMap((lines) => (lines.length ? [lines.join('\n')] : [])).join('\n\n'));
}
