import type { Sqlite, SqliteStatement } from '../../connectors/sqlite/driver';
import type { TextBuffer } from '../../expression/values/text-buffer';
import type { LogLine, Outcome } from '../../model/run';
import { addKeptRow } from './add-cells';
import { type KeptColumn, logTime, openRecordFile, type Stage } from './record-file';
import { RowInserter, type RowJson } from './row-inserter';
import type { SpanRow } from './span-row';

export type Cells = (string | null)[];

/** What kept rows of one sort have in common. */
export interface Shape {
  instance: string;
  stage: Stage;
  outcome: Outcome;
  columns: KeptColumn[];
  code?: string;
  port?: string;
  /** Read with a row's line after it, as in `emp.csv line`. */
  place?: string;
  sourceColumns?: KeptColumn[];
  rowType?: number;
  /** How the rows show in the session log. */
  logging?: 'notice' | 'data';
}

export interface RowDetails {
  reason?: string;
  old?: unknown[];
  line?: number | string;
  sourceCells?: SpanRow;
  /** The columns whose places a decimal is to have. */
  scales?: KeptColumn[];
}

/** A stored shape, and the rows that it has had since the last flush. */
export interface Extent {
  readonly id: number;
  count: number;
  first: number;
  last: number;
}

export interface SpelledRow {
  text: TextBuffer;
  json: RowJson;
  line: number;
}

/** What a running session does with its record. */
export type SessionRecord = Omit<RecordWriter, 'close'>;

const json = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));

/** Writes a session's log and kept rows. They are outside the session's transaction, and survive its rollback. */
export class RecordWriter {
  private readonly database: Sqlite;
  private readonly rows: RowInserter;
  private readonly addLine: SqliteStatement;
  private readonly addShape: SqliteStatement;
  private readonly extents: Extent[] = [];
  private nextId: number;

  constructor(readonly path: string) {
    this.database = openRecordFile(path);
    // Rows are only appended, so a larger cache would hold pages that are never wanted again.
    this.database.pragma('cache_size = -1000');
    this.rows = new RowInserter(this.database);
    this.rows.time = logTime();
    this.addLine = this.database.prepare('insert into log values (?, ?, ?, ?, ?, ?)');
    this.addShape = this.database.prepare('insert into shapes values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
    this.nextId = this.database
      .prepare('select 1 + max(coalesce((select max(id) from log), 0), coalesce((select max(id) from rows), 0))')
      .pluck()
      .get() as number;
    this.database.exec('begin');
  }

  log(thread: string, code: string, text: string, severity: LogLine['severity'] = 'INFO'): void {
    this.rows.flush();
    this.rows.time = logTime();
    this.addLine.run(this.nextId++, this.rows.time, severity, thread, code, text);
  }

  shape(shape: Shape): Extent {
    const { instance, stage, outcome, code, port, columns, place, sourceColumns, rowType, logging } = shape;
    const fields = [instance, stage, outcome, code, port, json(columns), place, json(sourceColumns), rowType, logging];
    const id = Number(this.addShape.run(fields.map((field) => field ?? null)).lastInsertRowid);
    const extent = { id, count: 0, first: 0, last: 0 };
    this.extents.push(extent);
    return extent;
  }

  /** Values are stored as `display` spells them. */
  keep(shape: Extent, cells: SpanRow, { reason, old, line, sourceCells, scales }: RowDetails): void {
    this.add(shape, addKeptRow(this.rows.json, cells, old, sourceCells, scales), reason, line);
  }

  /** The same, for a row that `addKeptRow` has spelled. */
  keepSpelled(shape: Extent, { text, json, line }: SpelledRow, reason?: string): void {
    this.rows.json.addSpan(text, json.start, json.end);
    this.add(shape, json, reason, line);
  }

  private add(shape: Extent, json: RowJson, reason?: string, line?: number | string): void {
    const id = this.nextId++;
    if (shape.count++ === 0) shape.first = id;
    shape.last = id;
    this.rows.add(id, shape.id, reason ?? null, line ?? null, json);
  }

  /** A point to which `forgetLoaded` can go back. */
  mark(): number {
    return this.nextId;
  }

  /** Drops the rows that were kept as loaded since the mark, for a rollback has taken them back. */
  forgetLoaded(mark: number): void {
    this.flush();
    const loaded = `from rows where id >= ? and shape in (select id from shapes where outcome in ('inserted', 'updated', 'deleted'))`;
    const gone = `select shape, count(*) n ${loaded} group by shape`;
    this.database
      .prepare(`update extents set count = count - n from (${gone}) g where g.shape = extents.shape`)
      .run(mark);
    this.database.prepare(`delete ${loaded}`).run(mark);
  }

  /** Lets readers see what has been written, and makes it outlive this process. */
  publish(): void {
    this.flush();
    this.database.exec('commit; begin');
    this.rows.time = logTime();
  }

  /** Makes it outlive a power cut too. */
  sync(): void {
    this.flush();
    // A checkpoint syncs nothing unless it has a page to copy, and SQLite's own may have just copied them all.
    const touch = `pragma user_version = ${this.database.pragma('user_version', { simple: true })}`;
    this.database.exec(`commit; pragma synchronous = normal; ${touch}; pragma wal_checkpoint(passive); begin`);
  }

  close(): void {
    try {
      this.flush();
      if (this.database.inTransaction) this.database.exec('commit');
    } finally {
      this.database.close();
    }
  }

  private flush(): void {
    this.rows.flush();
    const extend = this.database.prepare(
      'insert into extents values (?, ?, ?, ?) on conflict do update set count = count + excluded.count, last = excluded.last',
    );
    for (const extent of this.extents) {
      if (extent.count) extend.run(extent.id, extent.count, extent.first, extent.last);
      extent.count = 0;
    }
  }
}
