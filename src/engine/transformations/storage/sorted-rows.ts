import type { Builder, Values } from '../contract';
import { defineDigits, defineOrder, type RowOrder, type SortKey } from './ordering';
import { PackedStore } from './packed-store';
import type { Pages } from './pages';
import { type Digit, RadixSort } from './radix-sort';
import { ScatteredRows } from './scattered-rows';

/** Sorted rows, of which `row` is the next. They lie in order on disk, or in memory in the order of `rows`. */
interface Run {
  row: number;
  first: number;
  end: number;
  taken: number;
  rows?: ScatteredRows;
}

/** Sorts whatever outgrows the budget on its way to disk, and merges those runs at the end. */
class Runs {
  private readonly runs: Run[] = [];
  private order!: RowOrder;
  private digits!: Digit[];

  constructor(private readonly pages: Pages) {
    pages.onSpill = () => pages.spill(this.sortRest(false));
  }

  use(order: RowOrder, digits: Digit[]): void {
    this.order = order;
    this.digits = digits;
  }

  start(): void {
    this.pages.freeze();
    if (this.pages.count > this.pages.spilled) this.sortRest(true);
    for (const run of this.runs) this.pages.stream(run.row, run.first);
    this.runs.sort((a, b) => this.order(a.row, b.row));
  }

  /** The runs stay in the order of their next rows. Of rows that tie, that of the earlier run goes first. */
  next(): number {
    const { runs } = this;
    const run = runs[0];
    const { row } = run;
    if (++run.taken === run.end - run.first) {
      runs.shift();
      return row;
    }
    run.row = run.rows ? run.rows.at(run.taken) : row + 1;
    if (!run.rows) this.pages.stream(run.row, run.first);
    let at = 0;
    for (
      ;
      at + 1 < runs.length && (this.order(runs[at + 1].row, run.row) || runs[at + 1].first - run.first) < 0;
      at++
    ) {
      runs[at] = runs[at + 1];
    }
    runs[at] = run;
    return row;
  }

  private sortRest(stays: boolean): Int32Array {
    const { spilled: first, count: end } = this.pages;
    const rows = new Int32Array(end - first);
    for (let row = first; row < end; row++) rows[row - first] = row;
    new RadixSort(rows, first, end, this.digits, this.order);
    const inMemory = stays ? new ScatteredRows(rows, this.pages) : undefined;
    this.runs.push({ row: stays ? rows[0] : first, first, end, taken: 0, rows: inMemory });
    return rows;
  }
}

/** Rows that come back in order, however many they are. Ties keep their order of arrival. */
export class SortedRows {
  readonly store: PackedStore;
  /** The name of the function that compares two rows. */
  readonly order: string;
  private readonly runs: string;

  constructor(
    private readonly build: Builder,
    shape: Values,
    keys: SortKey[],
  ) {
    const { program } = build;
    this.store = new PackedStore(build, shape);
    this.runs = program.bind(new Runs(this.store.pages));
    this.order = defineOrder(program, this.store, keys);
    const digits = defineDigits(program, this.store, keys);
    build.atStart(() => program.line(`${this.runs}.use(${this.order}, ${digits});`));
  }

  /** Writes a loop over the rows. `isNew` is code that tells whether the keys differ from those of the row before. */
  each(body: (values: Values, isNew: string) => void): void {
    const { program } = this.build;
    const last = program.state('-1');
    program.line(`${this.runs}.start();`);
    this.build.loop(this.store.count, () => {
      const before = program.local(last);
      const row = program.local(`${last} = ${this.runs}.next()`, 'row');
      body(this.store.read(row), `(${before} < 0 || ${this.order}(${before}, ${row}) !== 0)`);
    });
    this.store.discard();
  }
}
