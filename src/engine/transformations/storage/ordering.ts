import { orderCode } from '../../expression/compare';
import type { Program } from '../../expression/program';
import { isNullCode, spanOperands, withSpan } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import { type Decimal, DOUBLE_DIGITS, POWERS } from '../../expression/values/decimal';
import type { PackedStore } from './packed-store';
import { textDigit } from './radix-sort';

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

/** No two such decimals have the same nearest double. */
const isShort = ({ units, scale }: Decimal): boolean =>
  typeof units === 'number' && Math.abs(units) < POWERS[DOUBLE_DIGITS] && scale < POWERS.length;

function partsOf(program: Program, value: Value, offset: string): string[] {
  const { kind, code } = value;
  if (kind === 'string') return [program.call(textDigit, ...spanOperands(withSpan(program, value).span), offset)];
  if (kind === 'date') return [`${code}.date`, `${code}.time`];
  if (kind === 'integer' || kind === 'double') return [code];
  if (kind === 'decimal') return [`${code}.toNumber()`, `${program.call(isShort, code)} ? 0 : NaN`];
  return kind === 'bigint' ? [`Number(${code})`, `typeof ${code} === 'number' ? 0 : NaN`] : ['NaN'];
}

/** The parts of a key that the radix sort can take as numbers, each as code. The lower goes first. */
export function sortDigits(
  program: Program,
  value: Value,
  { descending, nullsLow }: SortKey,
  offset: string,
): string[] {
  return partsOf(program, value, offset).map(
    (code) => `${descending ? '-' : ''}(${isNullCode(value)} ? ${nullsLow ? '-' : ''}Infinity : ${code})`,
  );
}

/** Declares the digits of the keys of a store's rows, and gives the code of their list. */
export function defineDigits(program: Program, store: PackedStore, keys: SortKey[]): string {
  const listed: string[] = [];
  for (const key of keys) {
    for (let part = 0, parts = 1; part < parts; part++) {
      let isText = false;
      const of = program.define('digit', ['row', 'offset'], () => {
        const value = store.read('row', [key.name]).get(key.name) as Value;
        const digits = sortDigits(program, value, key, 'offset');
        [parts, isText] = [digits.length, value.kind === 'string'];
        program.line(`return ${digits[part]};`);
      });
      listed.push(`{ of: ${of}, isText: ${isText} }`);
    }
  }
  return `[${listed.join(', ')}]`;
}
