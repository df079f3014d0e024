import { LENGTH_BITS, LONG_TEXT, NULL_CELL, TEXT_CELL } from '../changes/batch';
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

/** An INSERT of many rows. Their text is bound once, as bytes, and SQLite cuts it up: no string is ever made. */
export class ManyRows {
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
    this.values = Array(this.size * width).fill(null);
    // A cast reads bytes in the database's own encoding.
    this.isText = Array(width).fill(database.pragma('encoding', { simple: true }) === 'UTF-8');
  }

  /** Inserts `size` rows, which lie in the batch's order, or throws and inserts none. */
  insert(rows: BatchReader, indexes: number[]): void {
    const { values, width, isText } = this;
    const { starts, tags, cells } = rows.batch;
    let first = -1;
    let last = 0;
    let bound = 0;
    for (const index of indexes) {
      for (let column = 0, at = starts[index]; column < width; column++, at++) {
        if (!isText[column] || tags[at] === NULL_CELL) values[bound++] = rows.cell(at);
        else if (tags[at] === TEXT_CELL) {
          if (first < 0) first = Math.floor(cells[at] / LONG_TEXT);
          last = cells[at];
          values[bound++] = last - (first - 1) * LONG_TEXT;
        } else {
          isText[column] = false;
          this.statement = undefined;
          this.insert(rows, indexes);
          return;
        }
      }
    }
    // With a byte to spare, since a part of an empty blob is NULL.
    const text = rows.text.bytes.subarray(Math.max(first, 0), Math.floor(last / LONG_TEXT) + (last % LONG_TEXT) + 1);
    this.statement ??= this.prepare();
    this.statement.run(...values, { text });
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
