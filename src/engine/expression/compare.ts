import type { Program } from './program';
import { spanOperands, withSpan } from './span-code';
import type { Kind, Value } from './value';
import type { Decimal, Whole } from './values/decimal';
import { hashBytes, hashDecimal, hashNumber, hashSpan, hashTimestamp, mix } from './values/hashes';
import { compareBytes, compareSpans, sameSpans } from './values/spans';
import { compareText } from './values/strings';
import { compareTimestamps } from './values/timestamp';

export type Comparator = (a: unknown, b: unknown) => number;

const compareNumbers = (a: Whole, b: Whole): number => (a < b ? -1 : a > b ? 1 : 0);
const compareDecimals = (a: Decimal, b: Decimal): number => a.compare(b);

const COMPARATORS: Record<Kind, (a: never, b: never) => number> = {
  string: compareText,
  integer: compareNumbers,
  bigint: compareNumbers,
  double: compareNumbers,
  decimal: compareDecimals,
  date: compareTimestamps,
  binary: compareBytes,
  null: () => 0,
};

const HASHES: Record<Exclude<Kind, 'string'>, (value: never) => number> = {
  integer: hashNumber,
  bigint: hashNumber,
  double: hashNumber,
  decimal: hashDecimal,
  date: hashTimestamp,
  binary: hashBytes,
  null: hashNumber,
};

/** Orders two values of a kind, neither of them NULL. Only the sign of its result has a meaning. */
export const comparator = (kind: Kind): Comparator => COMPARATORS[kind] as Comparator;

/** A JavaScript boolean, for two values of one kind. NULL equals NULL. */
export function equalsCode(program: Program, a: Value, b: Value): string {
  if (a.kind === 'string' && b.kind === 'string' && (a.span || b.span)) {
    return program.call(sameSpans, ...[a, b].flatMap((value) => spanOperands(withSpan(program, value).span)));
  }
  if (a.kind !== 'decimal' && a.kind !== 'date' && a.kind !== 'binary') return `(${a.code} === ${b.code})`;
  const order = program.call(comparator(a.kind), a.code, b.code);
  return `(${a.code} === null || ${b.code} === null ? ${a.code} === ${b.code} : ${order} === 0)`;
}

/** Code whose sign orders two values of one kind, neither of them NULL. */
export function orderCode(program: Program, a: Value, b: Value): string {
  if (a.span && b.span) return program.call(compareSpans, ...spanOperands(a.span), ...spanOperands(b.span));
  return program.call(comparator(a.kind), a.code, b.code);
}

/** A 32-bit integer, the same for keys that are equal column by column. */
export function hashCode(program: Program, values: Value[]): string {
  const [first = '1', ...rest] = values.map((value) =>
    value.kind === 'string'
      ? program.call(hashSpan, ...spanOperands(withSpan(program, value).span))
      : program.call(HASHES[value.kind], value.code),
  );
  return rest.reduce((hash, column) => program.call(mix, hash, column), first);
}

const isTrueDecimal = (value: Decimal | null): boolean => value !== null && value.units !== 0;

/** A JavaScript boolean: the number is neither zero nor NULL. */
export function truthCode(program: Program, value: Value): string {
  if (value.constant) {
    const known = value.constant.value;
    return `${value.kind === 'decimal' ? isTrueDecimal(known as Decimal | null) : Boolean(known)}`;
  }
  return value.kind === 'decimal' ? program.call(isTrueDecimal, value.code) : `(!!${value.code})`;
}
