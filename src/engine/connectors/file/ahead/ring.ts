import type { MessagePort } from 'node:worker_threads';
import type { RowError } from '../../../expression/row-error';
import type { ErrorInfo } from '../../../model/error';
import type { ReadOptions } from '../file-window';
import type { Allocate, Numbers, RecordBatch } from '../record-batch';

export const SLOTS = 6;
/** Positions among the signals. */
export const [STATE, SENT, TAKEN] = [0, 1, 2];
export const [STARTING, READING, ENDED] = [0, 1, 2];

/** All that a reading thread is given. */
export interface Ring {
  options: Omit<ReadOptions, 'path' | 'codePage' | 'splitter'>;
  paths: string[];
  fields: number;
  numbers: RecordBatch['numbers'];
  /** Those of the session's batch, in the order in which it made them. */
  arrays: Numbers[];
  /** Room for the text of each slot. */
  texts: Uint8Array[];
  signals: Int32Array;
  port: MessagePort;
}

/** What goes with each slot. A count of 0 is the end of a file. */
export interface Note {
  count: number;
  used: number;
  position: number;
  emptyRows: number;
  /** Text that is too long for the slot. */
  bytes?: Uint8Array;
  faults?: Map<number, RowError>;
  error?: ErrorInfo;
}

/** Makes arrays that have a part for each slot, so that records need not be copied, and lists them. */
export const forAllSlots =
  (arrays: Numbers[]): Allocate =>
  (type, length) => {
    const array = new type(new SharedArrayBuffer(length * SLOTS * type.BYTES_PER_ELEMENT));
    arrays.push(array);
    return array;
  };

/** Gives one slot's part of each of those arrays, in turn. */
export function partsOf(arrays: Numbers[], slot: number): Allocate {
  const left = [...arrays];
  return <T>(_: unknown, length: number) => left.shift()?.subarray(slot * length, (slot + 1) * length) as T;
}
