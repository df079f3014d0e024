import { ROWS_AHEAD } from './look-ahead';
import type { Pages } from './pages';

/** A list of rows that lie anywhere in a store. Touching many at once lets the processor wait for them together. */
export class ScatteredRows {
  /** Kept, or V8 would leave the reads out. */
  sum = 0;

  constructor(
    private readonly rows: Int32Array,
    private readonly pages: Pages,
  ) {}

  /** Is asked for each place in the list, in turn. */
  at(index: number): number {
    if (index % ROWS_AHEAD === 0) {
      const ahead = this.rows.subarray(index, index + ROWS_AHEAD);
      this.sum = this.pages.touch(ahead, ahead.length);
    }
    return this.rows[index];
  }
}
