import type { ErrorInfo } from '../../model/error';

/** An upsert is an update, and an insert if that finds no row. */
export type Operation = 'insert' | 'update' | 'upsert' | 'delete';
export const OPERATIONS: Operation[] = ['insert', 'update', 'upsert', 'delete'];

/** What is to be done with a row, as a number: its position among the `kindsOf` all of a connection's writers. */
export const kindNumber = (writer: number, operation: Operation, wantsOld: boolean): number =>
  (writer * OPERATIONS.length + OPERATIONS.indexOf(operation)) * 2 + Number(wantsOld);

/** The bits of a kind's number that say so. */
export const [WANTS_OLD, SEEKS_KEY] = [1, 6];

export interface Kind<Writer> {
  writer: Writer;
  operation: Operation;
  wantsOld: boolean;
}

export const kindsOf = <Writer>(writer: Writer): Kind<Writer>[] =>
  OPERATIONS.flatMap((operation) => [false, true].map((wantsOld) => ({ writer, operation, wantsOld })));

/** What a cell holds: nothing, a number, `start * LONG_TEXT + length` in the text, or a position among the others. */
export const [NULL_CELL, NUMBER_CELL, TEXT_CELL, OTHER_CELL] = [0, 1, 2, 3];
export const LENGTH_BITS = 16;
export const LONG_TEXT = 2 ** LENGTH_BITS;

/** The halves have V8 count in doubles from the start, and not compile its code again when an integer overflows. */
export const textCell = (start: number, end: number): number =>
  (start + 0.5) * LONG_TEXT - LONG_TEXT / 2 + (end - start);

/** Rows on their way to a database or from one, in a form that crosses between threads with no value being made. */
export interface Batch {
  kinds: Uint16Array;
  /** Each row's first cell, and then the end of the last row. */
  starts: Int32Array;
  tags: Uint8Array;
  cells: Float64Array;
  /** UTF-8, with a word to spare. */
  text: Uint8Array;
  /** Bigints, binary values and long texts. */
  others: unknown[];
}

export interface Refusal extends ErrorInfo {
  column?: string;
}

/** By a row's position in its batch. */
export interface Outcomes {
  counts: Int32Array;
  /** 1 where the row was inserted, or was refused in the attempt. */
  inserted: Uint8Array;
  refusals: Map<number, Refusal>;
  /** The `shown` columns of the table's rows that had its key, where they were asked for. */
  old: Map<number, unknown[][]>;
}

export const noOutcomes = (rows: number): Outcomes => ({
  counts: new Int32Array(rows),
  inserted: new Uint8Array(rows),
  refusals: new Map(),
  old: new Map(),
});
