import type { MessagePort } from 'node:worker_threads';
import type { RowError } from '../../../expression/row-error';
import type { ErrorInfo } from '../../../model/error';
import type { ReadOptions } from '../file-window';
import type { NumberColumn } from '../number-column';
import type { RecordBatch } from '../record-batch';

export const SLOTS = 6;
/** Positions among the signals. */
export const [STATE, SENT, TAKEN] = [0, 1, 2];
export const [STARTING, READING, ENDED] = [0, 1, 2];

type Numbers = Int32Array | Float64Array | Uint8Array;

/** Shared room for one batch. */
export interface Slot {
  bytes: Uint8Array;
  arrays: Numbers[];
}

/** All that a reading thread is given. */
export interface Ring {
  options: Omit<ReadOptions, 'path' | 'codePage' | 'splitter'>;
  paths: string[];
  fields: number;
  numbers: Pick<NumberColumn, 'field' | 'point'>[];
  slots: Slot[];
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

/** Each has the same number of elements for every record that the batch can hold. */
export const arraysOf = ({ bounds, lines, numbers, capacity, stride }: RecordBatch): Numbers[] => [
  bounds.subarray(0, capacity * stride),
  lines,
  ...numbers.flatMap(({ units, scales }) => [units, scales]),
];

export function copyRecords(from: Numbers[], to: Numbers[], { count, capacity }: RecordBatch): void {
  for (let at = 0; at < from.length; at++) to[at].set(from[at].subarray(0, (from[at].length / capacity) * count));
}
