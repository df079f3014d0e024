import { orderCode } from '../../expression/compare';
import type { Program } from '../../expression/program';
import { isNullCode } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import type { PackedStore } from './packed-store';

export interface SortKey {
  name: string;
  descending?: boolean;
  /** Otherwise NULL is the highest value. */
  nullsLow?: boolean;
}

export type RowOrder = (a: number, b: number) => number;

/** Declares a function that compares two rows of a store, and gives its name. */
export function defineOrder(program: Program, store: PackedStore, keys: SortKey[]): string {
  return program.define('order', ['a', 'b'], () => {
    for (const { name, descending, nullsLow } of keys) {
      const [x, y] = (descending ? ['b', 'a'] : ['a', 'b']).map((row) => store.read(row, [name]).get(name) as Value);
      const [high, low] = nullsLow ? ['-1', '1'] : ['1', '-1'];
      const [xIsNull, yIsNull] = [x, y].map(isNullCode);
      const result = program.local(
        `${xIsNull} ? (${yIsNull} ? 0 : ${high}) : ${yIsNull} ? ${low} : ${orderCode(program, x, y)}`,
      );
      program.line(`if (${result} !== 0) return ${result};`);
    }
    program.line('return 0;');
  });
}
