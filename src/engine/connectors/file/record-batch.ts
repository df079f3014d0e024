import type { RowError } from '../../expression/row-error';
import { TextBuffer } from '../../expression/values/text-buffer';
import { POINT } from './ascii';
import { NumberScanner } from './number-scanner';

/** Fields past this many in a row are counted, and not kept. */
export const MAX_FIELDS = 16_384;
const BOUNDS_PER_BATCH = 1 << 16;

export type Numbers = Int32Array | Float64Array | Uint8Array;
type ArrayType<T> = { new (length: number): T; new (buffer: SharedArrayBuffer): T; BYTES_PER_ELEMENT: number };
export type Allocate = <T extends Numbers>(type: ArrayType<T>, length: number) => T;

/**
 * Consecutive records of one file, as UTF-8 text. A reader fills the same batch again and again.
 *
 * Field `f` of record `r` lies from `bounds[r * stride + f * 2]` up to the next element. A negative start is NULL.
 */
export class RecordBatch extends TextBuffer {
  count = 0;
  /** Where the records start in the arrays. It is 0 unless another thread has read them. */
  first = 0;
  readonly stride: number;
  readonly capacity: number;
  readonly bounds: Int32Array;
  /** The line, or for a file with no lines the record's number, at which each record starts. From 1. */
  readonly lines: Float64Array;
  /** The records that do not fit, by their index. The bounds of one with a Loss hold PowerCenter's reading. */
  faults: Map<number, RowError> | undefined = undefined;
  /** The fields that are read as numbers, and the bytes of their separators. With none for thousands, that is -1. */
  numbers = { fields: [] as number[], point: POINT, thousand: -1 };
  /** A number's digits and places lie at half the offset of its bounds. NaN for NULL, and for text that needs the full parser. */
  readonly units: Float64Array;
  readonly scales: Uint8Array;
  /** Some numbers are NaN only because the reader has left them to `scanNumbers`. */
  hasUnscanned = false;
  /** The records that each array has room for. A reader writes past the last while it finds that a row has too many fields. */
  readonly length: number;

  constructor(fields: number, allocate: Allocate = (type, length) => new type(length)) {
    super();
    this.stride = fields * 2;
    const width = Math.max(this.stride, 2);
    this.capacity = Math.ceil(BOUNDS_PER_BATCH / width);
    this.length = this.capacity + Math.ceil((MAX_FIELDS * 2) / width);
    this.bounds = allocate(Int32Array, this.length * width);
    this.lines = allocate(Float64Array, this.length);
    this.units = allocate(Float64Array, this.length * fields);
    this.scales = allocate(Uint8Array, this.length * fields);
  }

  /** Leaves a record's numbers to `scanNumbers`. */
  putOffNumbers(record: number): void {
    const { fields } = this.numbers;
    for (let at = 0; at < fields.length; at++) this.units[((record * this.stride) >> 1) + fields[at]] = Number.NaN;
    this.hasUnscanned = true;
  }

  /** Reads the numbers that were put off, which a small loop does sooner than the mapping's would. */
  scanNumbers(): void {
    if (!this.hasUnscanned) return;
    const { bytes, bounds, units, scales, count, numbers } = this;
    const width = this.stride >> 1;
    const scanner = new NumberScanner(numbers.point, numbers.thousand);
    for (const field of numbers.fields) {
      for (let cell = field; cell < count * width; cell += width) {
        if (!Number.isNaN(units[cell]) || bounds[cell * 2] < 0) continue;
        units[cell] = scanner.units(bytes, bounds[cell * 2], bounds[cell * 2 + 1]);
        scales[cell] = scanner.scale;
      }
    }
  }

  clear(): void {
    this.count = 0;
    this.hasUnscanned = false;
    this.faults = undefined;
  }

  /** Adds the record whose bounds have been written. */
  add(line: number, fault?: RowError): void {
    if (fault) {
      this.faults ??= new Map();
      this.faults.set(this.count, fault);
    }
    this.putOffNumbers(this.count);
    this.lines[this.count++] = line;
  }
}

/** Reads one file. It throws a PortsideError when the file plainly does not fit its definition. */
export interface RecordReader {
  /** Refills the batch with one record or more. False at the end of the file. All that it is given lie in the same buffers. */
  read(batch: RecordBatch): boolean;
  /** Bytes taken from the file so far. */
  readonly position: number;
  /** Rows passed over because they hold nothing. */
  readonly emptyRows: number;
  close(): void;
}
