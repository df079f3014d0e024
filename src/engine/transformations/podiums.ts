import type { RowOrder } from './storage/ordering';
import type { Pages } from './storage/pages';
import { type Digit, RadixSort } from './storage/radix-sort';
import { ScatteredRows } from './storage/scattered-rows';

const LEAST_SURPLUS = 1024;
const FREE = -1;

/**
 * The best rows of each group of a Rank. It hands out the places in a store, and takes back those of rows that drop
 * out. Rows are cut back in bulk, once half of them are surplus, and of tied rows the earliest stay.
 */
export class Podiums {
  /** For each group, the first digit of the worst score that a cut has left on its full podium. */
  readonly bars: number[] = [];
  private readonly counts: number[] = [];
  /** For each group, its place in the output, once that is known. */
  private positions = new Int32Array();
  private placed = 0;
  /** The first `count` are the places in use: those that the last cut left, in order, and then those of later rows. */
  private readonly places: number[] = [];
  /** For each place, its row's group, or FREE. */
  private readonly groupAt: number[] = [];
  /** No place before it is free. Taking them in order keeps the writing of rows together. */
  private lowestFree = 0;
  count = 0;
  private surplus = 0;
  private order!: RowOrder;
  private digits!: Digit[];
  private sorted!: ScatteredRows;
  /** The rank of the row that `winner` last gave, and where its group starts. */
  rank = 0;
  private groupStart = 0;

  constructor(
    private readonly size: number,
    private readonly pages: Pages,
  ) {}

  /** Both are of the score. */
  use(order: RowOrder, digits: Digit[]): void {
    this.order = order;
    this.digits = digits;
  }

  open(): void {
    this.bars.push(Number.POSITIVE_INFINITY);
    this.counts.push(0);
  }

  /** The place for a new row of the group. */
  place(group: number): number {
    const { groupAt } = this;
    let place = this.lowestFree;
    while (place < groupAt.length && groupAt[place] !== FREE) place++;
    this.lowestFree = place + 1;
    groupAt[place] = group;
    this.places[this.count++] = place;
    if (++this.counts[group] > this.size) this.surplus++;
    return place;
  }

  /** Gives how many rows dropped out. */
  trim(): number {
    if (this.surplus * 2 <= this.count + LEAST_SURPLUS) return 0;
    const dropped = this.cut((row) => this.groupAt[row]);
    this.raiseBars();
    return dropped;
  }

  /** Names the next group of the output. */
  lineUp(group: number): void {
    if (this.placed === 0) this.positions = new Int32Array(this.counts.length);
    this.positions[group] = this.placed++;
  }

  /** Follows `lineUp`, and gives how many rows dropped out. */
  close(): number {
    const dropped = this.cut((row) => this.positions[this.groupAt[row]]);
    this.sorted = new ScatteredRows(new Int32Array(this.places), this.pages);
    return dropped;
  }

  /** Is asked for each index below `count`, in turn. */
  winner(index: number): number {
    const row = this.sorted.at(index);
    const before = index === 0 ? row : this.places[index - 1];
    if (index === 0 || this.groupAt[before] !== this.groupAt[row]) this.groupStart = index;
    if (index === this.groupStart || this.order(before, row) !== 0) this.rank = index - this.groupStart + 1;
    return row;
  }

  private raiseBars(): void {
    const { places, groupAt, counts, size, count } = this;
    for (let end = 0; end < count; ) {
      const group = groupAt[places[end]];
      end += counts[group];
      if (counts[group] === size) this.bars[group] = this.digits[0].of(places[end - 1], 0);
    }
  }

  private cut(groupDigit: Digit['of']): number {
    const { places, groupAt, counts, size, count, surplus, digits } = this;
    const rows = new Int32Array(count);
    for (let index = 0; index < count; index++) rows[index] = places[index];
    // Only rows of one group are ever compared, since its digit comes first.
    new RadixSort(rows, 0, groupAt.length, [{ of: groupDigit }, ...digits], this.order);
    let kept = 0;
    for (let index = 0, start = 0, group = FREE; index < count; index++) {
      const row = rows[index];
      if (groupAt[row] !== group) {
        group = groupAt[row];
        start = index;
        counts[group] = Math.min(counts[group], size);
      }
      if (index - start < size) places[kept++] = row;
      else groupAt[row] = FREE;
    }
    this.lowestFree = 0;
    this.count = kept;
    this.surplus = 0;
    return surplus;
  }
}
