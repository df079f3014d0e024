import { equalsCode, hashCode } from '../../expression/compare';
import type { Program } from '../../expression/program';
import { withSpan } from '../../expression/span-code';
import type { Kind, Value } from '../../expression/value';
import type { Values } from '../contract';
import { HashIndex } from './hash-index';
import { lookAhead } from './look-ahead';
import type { PackedStore } from './packed-store';

const OWN_HASHES: Kind[] = ['integer', 'bigint', 'double'];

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
    lookAhead(program, keys, this.index, this.store);
    const hash = program.local(hashCode(program, keys), 'hash');
    // A row that has the hash of a whole number has that number, unless some other key is in the table.
    const whole = keys.length === 1 && OWN_HASHES.includes(keys[0].kind) ? keys[0].code : undefined;
    const row = program.local(`${index}.find(${hash})`, 'row');

    program.block(`for (; ${row} >= 0; ${row} = ${index}.next(${hash}))`, () => {
      if (whole) program.line(`if (${index}.isExact && ${whole} === ${hash}) break;`);
      const stored = [...this.store.read(row, given.keys()).values()];
      program.line(`if (${keys.map((key, at) => equalsCode(program, stored[at], key)).join(' && ') || 'true'}) break;`);
    });

    return {
      row,
      add(added) {
        if (whole) program.line(`if (${whole} !== ${hash}) ${index}.isExact = false;`);
        program.line(`${index}.add(${hash}, ${added});`);
      },
      replace: (added) => program.line(`${index}.replace(${hash}, ${row}, ${added});`),
    };
  }
}
