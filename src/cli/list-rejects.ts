import { existsSync } from 'node:fs';
import { counted } from '../engine/model/counted';
import type { RejectQuery } from '../engine/model/rejects';
import type { KeptRow, Outcome } from '../engine/model/run';
import { filePaths, type RejectFile } from '../engine/rejects/reject-file';
import { type Reject, RejectStore, type Triage } from '../engine/rejects/reject-store';
import { columnIndicator, rowIndicatorWords } from '../engine/rejects/row-indicator';
import { fromRecord } from '../engine/workflow/log-text';
import { type ChoiceOptions, chosenLoad, readFile } from './reject-choice';
import { jsonArray, printAll, printable, quotedValue } from './terminal';

type Listed = KeptRow &
  Partial<Triage> & {
    session?: string;
    operation?: string;
    rowIndicator?: number;
    indicators?: Record<string, string>;
  };

const spell = (values: KeptRow['values']): string =>
  Object.keys(values)
    .map((name) => `${name}=${quotedValue(values[name])}`)
    .join(' ');

function* describe(
  rows: Iterable<Listed>,
  closing: (count: number) => string,
  namesSessions = false,
): Generator<string> {
  let count = 0;
  for (const row of rows) {
    const {
      id,
      session,
      source,
      instance,
      port,
      reason = row.outcome,
      values,
      sourceValues,
      old,
      status,
      owner,
      note,
    } = row;
    const place = [namesSessions && session, source, port ? `${instance}.${port}` : instance, row.operation];
    const state = [
      status !== 'open' && status,
      row.replayRun && `in run ${row.replayRun}`,
      owner && `(${owner})`,
      note,
    ].filter(Boolean);
    const own = spell(values);
    const from = status && sourceValues && spell(sourceValues);
    const lines = [
      `${status ? `#${id} ` : ''}${place.filter(Boolean).join(', ')}: ${reason}`,
      `  ${own}`,
      old && `  was ${spell(old)}`,
      from && from !== own && `  from ${from}`,
      row.edits && `  corrected ${spell(row.edits)}`,
      row.attempt && `  last replay: ${row.attempt}`,
      state.length > 0 && `  ${state.join(' ')}`,
    ];
    yield lines.map((line) => (line ? `${printable(line)}\n` : '')).join('');
    count++;
  }
  yield `${printable(closing(count))}\n`;
}

function* fromStore(path: string, query: RejectQuery): Generator<Reject> {
  if (!existsSync(path)) return;
  const store = new RejectStore(path);
  try {
    yield* store.each(query);
  } finally {
    store.close();
  }
}

const listed = ({ shape, stage, rowType, line, time, columns, sourceColumns, old, ...row }: Reject): Listed => row;

function withIndicators(reject: Reject): Listed {
  if (reject.code === 'unreadable') return listed(reject);
  const marks = reject.columns.map(({ name }) => [name, columnIndicator(reject, name)]);
  const row = reject.rowType >= 0 && { rowIndicator: reject.rowType, operation: rowIndicatorWords(reject.rowType) };
  return Object.assign(listed(reject), row, { indicators: Object.fromEntries(marks) });
}

/** Prints the first rows while the rest of the file is still being read. */
export async function listFile(options: ChoiceOptions, query: RejectQuery): Promise<void> {
  const steps = await readFile(options);
  let file!: RejectFile;
  const counts = { read: 0, unreadable: 0 };
  function* rows(): Generator<Listed> {
    let after = 0;
    for (file of steps) {
      for (const reject of fromStore(filePaths(options.workspace, file.key).record, { ...query, after })) {
        after = reject.id;
        counts[reject.code === 'unreadable' ? 'unreadable' : 'read']++;
        yield withIndicators(reject);
      }
    }
  }
  const closing = (): string =>
    `${counted(counts.read, 'rejected row')} in ${file.name}${file.reading.label && `, read as ${file.reading.label}`}.`;
  await printAll(options.json ? jsonArray(rows()) : describe(rows(), closing));
  const warn = (text: string): boolean => process.stderr.write(`portside: ${printable(text)}\n`);
  if (file.rivals.length)
    warn(`${file.name} fits ${file.rivals.slice(0, 5).join(', ')} just as well. --target chooses.`);
  if (counts.unreadable)
    warn(
      `${counted(counts.unreadable, 'line')} of ${file.name} cannot be read as ${file.reading.label}. --code unreadable lists them.`,
    );
  if (counts.unreadable && !counts.read && !query.filters?.length && !query.ids) process.exitCode = 2;
}

export async function listRun(options: ChoiceOptions, query: RejectQuery, outcome: Outcome): Promise<void> {
  const { run, sessions } = await chosenLoad(options);
  function* rows(): Generator<Listed> {
    for (const { file, path } of sessions) {
      const session = path.join('.');
      if (outcome === 'rejected') for (const reject of fromStore(file, query)) yield { session, ...listed(reject) };
      else
        for (const row of fromRecord(file, (reader) => reader.eachRow({ ...query, outcome })))
          yield { session, ...row };
    }
  }
  const isNarrowed = Object.values(query).flat().some(Boolean);
  const closing = (count: number): string =>
    `${counted(count, `${outcome} row`)} ${isNarrowed ? 'chosen' : 'kept'} from run ${run.runId} of ${run.name}.`;
  await printAll(options.json ? jsonArray(rows()) : describe(rows(), closing, run.sessions.length > 1));
}
