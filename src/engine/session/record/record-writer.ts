import type { Sqlite, SqliteStatement } from '../../connectors/sqlite/driver';
import type { TextBuffer } from '../../expression/values/text-buffer';
import type { LogLine, Outcome } from '../../model/run';
import { addKeptRow } from './add-cells';
import { type KeptColumn, logTime, openRecordFile, type Stage } from './record-file';
import { RowInserter } from './row-inserter';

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
  sourceCells?: Cells;
}

export interface SpelledRow {
  text: TextBuffer;
  start: number;
  end: number;
  line: number;
}

const json = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));

/** Writes a session's log and kept rows. They are outside the session's transaction, and survive its rollback. */
export class RecordWriter {
  private readonly database: Sqlite;
  private readonly rows: RowInserter;
  private readonly addLine: SqliteStatement;
  private readonly addShape: SqliteStatement;
  /** By shape, of the rows kept since the last flush. */
  private extents: { count: number; first: number; last: number }[] = [];
  private nextId: number;
  private time = logTime();

  constructor(readonly path: string) {
    this.database = openRecordFile(path);
    // Rows are only appended, so a larger cache would hold pages that are never wanted again.
    this.database.pragma('cache_size = -1000');
    this.rows = new RowInserter(this.database);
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
    this.time = logTime();
    this.addLine.run(this.nextId++, this.time, severity, thread, code, text);
  }

  shape(shape: Shape): number {
    const { instance, stage, outcome, code, port, columns, place, sourceColumns, rowType, logging } = shape;
    const fields = [instance, stage, outcome, code, port, json(columns), place, json(sourceColumns), rowType, logging];
    return Number(this.addShape.run(fields.map((field) => field ?? null)).lastInsertRowid);
  }

  /** Values are stored as `display` spells them. */
  keep(shape: number, cells: unknown[], { reason, old, line, sourceCells }: RowDetails): void {
    addKeptRow(this.rows.json, cells, old, sourceCells);
    this.add(shape, reason, line);
  }

  /** The same, for a row that `addKeptRow` has spelled. */
  keepSpelled(shape: number, { text, start, end, line }: SpelledRow, reason?: string): void {
    this.rows.json.addSpan(text, start, end);
    this.add(shape, reason, line);
  }

  private add(shape: number, reason?: string, line?: number | string): void {
    this.extents[shape] ??= { count: 0, first: this.nextId, last: 0 };
    const extent = this.extents[shape];
    extent.count++;
    extent.last = this.nextId;
    this.rows.add(this.nextId++, shape, this.time, reason ?? null, line ?? null);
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
    this.time = logTime();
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
    this.extents.forEach(({ count, first, last }, shape) => void extend.run(shape, count, first, last));
    this.extents = [];
  }
}
