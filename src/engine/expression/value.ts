import type { Datatype, PortType } from '../model/port';

/**
 * How a value is held while a session runs. NULL is `null` in every kind.
 *
 * | Kind | JavaScript |
 * |---|---|
 * | string | string |
 * | integer, double | number |
 * | bigint | a number while it is a safe integer, and a bigint beyond: so `===` and `<` are right |
 * | decimal | Decimal, under high precision only |
 * | date | Timestamp |
 * | binary | Uint8Array |
 * | null | the type of the literal NULL |
 */
export type Kind = 'string' | 'integer' | 'bigint' | 'double' | 'decimal' | 'date' | 'binary' | 'null';

const KINDS: Record<PortType, Kind> = {
  string: 'string',
  nstring: 'string',
  text: 'string',
  ntext: 'string',
  'small integer': 'integer',
  integer: 'integer',
  bigint: 'bigint',
  decimal: 'decimal',
  double: 'double',
  real: 'double',
  'date/time': 'date',
  binary: 'binary',
};

export function kindOf({ type }: Pick<Datatype, 'type'>, highPrecision: boolean): Kind {
  return type === 'decimal' && !highPrecision ? 'double' : KINDS[type];
}

export const isNumeric = (kind: Kind): boolean =>
  kind === 'integer' || kind === 'bigint' || kind === 'double' || kind === 'decimal';

/** Text that lies in a TextBuffer. Each member is code; `start` is negative for NULL. */
export interface Span {
  buffer: string;
  start: string;
  end: string;
  /** A number that only this text has in its column, if it is not negative. */
  symbol?: string;
}

/** A reader's field in the later rows of its batch. */
export interface Ahead {
  /** Code, good in any function, for the current row's place in the batch and for the place after its last row. */
  index: string;
  end: string;
  /** Writes a guess at the field, which never fails and is right for the usual key. */
  at(index: string): Value;
}

/** A value of the current row, as the compiler knows it. */
export interface Value {
  kind: Kind;
  /** A JavaScript operand that is cheap to repeat, needs no brackets and cannot fail. */
  code: string;
  /** Set when the value is the same in every row. */
  constant?: { value: unknown };
  /** It is not NULL in any row. */
  neverNull?: boolean;
  /** No string here has more characters than this. */
  maxLength?: number;
  /** The same text, for code that can use it without making a string. */
  span?: Span;
  /** The strings of which it is joined, for code that only copies it. It is NULL when they all are. */
  pieces?: Value[];
  /** For text that is made only where it is wanted: the test for NULL, and the call that adds it to a buffer. */
  made?: { isNull: string; add(buffer: string): string };
  ahead?: Ahead;
}

export const NULL: Value = { kind: 'null', code: 'null', constant: { value: null } };
