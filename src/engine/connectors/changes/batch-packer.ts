import { TextBuffer } from '../../expression/values/text-buffer';
import { WORD_BYTES } from '../../expression/values/words';
import { type Batch, LONG_TEXT, NULL_CELL, NUMBER_CELL, OTHER_CELL, TEXT_CELL, textCell } from './batch';

/** What a batch holds at the scale of 1. */
const BATCH_ROWS = 16_384;
const BATCH_CELLS = 1 << 17;
const BATCH_BYTES = 1 << 21;
export const LARGEST_SCALE = 4;
export const MOST_ROWS = BATCH_ROWS * LARGEST_SCALE;
const MOST_CELLS = BATCH_CELLS * LARGEST_SCALE;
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
  private most = { rows: BATCH_ROWS, cells: BATCH_CELLS, bytes: BATCH_BYTES };

  get isFull(): boolean {
    const { most } = this;
    return this.rows >= most.rows || this.used >= most.cells || this.text.used + this.otherBytes >= most.bytes;
  }

  /** A scale below 1 limits only the rows. */
  resize(scale: number): void {
    const room = Math.max(scale, 1);
    this.most = { rows: (BATCH_ROWS * scale) | 0, cells: (BATCH_CELLS * room) | 0, bytes: (BATCH_BYTES * room) | 0 };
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
