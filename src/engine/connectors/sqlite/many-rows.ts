import type { BatchReader } from '../changes/batch-reader';

const MAX_PARAMETERS = 2000;
const MAX_ROWS = 64;

export const rowsPerStatement = (width: number): number =>
  Math.max(1, Math.min(MAX_ROWS, Math.floor(MAX_PARAMETERS / width)));

export const valuesClause = (width: number, rows: number): string =>
  `VALUES ${Array(rows)
    .fill(`(${Array(width).fill('?').join(', ')})`)
    .join(', ')}`;

/** A statement that changes `size` rows. */
export interface ManyAtOnce {
  readonly size: number;
  /** Gives what each row changed, or undefined where they have to be done again one by one. It throws if one is refused. */
  run(rows: BatchReader, indexes: Int32Array): number | undefined;
}
