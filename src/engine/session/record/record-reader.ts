import type { Sqlite } from '../../connectors/sqlite/driver';
import type { RowQuery } from '../../model/row-query';
import type { KeptRow, LogLine, Outcome } from '../../model/run';
import { total } from '../../model/run-summary';
import { type KeptColumn, openRecordFile, type Stage } from './record-file';
import {
  LOG_CODES,
  LOG_TEXT,
  type LogQuery,
  type Selection,
  type StoredShape,
  selectLog,
  selectRows,
} from './record-query';
import { type Cells, RecordWriter } from './record-writer';

export type { RowField, RowQuery } from '../../model/row-query';
export type { LogQuery } from './record-query';

export interface Page {
  offset: number;
  limit: number;
}

export interface RowGroup {
  instance: string;
  outcome: Outcome;
  columns: KeptColumn[];
  count: number;
}

/** A kept row with all that the record knows of it. */
export interface FullRow extends KeptRow {
  shape: number;
  stage: Stage;
  rowType: number;
  line: number | string | null;
  time: string;
  columns: KeptColumn[];
  sourceColumns?: KeptColumn[];
}

type StoredRow = [number, number, string, string | null, string, string | null, number | string | null, string | null];

const ROW_COLUMNS = "id, shape, datetime(time, 'unixepoch'), reason, cells, old, line, source_cells";

const LOG = `
  select id, datetime(time, 'unixepoch') time, severity, thread, code, text from log
  union all
  select rows.id, datetime(time, 'unixepoch'), iif(code = 'dd-reject', 'WARNING', 'ERROR'),
    case stage when 'reader' then 'READER_1_1_1' when 'writer' then 'WRITER_1_*_1' else 'TRANSF_1_1_1' end,
    case stage ${Object.entries(LOG_CODES)
      .map(([stage, code]) => `when '${stage}' then '${code}'`)
      .join(' ')} end,
    ${LOG_TEXT}
  from rows cross join shapes on shapes.id = shape`;

const LOG_BATCH = 5000;

/** Copying one of these takes a fraction of the time of building it. */
const blankRows = new WeakMap<KeptColumn[], KeptRow['values']>();

function named(columns: KeptColumn[], json: string): KeptRow['values'] {
  if (!blankRows.has(columns)) blankRows.set(columns, Object.fromEntries(columns.map(({ name }) => [name, null])));
  const values = { ...blankRows.get(columns) };
  const cells: Cells = JSON.parse(json);
  for (let index = 0; index < columns.length; index++) values[columns[index].name] = cells[index];
  return values;
}

/** Reads one session's log and kept rows, a page at a time. It sees them as they were when it was opened. */
export class RecordReader {
  protected readonly database: Sqlite;
  /** Those that have rows. */
  readonly shapes: StoredShape[];
  private readonly shapesById: Map<number, StoredShape>;

  constructor(path: string) {
    this.database = openRecordFile(path);
    this.database.exec('begin');
    const stored = this.database
      .prepare('select *, row_type rowType from shapes join extents on shape = id where count > 0 order by id')
      .all() as (StoredShape & { columns: string; source_columns: string | null })[];
    this.shapes = stored.map((shape) => ({
      ...shape,
      columns: JSON.parse(shape.columns),
      sourceColumns: shape.source_columns ? JSON.parse(shape.source_columns) : undefined,
    }));
    this.shapesById = new Map(this.shapes.map((shape) => [shape.id, shape]));
  }

  /** What has been kept, by instance and outcome. */
  groups(): RowGroup[] {
    const groups = new Map<string, RowGroup>();
    for (const { instance, outcome, columns, count } of this.shapes) {
      const group = groups.get(`${outcome} ${instance}`) ?? { instance, outcome, columns: [], count: 0 };
      group.columns.push(...columns.filter(({ name }) => !group.columns.some((column) => column.name === name)));
      group.count += count;
      groups.set(`${outcome} ${instance}`, group);
    }
    return [...groups.values()];
  }

  rows(query: RowQuery, page: Page): { total: number; rows: KeptRow[] } {
    const { total, ids } = this.pageOf(this.select(query), page);
    return { total, rows: this.stored(ids).map((row) => this.keptRow(row)) };
  }

  *eachRow(query: RowQuery): Generator<KeptRow> {
    for (const row of this.iterate(query)) yield this.keptRow(row);
  }

  *eachFullRow(query: RowQuery): Generator<FullRow> {
    for (const row of this.iterate(query)) yield this.fullRow(row);
  }

  log(query: LogQuery, page: Page): { total: number; lines: LogLine[] } {
    const selection = selectLog(this.shapes, query);
    if (selection.total !== undefined) selection.total += this.count({ ...selection, parts: [selection.parts[0]] });
    const { total, ids } = this.pageOf(selection, page);
    return { total, lines: this.logLines(ids) };
  }

  *eachLogLine(query: LogQuery = {}): Generator<LogLine> {
    const selection = selectLog(this.shapes, query);
    for (let ids = [0]; ids.length; yield* this.logLines(ids))
      ids = this.ids(after(selection, ids.at(-1) as number), { offset: 0, limit: LOG_BATCH });
  }

  close(): void {
    this.database.close();
  }

  protected select(query: RowQuery): Selection {
    return selectRows(this.shapes, query);
  }

  /** It scans the rows once at most, unless they are both filtered and sorted. */
  protected pageOf(selection: Selection, page: Page): { total: number; ids: number[] } {
    const ids = this.ids(selection, page);
    if (selection.total !== undefined) return { total: selection.total, ids };
    const seen = page.offset + ids.length;
    if (ids.length < page.limit && (ids.length || !page.offset)) return { total: seen, ids };
    if (selection.order || !ids.length) return { total: this.count(selection), ids };
    return { total: seen + this.count(after(selection, ids.at(-1) as number)), ids };
  }

  protected stored(ids: number[]): StoredRow[] {
    const read = this.database.prepare(`select ${ROW_COLUMNS} from rows where id = ?`).raw();
    return ids.map((id) => read.get(id) as StoredRow);
  }

  protected fullRow(row: StoredRow): FullRow {
    const { id: shape, stage, rowType, columns, sourceColumns } = this.shapesById.get(row[1]) as StoredShape;
    const facts = { shape, stage, rowType: rowType ?? 0, line: row[6], time: row[2], columns, sourceColumns };
    return Object.assign(this.keptRow(row), facts);
  }

  private ids({ parts, values, order }: Selection, { offset, limit }: Page): number[] {
    const sql = `${parts.map((part) => `select id ${part}`).join(' union all ')} order by ${order}id limit ? offset ?`;
    return this.database.prepare(sql).pluck().all(limit, offset, values) as number[];
  }

  private count({ parts, values }: Selection): number {
    return total(parts, (part) => this.database.prepare(`select count(*) ${part}`).pluck().get(values) as number);
  }

  private logLines(ids: number[]): LogLine[] {
    const read = this.database.prepare(`select * from (${LOG}) where id = ?`);
    return ids.map((id) => read.get(id) as LogLine);
  }

  private iterate(query: RowQuery): Iterable<StoredRow> {
    const { parts, order, values } = this.select(query);
    const statement = this.database.prepare(`select ${ROW_COLUMNS} ${parts[0]} order by ${order}id`).raw();
    return statement.iterate(values) as Iterable<StoredRow>;
  }

  private keptRow([id, shape, , reason, cells, old, line, sourceCells]: StoredRow): KeptRow {
    const { instance, outcome, code, port, place, columns, sourceColumns } = this.shapesById.get(shape) as StoredShape;
    const row: KeptRow = { id, instance, outcome, values: named(columns, cells) };
    if (old) row.old = named(columns, old);
    if (code) row.code = code;
    if (reason) row.reason = reason;
    if (port) row.port = port;
    if (place) row.source = `${place} ${line}`;
    if (sourceColumns && sourceCells) row.sourceValues = named(sourceColumns, sourceCells);
    return row;
  }
}

const after = (selection: Selection, id: number): Selection => ({
  ...selection,
  // SQLite seeks by the first lower bound that it meets.
  parts: selection.parts.map((part) => part.replace(' where ', ` where id > ${id} and `)),
});

export function readRecord<T>(path: string, read: (reader: RecordReader) => T): T {
  const reader = new RecordReader(path);
  try {
    return read(reader);
  } finally {
    reader.close();
  }
}

/** Adds lines to the log of a session that is not running. */
export function appendLog(path: string, lines: Omit<LogLine, 'id' | 'time'>[]): void {
  const writer = new RecordWriter(path);
  for (const { thread, code, text, severity } of lines) writer.log(thread, code, text, severity);
  writer.close();
}

/** Removes the kept rows for good, and leaves the log's own lines. */
export function dropKeptRows(path: string): void {
  const database = openRecordFile(path);
  database.exec('delete from rows; delete from shapes; delete from extents; vacuum');
  database.close();
}
