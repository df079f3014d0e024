import { TextBuffer } from '../../expression/values/text-buffer';
import { WORD_BYTES } from '../../expression/values/words';
import { type Batch, LONG_TEXT, NULL_CELL, NUMBER_CELL, TEXT_CELL } from './batch';

/** Makes a batch's values again. */
export class BatchReader {
  readonly text = new TextBuffer(0);

  constructor(readonly batch: Batch) {
    const { buffer, byteOffset, length } = batch.text;
    this.text.adopt(Buffer.from(buffer, byteOffset, length), length - WORD_BYTES);
  }

  cell(at: number): unknown {
    const { tags, cells, others } = this.batch;
    const tag = tags[at];
    if (tag === NUMBER_CELL) return cells[at];
    if (tag !== TEXT_CELL) return tag === NULL_CELL ? null : others[cells[at]];
    return this.text.text(this.startOf(at), this.endOf(at));
  }

  /** The same, where few cells are wanted. `cell` first makes a string of all the batch's text. */
  loneCell(at: number): unknown {
    if (this.batch.tags[at] !== TEXT_CELL) return this.cell(at);
    return this.text.bytes.toString('utf8', this.startOf(at), this.endOf(at));
  }

  /** Where a text cell lies in `text`. */
  startOf(at: number): number {
    return (this.batch.cells[at] / LONG_TEXT) | 0;
  }

  endOf(at: number): number {
    return this.startOf(at) + (this.batch.cells[at] & (LONG_TEXT - 1));
  }

  get length(): number {
    return this.batch.kinds.length;
  }

  row(index: number): unknown[] {
    const { starts } = this.batch;
    const values = new Array(starts[index + 1] - starts[index]);
    for (let column = 0; column < values.length; column++) values[column] = this.cell(starts[index] + column);
    return values;
  }

  /** The first of some columns that is NULL in a row. */
  firstNull(index: number, columns: number[]): number | undefined {
    const { tags, starts } = this.batch;
    for (const column of columns) if (tags[starts[index] + column] === NULL_CELL) return column;
    return undefined;
  }
}
