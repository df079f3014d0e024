import { equalsCode, hashCode } from '../../expression/compare';
import type { Program } from '../../expression/program';
import { withSpan } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import type { Values } from '../contract';
import { HashIndex } from './hash-index';
import { lookAhead } from './look-ahead';
import type { PackedStore } from './packed-store';

export const keyName = (index: number): string => `.key${index}`;

/** Names keys by their position, with names that no port can have. */
export const asKeys = (keys: Value[]): Values => new Map(keys.map((key, index) => [keyName(index), key]));

export interface Search {
  /** A local that holds the first row with the key, or -1. */
  row: string;
  /** Each writes the code that files a row under the key: where none was found, or in place of the one that was. */
  add(row: string): void;
  replace(row: string): void;
}

/** Finds rows of a store by their keys, column by column. NULL equals NULL. */
export class KeyTable {
  readonly index = new HashIndex();

  constructor(
    private readonly program: Program,
    private readonly store: PackedStore,
  ) {}

  /** The keys have the names of the store's columns. */
  search(given: Values): Search {
    const { program } = this;
    const keys = [...given.values()].map((key) => (key.kind === 'string' ? withSpan(program, key) : key));
    const index = program.bind(this.index);
    lookAhead(program, keys, this.index, this.store.pages);
    const hash = program.local(hashCode(program, keys), 'hash');
    const slots = program.local(`${index}.slots`, 'slots');
    const slot = program.local(`${index}.home(${hash})`, 'slot');
    const row = program.local('-1', 'row');
    program.block(`while ((${row} = ${slots}[${slot} + 1] - 1) >= 0)`, () => {
      program.block(`if (${slots}[${slot}] === ${hash})`, () => {
        const stored = [...this.store.read(row, given.keys()).values()];
        program.line(
          `if (${keys.map((key, at) => equalsCode(program, stored[at], key)).join(' && ') || 'true'}) break;`,
        );
      });
      program.line(`if (${index}.isDirect) { ${row} = -1; break; }`);
      program.line(`${slot} = (${slot} + 2) & ${index}.mask;`);
    });
    return {
      row,
      add: (added) => program.line(`${index}.add(${slot}, ${hash}, ${added});`),
      replace: (added) => program.line(`${slots}[${slot} + 1] = ${added} + 1;`),
    };
  }
}
