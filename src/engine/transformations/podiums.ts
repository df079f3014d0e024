import type { RowOrder } from './storage/ordering';
import type { Pages } from './storage/pages';
import { type Digit, RadixSort } from './storage/radix-sort';
import { ScatteredRows } from './storage/scattered-rows';

const LEAST_SURPLUS = 1024;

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
  /** The places that are in use come first, and then those that are free. */
  private readonly places: number[] = [];
  private readonly groupAt: number[] = [];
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
    if (this.count === this.places.length) this.places.push(this.count);
    const place = this.places[this.count++];
    this.groupAt[place] = group;
    if (++this.counts[group] > this.size) this.surplus++;
    return place;
  }

  /** Gives how many rows dropped out. */
  trim(): number {
    return this.surplus * 2 > this.count + LEAST_SURPLUS ? this.cut((row) => this.groupAt[row]) : 0;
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

  private cut(groupDigit: Digit['of']): number {
    const { places, groupAt, counts, size, count, surplus, digits } = this;
    const rows = new Int32Array(count);
    for (let index = 0; index < count; index++) rows[index] = places[index];
    // Only rows of one group are ever compared, since its digit comes first.
    new RadixSort(rows, 0, places.length, [{ of: groupDigit }, ...digits], this.order);
    let [kept, freed] = [0, count - surplus];
    for (let start = 0; start < count; ) {
      const group = groupAt[rows[start]];
      const end = start + counts[group];
      for (let index = start; index < end; index++) places[index - start < size ? kept++ : freed++] = rows[index];
      if (end - start >= size && size > 0) this.bars[group] = digits[0].of(rows[start + size - 1], 0);
      counts[group] = Math.min(end - start, size);
      start = end;
    }
    this.count = kept;
    this.surplus = 0;
    return surplus;
  }
}
