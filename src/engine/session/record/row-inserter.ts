import type { Sqlite, SqliteStatement } from '../../connectors/sqlite/driver';
import { TextBuffer } from '../../expression/values/text-buffer';

const STATEMENT_ROWS = 64;
const MOST_BYTES = 1 << 20;
const COLUMNS = ['shape', 'time', 'reason', 'line', 'cells', 'old', 'source_cells'];
/** So many of the columns come first, and the rest hold JSON. */
const FACTS = 4;

/**
 * Inserts kept rows whose ids are consecutive, many a statement. A row costs mostly what it has to bind, so a column
 * that is the same in all of a statement's rows is bound once.
 */
export class RowInserter {
  private readonly facts: unknown[] = [];
  /** The rows' JSON columns, as `addKeptRow` spells them. */
  readonly json = new TextBuffer();
  /** By a bit for each column that is bound for every row. */
  private readonly statements = new Map<number, SqliteStatement>();
  private readonly one: SqliteStatement;
  private firstId = 0;

  constructor(private readonly database: Sqlite) {
    this.one = database.prepare(`insert into rows (id, ${COLUMNS}) values (?, ${COLUMNS.map(() => '?')})`);
  }

  /** Adds the row whose JSON columns have just been given. */
  add(id: number, shape: number, time: number, reason: string | null, line: number | string | null): void {
    if (this.facts.length === 0) this.firstId = id;
    if (this.facts.push(shape, time, reason, line) === STATEMENT_ROWS * FACTS || this.json.used > MOST_BYTES)
      this.flush();
  }

  flush(): void {
    const { json, firstId } = this;
    const facts = this.facts.splice(0);
    if (!facts.length) return;
    const lines = json.bytes.toString('utf8', 0, json.used).split('\n');
    json.used = 0;
    const valueAt = (row: number, column: number): unknown =>
      column < FACTS ? facts[row * FACTS + column] : lines[row * (COLUMNS.length - FACTS) + column - FACTS] || null;
    const count = facts.length / FACTS;
    if (count === STATEMENT_ROWS) this.insertAll(valueAt);
    else for (let row = 0; row < count; row++) this.one.run(firstId + row, ...COLUMNS.map((_, at) => valueAt(row, at)));
  }

  private insertAll(valueAt: (row: number, column: number) => unknown): void {
    const values: unknown[] = [];
    const varying: number[] = [];
    let key = 0;
    for (let column = 0; column < COLUMNS.length; column++) {
      const first = valueAt(0, column);
      let row = 1;
      while (row < STATEMENT_ROWS && valueAt(row, column) === first) row++;
      if (row === STATEMENT_ROWS) values.push(first);
      else {
        varying.push(column);
        key |= 1 << column;
      }
    }
    values.push(this.firstId);
    for (let row = 0; row < STATEMENT_ROWS; row++) for (const column of varying) values.push(valueAt(row, column));
    if (!this.statements.has(key)) this.statements.set(key, this.prepare(varying));
    this.statements.get(key)?.run(...values);
  }

  /** The first row is given its id, and SQLite counts on from there. */
  private prepare(varying: number[]): SqliteStatement {
    const selected = COLUMNS.map((_, at) => (varying.includes(at) ? `column${varying.indexOf(at) + 2}` : '?'));
    const rows = Array.from(
      { length: STATEMENT_ROWS },
      (_, row) => `(${[row ? 'null' : '?', ...varying.map(() => '?')]})`,
    );
    return this.database.prepare(`insert into rows (id, ${COLUMNS}) select column1, ${selected} from (values ${rows})`);
  }
}
