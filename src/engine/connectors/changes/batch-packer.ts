import { TextBuffer } from '../../expression/values/text-buffer';
import { WORD_BYTES } from '../../expression/values/words';
import { type Batch, LONG_TEXT, NULL_CELL, NUMBER_CELL, OTHER_CELL, TEXT_CELL, textCell } from './batch';

/** What a batch holds at the scale of 1. */
const BATCH_ROWS = 16_384;
const BATCH_CELLS = 1 << 17;
const BATCH_BYTES = 1 << 21;
export const LARGEST_SCALE = 4;
export const MOST_ROWS = BATCH_ROWS * LARGEST_SCALE;
const MOST_CELLS = BATCH_CELLS * 2;
/** A character takes at most three bytes for each of its units. */
const LONG_STRING = LONG_TEXT / 4;

/** Gathers rows into a batch, a cell at a time. Compiled code calls it. */
export class BatchPacker {
  rows = 0;
  private used = 0;
  private readonly kinds = new Uint16Array(MOST_ROWS);
  private readonly starts = new Int32Array(MOST_ROWS + 1);
  private tags = new Uint8Array(0);
  private cells = new Float64Array(0);
  private readonly text = new TextBuffer();
  private others: unknown[] = [];
  private otherBytes = 0;
  private mostRows = BATCH_ROWS;
  private mostCells = BATCH_CELLS;
  private mostBytes = BATCH_BYTES;

  get isFull(): boolean {
    return (
      this.rows >= this.mostRows || this.used >= this.mostCells || this.text.used + this.otherBytes >= this.mostBytes
    );
  }

  /** Only narrow rows reach the largest scale, since spent batches wait long for the garbage collector. */
  resize(scale: number): void {
    this.mostRows = (BATCH_ROWS * scale) | 0;
    this.mostCells = scale > 1 ? MOST_CELLS : BATCH_CELLS;
    this.mostBytes = scale > 1 ? BATCH_BYTES / 4 : BATCH_BYTES;
  }

  /** Makes room for rows of a width, before any is added. */
  allow(width: number): void {
    if (MOST_CELLS + width <= this.tags.length) return;
    const { tags, cells } = this;
    this.tags = new Uint8Array(MOST_CELLS + width);
    this.cells = new Float64Array(MOST_CELLS + width);
    this.tags.set(tags.subarray(0, this.used));
    this.cells.set(cells.subarray(0, this.used));
  }

  span(source: TextBuffer, start: number, end: number): void {
    if (start < 0) this.put(NULL_CELL, 0);
    else if (end - start >= LONG_TEXT) this.other(source.text(start, end));
    else this.put(TEXT_CELL, textCell(this.text.addSpan(source, start, end), this.text.used));
  }

  value(value: unknown): void {
    if (typeof value === 'number') this.put(NUMBER_CELL, value);
    else if (value === null) this.put(NULL_CELL, 0);
    else if (typeof value !== 'string' || value.length >= LONG_STRING) this.other(value);
    else this.put(TEXT_CELL, textCell(this.text.addText(value), this.text.used));
  }

  /** Makes a row of the cells since the last one. */
  endRow(kind: number): void {
    this.kinds[this.rows++] = kind;
    this.starts[this.rows] = this.used;
  }

  /** Gives the rows away, and starts again. */
  take(): Batch {
    const { rows, used, text, others } = this;
    const batch = {
      kinds: this.kinds.slice(0, rows),
      starts: this.starts.slice(0, rows + 1),
      tags: this.tags.slice(0, used),
      cells: this.cells.slice(0, used),
      text: new Uint8Array(text.bytes.subarray(0, text.used + WORD_BYTES)),
      others,
    };
    this.rows = this.used = text.used = this.otherBytes = 0;
    this.others = [];
    return batch;
  }

  private put(tag: number, cell: number): void {
    this.tags[this.used] = tag;
    this.cells[this.used++] = cell;
  }

  private other(value: unknown): void {
    this.otherBytes += (value as Partial<string>).length ?? 0;
    this.put(OTHER_CELL, this.others.push(value) - 1);
  }
}
