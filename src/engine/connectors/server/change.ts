import type { Kind } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { ServerWriter, TextRow } from './driver';
import { textOf } from './row-text';

/** What is to be done with a row. Rows share one, so kinds may be compared by identity. */
export interface ChangeKind extends Kind<ServerWriter> {
  /** The table and columns of its INSERT. */
  insertTarget: string;
  /** The positions of the values that an insert cannot do without. */
  required: number[];
}

/** One row of a batch, and what became of it when it was last tried. */
export class Change {
  count = 1;
  isInserted = false;
  old?: unknown[][];
  private decoded?: TextRow;
  private spelled?: string | number;

  constructor(
    readonly kind: ChangeKind,
    readonly reader: BatchReader,
    /** Its position in the batch. */
    readonly index: number,
  ) {}

  get row(): TextRow {
    this.decoded ??= this.reader.row(this.index).map(textOf);
    return this.decoded;
  }

  /** The cell of a part of its key. Writers of one table may have that at different positions. */
  keyCell(part: number): number {
    return this.cell(this.kind.writer.keys[part].index);
  }

  cell(column: number): number {
    return this.reader.batch.starts[this.index] + column;
  }

  /** The same for keys that are spelled alike. */
  get key(): string | number {
    this.spelled ??= this.spellKey();
    return this.spelled;
  }

  private spellKey(): string | number {
    const { keys } = this.kind.writer;
    const sole = keys.length === 1 && this.reader.cell(this.keyCell(0));
    if (Number.isSafeInteger(sole)) return sole as number;
    const text = keys.map((_, part) => textOf(this.reader.cell(this.keyCell(part)))).join('\0');
    return `${Number(text)}` === text && Number.isSafeInteger(Number(text)) ? Number(text) : text;
  }
}

/** Cuts a list wherever an item does not belong with the one before it. */
export function runsOf<T>(items: T[], belong: (a: T, b: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (let start = 0, end = 1; start < items.length; start = end++) {
    while (end < items.length && belong(items[end - 1], items[end])) end++;
    runs.push(items.slice(start, end));
  }
  return runs;
}
