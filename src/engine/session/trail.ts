import type { KeptColumn } from './record/record-file';
import type { Cells } from './record/record-writer';
import type { SpanRow } from './record/span-row';

/** Where a row came from. `place` is read with `line` after it, as in `emp.csv line 41`. */
export interface Origin {
  readonly place: string;
  readonly line: number;
  /** Known only while the reader still stands on the row. */
  readonly columns?: KeptColumn[];
  cells?(): Cells;
  /** The same, where that saves making strings. */
  spans?(): SpanRow;
}

/** An origin that stays good after the reader has moved on. */
export interface Provenance {
  place: string;
  line: number;
  columns?: KeptColumn[];
  cells?: SpanRow;
}

/** Follows the row that the compiled code stands on. */
export class Trail {
  current: Origin = { place: '', line: 0 };

  /** Each place that `placeNumber` has named. */
  readonly places: string[] = [];
  private latest = 0;

  /** A number for the current place, to store with a row. */
  placeNumber(): number {
    const { place } = this.current;
    if (this.places[this.latest] !== place) {
      const known = this.places.lastIndexOf(place);
      this.latest = known < 0 ? this.places.push(place) - 1 : known;
    }
    return this.latest;
  }
}
