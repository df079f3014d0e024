import { sameSpans } from '../../expression/values/spans';
import { LENGTH_BITS, LONG_TEXT, NULL_CELL, NUMBER_CELL, OTHER_CELL, TEXT_CELL, textCell } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { Sqlite, SqliteStatement } from './driver';
import { type ManyAtOnce, rowsPerStatement, valuesClause } from './many-rows';

const MOST_STATEMENTS = 16;

/**
 * How a column reaches SQLite: as a place in the rows' bytes, as a value for each row, as one value for all, or not at
 * all, where SQLite would choose the very same row ids.
 */
type Way = 'text' | 'each' | 'same' | 'serial';

/** The column that is the table's row id, and the query for the id that SQLite would choose next. */
export interface Serial {
  column: number;
  next: SqliteStatement;
}

/** One statement, and the room for its values. */
interface Form {
  statement: SqliteStatement;
  values: unknown[];
  /** The columns that are bound for each row, and for each of them 1 if it is bound as a place. */
  columns: Int32Array;
  isText: Uint8Array;
  same: number[];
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

function isAllText({ batch: { starts, tags } }: BatchReader, indexes: Int32Array, column: number): boolean {
  for (let row = 0; row < indexes.length; row++) {
    const tag = tags[starts[indexes[row]] + column];
    if (tag !== TEXT_CELL && tag !== NULL_CELL) return false;
  }
  return true;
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
      if (isSame(rows, indexes, column)) return 'same';
      return this.takesBytes && isAllText(rows, indexes, column) ? 'text' : 'each';
    });
  }

  /** The rows lie in the batch's order. If one is refused, none is inserted. */
  run(rows: BatchReader, indexes: Int32Array): number {
    const { statement, values, columns, isText, same } = this.formFor(rows, indexes);
    const { starts, tags, cells } = rows.batch;
    let bound = 0;
    for (; bound < same.length; bound++) values[bound] = rows.cell(starts[indexes[0]] + same[bound]);
    let offset = Number.NaN;
    let last = -1;
    for (let row = 0; row < indexes.length; row++) {
      const first = starts[indexes[row]];
      for (let column = 0; column < columns.length; column++) {
        const at = first + columns[column];
        if (tags[at] === NULL_CELL) values[bound++] = null;
        else if (isText[column] === 0) values[bound++] = tags[at] === NUMBER_CELL ? cells[at] : rows.cell(at);
        else {
          last = at;
          if (Number.isNaN(offset)) offset = textCell(rows.startOf(at) - 1, rows.startOf(at) - 1);
          values[bound++] = cells[at] - offset;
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
    const columns = columnsThat('text', 'each');
    const selected = ways.map((way, column) => {
      const cell = `column${columns.indexOf(column) + 1}`;
      const text = `CAST(substr(@text, ${cell} >> ${LENGTH_BITS}, ${cell} & ${LONG_TEXT - 1}) AS TEXT)`;
      return { text, each: cell, same: '?', serial: 'NULL' }[way];
    });
    const rows = columns.length ? valuesClause(columns.length, this.size) : `VALUES ${Array(this.size).fill('(0)')}`;
    const form = {
      // Unless it calls a function, SQLite keeps the rows before one that a STRICT table refuses.
      statement: this.database.prepare(`${this.head} SELECT ${selected} FROM (${rows}) WHERE length(@text)`),
      values: [null],
      columns: Int32Array.from(columns),
      isText: Uint8Array.from(columns, (column) => Number(ways[column] === 'text')),
      same: columnsThat('same'),
    };
    this.forms.set(`${ways}`, form);
    return form;
  }
}
