import { POWERS } from '../expression/values/decimal';
import { WORD_BYTES } from '../expression/values/words';
import { type Batch, LONG_TEXT, NUMBER_CELL, OTHER_CELL, TEXT_CELL, textCell } from './changes/batch';
import type { JsonPage } from './database';
import { POINT, ZERO } from './file/ascii';

const QUOTE = 34;
const COMMA = 44;
const OPEN = 91;
const BACKSLASH = 92;
const CLOSE = 93;
const NULL = 110;
const EXACT_DIGITS = 15;

/** Reads SQLite's JSON into cells. Text stays where it lies, which `JSON.parse` would make a string of. */
class JsonCells {
  readonly tags: Uint8Array;
  readonly cells: Float64Array;
  readonly others: string[] = [];
  private at = 0;

  constructor(
    private readonly bytes: Buffer,
    size: number,
  ) {
    this.tags = new Uint8Array(size);
    this.cells = new Float64Array(size);
  }

  /** Reads one array, into every `step`th cell. */
  read(first: number, count: number, step: number): void {
    const { bytes } = this;
    let at = this.at | 0;
    for (let left = count, cell = first | 0; left > 0; left--, cell += step) {
      let byte = bytes[at];
      while (byte === COMMA || byte === OPEN || byte === CLOSE) byte = bytes[++at];
      if (byte === NULL) at += 4;
      else at = byte === QUOTE ? this.text(at + 1, cell) : this.number(at, cell);
    }
    this.at = at;
  }

  /** Fills the same cells with numbers that count up. */
  count(first: number, count: number, step: number, from: number): void {
    for (let row = 0; row < count; row++) this.put(first + row * step, NUMBER_CELL, from + row);
  }

  /** Nothing is left but the last array's end. */
  get hasEnded(): boolean {
    return this.at + 1 + WORD_BYTES === this.bytes.length;
  }

  private text(start: number, cell: number): number {
    const { bytes } = this;
    let end = start;
    let isEscaped = false;
    for (let byte = bytes[end]; byte !== QUOTE; byte = bytes[++end]) {
      if (byte !== BACKSLASH) continue;
      isEscaped = true;
      end++;
    }
    if (isEscaped || end - start >= LONG_TEXT)
      this.put(cell, OTHER_CELL, this.others.push(JSON.parse(bytes.toString('utf8', start - 1, end + 1))) - 1);
    else this.put(cell, TEXT_CELL, textCell(start, end));
    return end + 1;
  }

  private number(start: number, cell: number): number {
    const { bytes } = this;
    let end = start;
    let units = 0;
    let point = -1;
    for (let byte = bytes[end]; byte !== COMMA && byte !== CLOSE; byte = bytes[++end]) {
      if ((byte - ZERO) >>> 0 <= 9) units = units * 10 + (byte - ZERO);
      else if (byte === POINT) point = end;
      // A sign may only come first, and anything later is an exponent.
      else if (end > start) units = Number.NaN;
    }
    if (end - start <= EXACT_DIGITS && !Number.isNaN(units)) {
      const size = point < 0 ? units : units / POWERS[end - point - 1];
      this.put(cell, NUMBER_CELL, bytes[start] < ZERO ? -size : size);
      return end;
    }
    const value = Number(bytes.toString('latin1', start, end));
    if (point >= 0 || Number.isNaN(units) || Number.isSafeInteger(value)) this.put(cell, NUMBER_CELL, value);
    else this.put(cell, TEXT_CELL, textCell(start, end));
    return end;
  }

  private put(cell: number, tag: number, value: number): void {
    this.tags[cell] = tag;
    this.cells[cell] = value;
  }
}

/** An integer past 2^53 becomes text, from which a port reads the same value. */
export function unpackJson({ json, rows, width, isByColumn, serial }: JsonPage): Batch {
  const text = Buffer.from(json + ' '.repeat(WORD_BYTES));
  const reader = new JsonCells(text, rows * width);
  if (!isByColumn) reader.read(0, rows * width, 1);
  for (let column = 0; isByColumn && column < width; column++) {
    if (column === serial?.column) reader.count(column, rows, width, serial.first);
    else reader.read(column, rows, width);
  }
  if (!reader.hasEnded) throw new Error('A page of rows holds more than its cells.');
  const starts = new Int32Array(rows + 1);
  for (let row = 1; row <= rows; row++) starts[row] = row * width;
  return { kinds: new Uint16Array(rows), starts, tags: reader.tags, cells: reader.cells, text, others: reader.others };
}
