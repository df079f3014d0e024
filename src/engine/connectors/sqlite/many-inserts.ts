import { sameSpans } from '../../expression/values/spans';
import { LENGTH_BITS, LONG_TEXT, NULL_CELL, NUMBER_CELL, OTHER_CELL, TEXT_CELL, textCell } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { Sqlite, SqliteStatement } from './driver';
import { type ManyAtOnce, rowsPerStatement, valuesClause } from './many-rows';

const MOST_STATEMENTS = 16;

/**
 * How a column reaches SQLite: as a place in the rows' bytes, as just a start there where the texts are of even length,
 * as a value for each row, as one value for all, or not at all, where SQLite would choose the very same row ids.
 */
type Way = 'text' | 'even' | 'each' | 'same' | 'serial';

const DIVISORS: Partial<Record<Way, number>> = { text: 1, even: LONG_TEXT };

/** The column that is the table's row id, an INSERT's head without it, and the query for the id that SQLite would choose next. */
export interface Serial {
  column: number;
  head: string;
  next: SqliteStatement;
}

/** One statement, and the room for its values. */
interface Form {
  statement: SqliteStatement;
  values: unknown[];
  /** The columns that are bound for each row, and for each of them what a place is divided by, or 0 for a value. */
  columns: Int32Array;
  divisors: Int32Array;
  /** The columns for which something is bound once. */
  shared: number[];
}

function isSame(rows: BatchReader, indexes: Int32Array, column: number): boolean {
  const { starts, tags, cells } = rows.batch;
  const first = starts[indexes[0]] + column;
  for (let row = 1; row < indexes.length; row++) {
    const at = starts[indexes[row]] + column;
    if (tags[at] !== tags[first] || tags[at] === OTHER_CELL) return false;
    if (tags[at] !== TEXT_CELL) {
      if (!Object.is(cells[at], cells[first])) return false;
    } else if (
      !sameSpans(rows.text, rows.startOf(at), rows.endOf(at), rows.text, rows.startOf(first), rows.endOf(first))
    )
      return false;
  }
  return true;
}

/** The length of all the column's texts, or -1 if they differ. Undefined if it holds anything but text and NULL. */
function textLength(
  { batch: { starts, tags, cells } }: BatchReader,
  indexes: Int32Array,
  column: number,
): number | undefined {
  let anyBits = 0;
  let allBits = LONG_TEXT - 1;
  for (let row = 0; row < indexes.length; row++) {
    const at = starts[indexes[row]] + column;
    if (tags[at] === NULL_CELL) continue;
    if (tags[at] !== TEXT_CELL) return undefined;
    anyBits |= cells[at];
    allBits &= cells[at];
  }
  return (anyBits & (LONG_TEXT - 1)) === allBits ? allBits : -1;
}

function countsFrom(
  { batch: { starts, tags, cells } }: BatchReader,
  indexes: Int32Array,
  column: number,
  first: number,
): boolean {
  for (let row = 0; row < indexes.length; row++) {
    const at = starts[indexes[row]] + column;
    if (tags[at] !== NUMBER_CELL || cells[at] !== first + row) return false;
  }
  return true;
}

/** An INSERT of many rows. Most of its cost is in binding, so it binds no string, and nothing that it need not. */
export class ManyInserts implements ManyAtOnce {
  readonly size: number;
  private readonly forms = new Map<string, Form>();
  /** A cast reads bytes in the database's own encoding. */
  private readonly takesBytes: boolean;
  private ways: Way[] = [];
  /** By column: the one value, or the even length. */
  private readonly shared: unknown[] = [];
  private chosen: { plain?: Form; serial?: Form } = {};

  constructor(
    private readonly database: Sqlite,
    private readonly head: string,
    private readonly width: number,
    private readonly serial?: Serial,
  ) {
    this.size = rowsPerStatement(width);
    this.takesBytes = database.pragma('encoding', { simple: true }) === 'UTF-8';
  }

  /** Looks at the rows that the next statements will be given. */
  survey(rows: BatchReader, indexes: Int32Array): void {
    if (indexes.length < this.size) return;
    this.chosen = {};
    this.ways = Array.from({ length: this.width }, (_, column) => {
      if (isSame(rows, indexes, column)) {
        this.shared[column] = rows.loneCell(rows.batch.starts[indexes[0]] + column);
        return 'same';
      }
      const length = this.takesBytes ? textLength(rows, indexes, column) : undefined;
      this.shared[column] = length;
      return length === undefined ? 'each' : length < 0 ? 'text' : 'even';
    });
  }

  /** The rows lie in the batch's order. If one is refused, none is inserted. */
  run(rows: BatchReader, indexes: Int32Array): number {
    const { statement, values, columns, divisors, shared } = this.formFor(rows, indexes);
    const { starts, tags, cells } = rows.batch;
    let bound = 0;
    for (; bound < shared.length; bound++) values[bound] = this.shared[shared[bound]];
    let offset = Number.NaN;
    let last = -1;
    for (let row = 0; row < indexes.length; row++) {
      const first = starts[indexes[row]];
      for (let column = 0; column < columns.length; column++) {
        const at = first + columns[column];
        if (tags[at] === NULL_CELL) values[bound++] = null;
        else if (divisors[column] === 0) values[bound++] = tags[at] === NUMBER_CELL ? cells[at] : rows.cell(at);
        else {
          last = at;
          if (Number.isNaN(offset)) offset = textCell(rows.startOf(at) - 1, rows.startOf(at) - 1);
          values[bound++] = Math.floor((cells[at] - offset) / divisors[column]);
        }
      }
    }
    // With a byte to spare, since a part of an empty blob is NULL.
    const end = (last < 0 ? 0 : rows.endOf(last)) + 1;
    values[bound] = { text: rows.text.bytes.subarray(offset / LONG_TEXT + 1 || 0, end) };
    return Reflect.apply(statement.run, statement, values).changes / this.size;
  }

  private formFor(rows: BatchReader, indexes: Int32Array): Form {
    const { serial, ways, chosen } = this;
    const { starts, cells } = rows.batch;
    const first = serial ? cells[starts[indexes[0]] + serial.column] : 0;
    const mayBeSerial = serial && first > 0 && Number.isSafeInteger(first + this.size);
    if (mayBeSerial && countsFrom(rows, indexes, serial.column, first) && serial.next.get() === first) {
      chosen.serial ??= this.form(ways.with(serial.column, 'serial'));
      return chosen.serial;
    }
    chosen.plain ??= this.form(ways);
    return chosen.plain;
  }

  private form(ways: Way[]): Form {
    const known = this.forms.get(`${ways}`);
    if (known) return known;
    if (this.forms.size === MOST_STATEMENTS) this.forms.clear();
    const columnsThat = (...wanted: Way[]): number[] =>
      ways.flatMap((way, column) => (wanted.includes(way) ? column : []));
    const columns = columnsThat('text', 'even', 'each');
    const part = (place: string): string => `CAST(substr(@text, ${place}) AS TEXT)`;
    const selected = ways.flatMap((way, column) => {
      const cell = `column${columns.indexOf(column) + 1}`;
      const text = part(`${cell} >> ${LENGTH_BITS}, ${cell} & ${LONG_TEXT - 1}`);
      return { text, even: part(`${cell}, ?`), each: cell, same: '?', serial: [] }[way];
    });
    const head = ways.includes('serial') ? this.serial?.head : this.head;
    const rows = columns.length ? valuesClause(columns.length, this.size) : `VALUES ${Array(this.size).fill('(0)')}`;
    const form = {
      // Unless it calls a function, SQLite keeps the rows before one that a STRICT table refuses.
      statement: this.database.prepare(`${head} SELECT ${selected} FROM (${rows}) WHERE length(@text)`),
      values: [null],
      columns: Int32Array.from(columns),
      divisors: Int32Array.from(columns, (column) => DIVISORS[ways[column]] ?? 0),
      shared: columnsThat('same', 'even'),
    };
    this.forms.set(`${ways}`, form);
    return form;
  }
}
