import type { Program } from '../../expression/program';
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
  /** A local that holds the number of the row that was added. */
  readonly added: string;
  private readonly program: Program;

  /** Writes the code that adds a row. The keys are among its values. */
  constructor(build: Builder, row: Values, keys: Values) {
    const { program } = build;
    this.program = program;
    this.store = new PackedStore(build, row, true);
    this.table = new KeyTable(program, this.store);
    this.matches = program.bind(new Matches());
    const search = this.table.search(keys);
    this.added = this.store.append(row);
    program.block(`if (${search.row} < 0)`, () => search.add(this.added));
    program.line(`${this.matches}.add(${search.row});`);
  }

  /** Writes the end of the adding. */
  seal(order = 'null', ranges = '[]'): void {
    this.store.freeze();
    this.program.line(`${this.matches}.seal(${order}, ${ranges});`);
  }
}
