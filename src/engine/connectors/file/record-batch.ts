import type { RowError } from '../../expression/row-error';
import { TextBuffer } from '../../expression/values/text-buffer';
import { NumberColumn } from './number-column';

const BOUNDS_PER_BATCH = 1 << 16;

/**
 * Consecutive records of one file, as UTF-8 text. A reader fills the same batch again and again.
 *
 * Field `f` of record `r` lies from `bounds[r * stride + f * 2]` up to the next element. A negative start is NULL.
 */
export class RecordBatch extends TextBuffer {
  count = 0;
  readonly stride: number;
  readonly capacity: number;
  readonly bounds: Int32Array;
  /** The line, or for a file with no lines the record's number, at which each record starts. From 1. */
  readonly lines: Float64Array;
  /** The records that do not fit, by their index. The bounds of one with a Loss hold PowerCenter's reading. */
  faults: Map<number, RowError> | undefined = undefined;
  readonly numbers: NumberColumn[] = [];

  /** `spare` fields may be written past the last record, while a reader finds out that a row has too many. */
  constructor(fields: number, spare: number) {
    super();
    this.stride = fields * 2;
    this.capacity = Math.ceil(BOUNDS_PER_BATCH / Math.max(this.stride, 2));
    this.bounds = new Int32Array(this.capacity * this.stride + spare * 2);
    this.lines = new Float64Array(this.capacity);
  }

  /** Has `scanNumbers` read a field. */
  addNumbers(field: number, point: number): NumberColumn {
    const column = new NumberColumn(field, point, this.capacity);
    this.numbers.push(column);
    return column;
  }

  scanNumbers(): void {
    for (const column of this.numbers) column.scan(this.bytes, this.bounds, this.stride, this.count);
  }

  clear(): void {
    this.count = 0;
    this.faults = undefined;
  }

  /** Adds the record whose bounds have been written. */
  add(line: number, fault?: RowError): void {
    if (fault) {
      this.faults ??= new Map();
      this.faults.set(this.count, fault);
    }
    this.lines[this.count++] = line;
  }
}

/** Reads one file. It throws a PortsideError when the file plainly does not fit its definition. */
export interface RecordReader {
  /** Refills the batch with one record or more. False at the end of the file. */
  read(batch: RecordBatch): boolean;
  /** Bytes taken from the file so far. */
  readonly position: number;
  /** Rows passed over because they hold nothing. */
  readonly emptyRows: number;
  close(): void;
}
