import type { Builder, Values } from '../contract';
import { KeyTable } from './key-table';
import { Matches } from './matches';
import { PackedStore } from './packed-store';

/** A cache that takes all of its rows before any is sought: a Joiner's master, or a static lookup's source. */
export class KeyedRows {
  readonly store: PackedStore;
  readonly table: KeyTable;
  /** The bound Matches. */
  readonly matches: string;

  /** `row` has the keys among its values. */
  constructor(
    private readonly build: Builder,
    row: Values,
    private readonly keyNames: string[],
  ) {
    this.store = new PackedStore(build, row);
    this.table = new KeyTable(build.program, this.store);
    this.matches = build.program.bind(new Matches());
  }

  /** Writes the code that files the rows. Their number is known by now, so the index never has to grow. */
  seal(order = 'null', ranges = '[]'): void {
    const { build, store, table, matches } = this;
    const { program } = build;
    program.line(`${program.bind(table.index)}.reserve(${store.count});`);
    store.each(
      build,
      (keys, row) => {
        const search = table.search(keys);
        program.block(`if (${search.row} < 0)`, () => search.add(row));
        program.line(`${matches}.add(${search.row});`);
      },
      this.keyNames,
    );
    program.line(`${matches}.seal(${order}, ${ranges});`);
  }
}
