import type { TextBuffer } from '../../expression/values/text-buffer';
import type { RowOrder } from './ordering';

/** Fewer rows than this are put in order by insertion. */
const FEW = 48;
/** After so many digits, a few rows that still tie are compared instead. */
const ROUNDS = 4;
/** Where fewer than one row in so many is wanted, nothing is gained by reading them in order. */
const SPARSE = 32;
const RADIX = 1 << 11;
const TEXT_BYTES = 6;
const LENGTHS = 8;
const MOST_STEP = 2 ** 31 - 1;

/** A number that orders rows by one part of one key. NULL is infinite, and NaN says that the row has to be compared. */
export interface Digit {
  of(row: number, offset: number): number;
  /** It is a `textDigit`, and goes on at a later offset. */
  isText?: boolean;
}

/** Six bytes of a span, and then how many are left, where 7 stands for more. */
export function textDigit({ bytes }: TextBuffer, start: number, end: number, offset: number): number {
  let digit = 0;
  for (let at = start + offset; at < start + offset + TEXT_BYTES; at++)
    digit = digit * 256 + (at < end ? bytes[at] : 0);
  return digit * LENGTHS + Math.min(end - start - offset, TEXT_BYTES + 1);
}

/** Runs of rows that tie so far. Each is its start, its end, and the step at which it goes on. */
class Ties {
  private readonly all: Int32Array;
  private length = 0;
  rows = 0;

  /** A run has two rows or more, unless it is the first. */
  constructor(mostRows: number) {
    this.all = new Int32Array(Math.ceil(mostRows / 2) * 3);
  }

  get runs(): Int32Array {
    return this.all.subarray(0, this.length);
  }

  add(from: number, to: number, step: number): void {
    this.all[this.length++] = from;
    this.all[this.length++] = to;
    this.all[this.length++] = step;
    this.rows += to - from;
  }
}

/**
 * A stable sort that looks at each key about once, where comparing would look at it some twenty times.
 * A step names a digit: it is the offset times the number of keys, plus the key.
 */
export class RadixSort {
  private readonly digits: Float64Array;
  private readonly spare: { rows: Int32Array; digits: Float64Array };
  private readonly counts = new Int32Array(RADIX);

  /** Sorts the rows in place. Their numbers are from `first` up to but not including `end`. */
  constructor(
    private readonly rows: Int32Array,
    private readonly first: number,
    end: number,
    private readonly keys: Digit[],
    private readonly order: RowOrder,
  ) {
    this.digits = new Float64Array(rows.length);
    this.spare = { rows: new Int32Array(end - first), digits: new Float64Array(end - first) };
    let ties = new Ties(rows.length);
    if (keys.length) ties.add(0, rows.length, 0);
    for (let round = 1; ties.rows > 0; round++) {
      const { runs } = ties;
      this.readDigits(runs, ties.rows * SPARSE > end - first);
      ties = new Ties(ties.rows);
      for (let at = 0; at < runs.length; at += 3)
        this.refine(runs[at], runs[at + 1], runs[at + 2], ties, round < ROUNDS ? 0 : FEW);
    }
  }

  private digitOf(row: number, step: number): number {
    const { keys } = this;
    return keys[step % keys.length].of(row, (step / keys.length) | 0);
  }

  /** Rows are read several times as fast in the order in which they are stored. */
  private readDigits(runs: Int32Array, inOrder: boolean): void {
    const { rows, digits, first, spare } = this;
    if (inOrder) this.readInOrder(runs);
    for (let at = 0; at < runs.length; at += 3)
      for (let index = runs[at]; index < runs[at + 1]; index++)
        digits[index] = inOrder ? spare.digits[rows[index] - first] : this.digitOf(rows[index], runs[at + 2]);
  }

  private readInOrder(runs: Int32Array): void {
    const { rows, first, spare } = this;
    const steps = spare.rows.fill(-1);
    for (let at = 0; at < runs.length; at += 3)
      for (let index = runs[at]; index < runs[at + 1]; index++) steps[rows[index] - first] = runs[at + 2];
    for (let at = 0; at < steps.length; at++)
      if (steps[at] >= 0) spare.digits[at] = this.digitOf(first + at, steps[at]);
  }

  /** Orders a run by its digits, and lists the runs of at least `least` rows that are still tied. */
  private refine(from: number, to: number, step: number, ties: Ties, least: number): void {
    const { digits, keys } = this;
    for (let index = from; index < to; index++) {
      if (!Number.isNaN(digits[index])) continue;
      this.compare(from, to);
      return;
    }
    this.distribute(from, to);
    const key = step % keys.length;
    const { isText } = keys[key];
    for (let start = from, end = from; start < to; start = end) {
      while (end < to && digits[end] === digits[start]) end++;
      if (end - start === 1) continue;
      const goesOn = isText && Math.abs(digits[start]) % LENGTHS === TEXT_BYTES + 1;
      if (!goesOn && key + 1 === keys.length) continue;
      const next = goesOn ? step + TEXT_BYTES * keys.length : key + 1;
      if (end - start < least || next > MOST_STEP) this.compare(start, end);
      else ties.add(start, end, next);
    }
  }

  private compare(from: number, to: number): void {
    const { rows, order } = this;
    if (to - from >= FEW) {
      rows.subarray(from, to).sort(order);
      return;
    }
    for (let next = from + 1; next < to; next++) {
      const row = rows[next];
      let at = next;
      for (; at > from && order(rows[at - 1], row) > 0; at--) rows[at] = rows[at - 1];
      rows[at] = row;
    }
  }

  /** Splits the rows by where their digits lie between the least and the greatest, and each part again. */
  private distribute(from: number, to: number): void {
    const { rows, digits, spare, counts } = this;
    if (to - from < FEW) {
      this.insert(from, to);
      return;
    }
    let least = Number.MAX_VALUE;
    let greatest = -Number.MAX_VALUE;
    let infinite = 0;
    for (let index = from; index < to; index++) {
      const digit = digits[index];
      if (!Number.isFinite(digit)) infinite++;
      else {
        if (digit < least) least = digit;
        if (digit > greatest) greatest = digit;
      }
    }
    if (infinite === 0 && least === greatest) return;
    const parts = Math.min(RADIX, to - from);
    const scale = Math.min((parts - 3) / (greatest / 2 - least / 2), Number.MAX_VALUE);
    const partOf = (digit: number): number =>
      Number.isFinite(digit) ? 1 + (((digit / 2 - least / 2) * scale) | 0) : digit < 0 ? 0 : parts - 1;
    counts.fill(0, 0, parts);
    for (let index = from; index < to; index++) counts[partOf(digits[index])]++;
    for (let part = 0, start = from; part < parts; part++) {
      start += counts[part];
      counts[part] = start - counts[part];
    }
    for (let index = from; index < to; index++) {
      const at = counts[partOf(digits[index])]++;
      spare.rows[at] = rows[index];
      spare.digits[at] = digits[index];
    }
    rows.set(spare.rows.subarray(from, to), from);
    digits.set(spare.digits.subarray(from, to), from);
    const ends = counts.slice(0, parts - 1);
    for (let part = 1; part < ends.length; part++) {
      const size = ends[part] - ends[part - 1];
      // Numbers so near to zero that halving makes them equal cannot be split.
      if (size === to - from) this.insert(from, to);
      else if (size > 1) this.distribute(ends[part - 1], ends[part]);
    }
  }

  private insert(from: number, to: number): void {
    const { rows, digits } = this;
    for (let next = from + 1; next < to; next++) {
      const row = rows[next];
      const digit = digits[next];
      let at = next;
      for (; at > from && digits[at - 1] > digit; at--) {
        rows[at] = rows[at - 1];
        digits[at] = digits[at - 1];
      }
      rows[at] = row;
      digits[at] = digit;
    }
  }
}
