import { LENGTH_BITS, LONG_TEXT, NULL_CELL, NUMBER_CELL, TEXT_CELL } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { Sqlite, SqliteStatement } from './driver';

const MAX_PARAMETERS = 2000;
const MAX_ROWS = 64;

export const rowsPerStatement = (width: number): number =>
  Math.max(1, Math.min(MAX_ROWS, Math.floor(MAX_PARAMETERS / width)));

export const valuesClause = (width: number, rows: number): string =>
  `VALUES ${Array(rows)
    .fill(`(${Array(width).fill('?').join(', ')})`)
    .join(', ')}`;

/** A statement that changes `size` rows. */
export interface ManyAtOnce {
  readonly size: number;
  /** Gives what each row changed, or undefined where they have to be done again one by one. It throws if one is refused. */
  run(rows: BatchReader, indexes: Int32Array): number | undefined;
}

/** An INSERT of many rows. Their text is bound once, as bytes, and SQLite cuts it up: no string is ever made. */
export class ManyRows implements ManyAtOnce {
  readonly size: number;
  /** The columns that have held nothing but text. */
  private readonly isText: boolean[];
  private readonly values: unknown[];
  private statement?: SqliteStatement;

  constructor(
    private readonly database: Sqlite,
    private readonly head: string,
    private readonly width: number,
  ) {
    this.size = rowsPerStatement(width);
    this.values = Array(this.size * width + 1).fill(null);
    // A cast reads bytes in the database's own encoding.
    this.isText = Array(width).fill(database.pragma('encoding', { simple: true }) === 'UTF-8');
  }

  /** The rows lie in the batch's order. If one is refused, none is inserted. */
  run(rows: BatchReader, indexes: Int32Array): number {
    const { values, width, isText, size } = this;
    const { starts, tags, cells } = rows.batch;
    let offset = Number.NaN;
    let last = 0;
    for (let row = 0, bound = 0; row < size; row++) {
      for (let column = 0, at = starts[indexes[row]]; column < width; column++, at++) {
        const tag = tags[at];
        if (tag === NULL_CELL) values[bound++] = null;
        else if (isText[column] === false) values[bound++] = tag === NUMBER_CELL ? cells[at] : rows.cell(at);
        else if (tag === TEXT_CELL) {
          last = cells[at];
          if (Number.isNaN(offset)) offset = last - (last & (LONG_TEXT - 1)) - LONG_TEXT;
          values[bound++] = last - offset;
        } else {
          isText[column] = false;
          this.statement = undefined;
          return this.run(rows, indexes);
        }
      }
    }
    // With a byte to spare, since a part of an empty blob is NULL.
    const end = Math.floor(last / LONG_TEXT) + (last & (LONG_TEXT - 1)) + 1;
    values[size * width] = { text: rows.text.bytes.subarray(offset / LONG_TEXT + 1 || 0, end) };
    this.statement ??= this.prepare();
    Reflect.apply(this.statement.run, this.statement, values);
    return 1;
  }

  private prepare(): SqliteStatement {
    const columns = this.isText.map((isText, index) => {
      const cell = `column${index + 1}`;
      return isText ? `CAST(substr(@text, ${cell} >> ${LENGTH_BITS}, ${cell} & ${LONG_TEXT - 1}) AS TEXT)` : cell;
    });
    const values = valuesClause(this.width, this.size);
    return this.database.prepare(
      `${this.head} ${this.isText.includes(true) ? `SELECT ${columns.join(', ')} FROM (${values})` : values}`,
    );
  }
}
