import { RowError } from '../expression/row-error';
import { type DateFormatter, dateFormatter } from '../expression/values/date-format';
import { parseIso } from '../expression/values/timestamp';
import type { Context } from './context';
import type { KeptColumn, Stage } from './record/record-file';
import { type FullRow, RecordReader } from './record/record-reader';

const ERROR_TYPES: Record<Stage, number> = { reader: 1, writer: 2, transformation: 3 };
const ERROR_CODES: Record<Stage, number> = { reader: 21090, writer: 8114, transformation: 7007 };
const INDICATORS: Record<string, string> = { truncated: 'T', overflow: 'O', 'too-many-digits': 'O' };

/** Seconds since 1970, of a local time. */
export const utcSeconds = (local: string): number => Math.floor(new Date(local.replace(' ', 'T')).getTime() / 1000);

const attributes = (columns: KeptColumn[] = []): string | null =>
  columns.map(({ name, type }) => `${name}:${type}`).join(',') || null;

function entryOf({ config, job }: Context, row: FullRow, sequence: number, format: DateFormatter | RowError) {
  const rowData = (columns: KeptColumn[], values: FullRow['values'], guilty?: string): string =>
    columns
      .map(({ name, type }) => {
        const value = values[name];
        if (value === null) return 'N:';
        if (type === 'binary') return 'B:';
        const date = type === 'date/time' ? parseIso(value) : undefined;
        const text = !date || date instanceof RowError || format instanceof RowError ? value : format(date);
        return `${(name === guilty && INDICATORS[row.code as string]) || 'D'}:${text}`;
      })
      .join(config.dataDelimiter);

  const mapplet = job.plan.graph.nodes.find(({ name }) => name === row.instance)?.mapplet?.instance;
  const withSource = config.logSourceRowData;
  return {
    TRANS_MAPPLET_INST: mapplet ?? 'n/a',
    MAPPLET_INST_NAME: mapplet ?? 'n/a',
    TRANS_NAME: mapplet ? row.instance.slice(mapplet.length + 1) : row.instance,
    TRANS_GROUP: row.stage === 'reader' ? 'output' : 'input',
    TRANS_PART_INDEX: 1,
    // It joins a message to its data, so no two errors share one.
    TRANS_ROW_ID: sequence,
    TRANS_ATTR: attributes(row.columns),
    TRANS_ROW_DATA: config.logRowData ? rowData(row.columns, row.values, row.port) : null,
    ERROR_SEQ_NUM: sequence,
    ERROR_TIMESTAMP: row.time,
    ERROR_UTC_TIME: utcSeconds(row.time),
    ERROR_CODE: ERROR_CODES[row.stage],
    ERROR_MSG: `${row.port ? `Port [${row.port}]: ` : ''}${row.reason}`,
    ERROR_TYPE: ERROR_TYPES[row.stage],
    SOURCE_MAPPLET_INST: 'n/a',
    SOURCE_NAME: withSource ? (row.source?.replace(/ (line|row|where) .*$/s, '') ?? null) : null,
    SOURCE_ATTR: withSource ? attributes(row.sourceColumns) : null,
    SOURCE_ROW_ID: withSource && typeof row.line === 'number' ? row.line : -1,
    SOURCE_ROW_TYPE: row.rowType,
    SOURCE_ROW_DATA:
      withSource && row.sourceColumns && row.sourceValues ? rowData(row.sourceColumns, row.sourceValues) : null,
  };
}

export type ErrorEntry = ReturnType<typeof entryOf>;

/** The session's rejects, in the terms of PowerCenter's row error log. */
export function* errorEntries(context: Context): Generator<ErrorEntry> {
  const reader = new RecordReader(context.record.path);
  try {
    const format = dateFormatter(context.config.dateFormat);
    let sequence = 0;
    for (const row of reader.eachFullRow({ outcome: 'rejected' })) yield entryOf(context, row, ++sequence, format);
  } finally {
    reader.close();
  }
}
