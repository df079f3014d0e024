import { withSpan } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import type { Builder, Values } from '../contract';
import { asKeys, KeyTable } from './key-table';
import { knownGroup } from './known-groups';
import { PackedStore } from './packed-store';
import { SortedRows } from './sorted-rows';

export const GROUP = '.group';

/** Numbers the distinct keys of an Aggregator or a Rank, in order of arrival. */
export class Groups {
  readonly keys: Values;
  private readonly store: PackedStore;

  constructor(
    private readonly build: Builder,
    keys: Value[],
  ) {
    this.keys = asKeys(keys);
    this.store = new PackedStore(build, this.keys);
    // Each row reads a key, so the keys stay in memory. An Aggregator limits how many there are.
    this.store.pages.onSpill = () => {};
  }

  /** Writes the search for the current row's group, which is -1 if it is new and `most` are open already. */
  find(opened: () => void, most = Number.POSITIVE_INFINITY): string {
    const { program } = this.build;
    const keys = asKeys([...this.keys.values()].map((key) => (key.kind === 'string' ? withSpan(program, key) : key)));
    return knownGroup(program, [...keys.values()], () => {
      const search = new KeyTable(program, this.store).search(keys);
      program.block(`if (${search.row} < 0 && ${this.store.count} < ${program.bind(most)})`, () => {
        program.line(`${search.row} = ${this.store.append(keys)};`);
        search.add(search.row);
        opened();
      });
      return search.row;
    });
  }

  /** Room to sort the groups by key, among rows that also hold `others`. */
  sorter(others: Values = new Map()): SortedRows {
    const shape = new Map([...this.keys, [GROUP, { kind: 'integer', code: GROUP } as Value], ...others]);
    return new SortedRows(
      this.build,
      shape,
      [...this.keys.keys()].map((name) => ({ name })),
    );
  }

  /** Writes the code that adds a row for each group, with its keys and its number. */
  addTo(sorted: SortedRows): void {
    this.store.each(this.build, (keys, row) =>
      sorted.store.append(new Map([...keys, [GROUP, { kind: 'integer', code: row }]])),
    );
    this.store.discard();
  }
}
