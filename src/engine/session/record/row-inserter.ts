import type { Sqlite, SqliteStatement } from '../../connectors/sqlite/driver';
import { TextBuffer } from '../../expression/values/text-buffer';

const STATEMENT_ROWS = 64;
const MOST_BYTES = 1 << 20;
/** What is bound for a row: its shape, reason and line, where its JSON starts, and the length of each of its three parts. */
const WIDTH = 7;

/** The first row is given its id, and SQLite counts on from there. A part with no length is NULL. */
function insertSql(rows: number): string {
  const values = Array.from({ length: rows }, (_, row) => `(${row ? 'null' : '@id'}${', ?'.repeat(WIDTH)})`);
  const part = (offset: string, length: string): string =>
    `cast(substr(@json, column5 + ${offset}, ${length}) as text)`;
  return `insert into rows (id, time, shape, reason, line, cells, old, source_cells)
    select column1, @time, column2, column3, column4,
      ${part('1', 'column6')}, ${part('1 + column6', 'column7')}, ${part('1 + column6 + ifnull(column7, 0)', 'column8')}
    from (values ${values})`;
}

/** Where the JSON of a row's values, of its old values and of its source row lie in a buffer, one after another. */
export interface RowJson {
  start: number;
  cellsEnd: number;
  oldEnd: number;
  end: number;
}

/** Inserts kept rows whose ids are consecutive, many a statement. It makes no string of their JSON. */
export class RowInserter {
  readonly json = new TextBuffer();
  time = 0;
  private values: unknown[] = [];
  private readonly statements = new Map<number, SqliteStatement>();
  private firstId = 0;

  constructor(private readonly database: Sqlite) {}

  /** Adds the row whose JSON has just been added. `where` may tell of the place that it was copied from. */
  add(id: number, shape: number, reason: string | null, line: number | string | null, where: RowJson): void {
    const { start, cellsEnd, oldEnd, end } = where;
    const { values, json } = this;
    if (values.length === 0) this.firstId = id;
    const at = json.used - (end - start);
    values.push(shape, reason, line, at, cellsEnd - start, oldEnd - cellsEnd || null, end - oldEnd || null);
    if (values.length === STATEMENT_ROWS * WIDTH || json.used > MOST_BYTES) this.flush();
  }

  flush(): void {
    const { values, json, firstId: id, time } = this;
    const rows = values.length / WIDTH;
    if (rows === 0) return;
    const named = { id, time, json: json.bytes.subarray(0, json.used) };
    this.values = [];
    json.used = 0;
    if (!this.statements.has(rows)) this.statements.set(rows, this.database.prepare(insertSql(rows)));
    this.statements.get(rows)?.run(named, ...values);
  }
}
