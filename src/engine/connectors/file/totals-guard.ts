import { RowError } from '../../expression/row-error';
import { RecordBatch, type RecordReader } from './record-batch';

type Cells = (string | null | undefined)[];

const FIGURE = /^[-+(]?\p{Sc}?\s?\d[\d.,' ]*[-)]?$/u;
/** Sums are kept for both decimal separators, since the wizard reads a file before it knows which one is used. */
const NOISE = [/[^\d.]/g, /[^\d,]/g];
const HALF_A_CENT = 0.005;

const TOTALS = new RowError(
  'totals',
  'The last row holds totals, and is not data. If it is data, replay it or move it up the file.',
);

/** The first cell that holds anything says "Total". */
export const saysTotal = (cells: Cells): boolean =>
  /^(grand )?totals?:?$/i.test(cells.find((cell) => cell?.trim())?.trim() ?? '');

const amountOf = (text: string, noise: RegExp): number =>
  Number(text.replace(noise, '').replace(',', '.')) * (/[-(]/.test(text) ? -1 : 1);

function cellsOf(batch: RecordBatch, row: number): string[] {
  return Array.from({ length: batch.stride / 2 }, (_, field) => {
    const at = row * batch.stride + field * 2;
    return batch.text(batch.bounds[at], batch.bounds[at + 1])?.trim() ?? '';
  });
}

/** Nothing but figures follow the word. */
function mayBeTotals(cells: string[]): boolean {
  const rest = cells.filter(Boolean).slice(1);
  return saysTotal(cells) && rest.length > 0 && rest.every((cell) => FIGURE.test(cell));
}

/**
 * The last row's line, if it holds totals. A customer may be called Total, so the row must also be the only one to leave
 * some column empty, or have a column's sum.
 */
function findTotals(reader: RecordReader, fields: number): number | undefined {
  const batch = new RecordBatch(fields);
  const columns = Array.from({ length: fields }, () => ({ filled: 0, sums: [0, 0] }));
  let last: string[] = [];
  let [line, above] = [0, -1];
  while (reader.read(batch)) {
    for (let row = 0; row < batch.count; row++, above++) {
      for (const [field, cell] of last.entries()) {
        if (cell) columns[field].filled++;
        if (FIGURE.test(cell)) for (const way of [0, 1]) columns[field].sums[way] += amountOf(cell, NOISE[way]);
      }
      last = cellsOf(batch, row);
      line = batch.lines[row];
    }
  }
  const givesItAway = (cell: string, field: number): boolean =>
    cell
      ? columns[field].sums.some((sum, way) => sum && Math.abs(sum - amountOf(cell, NOISE[way])) < HALF_A_CENT)
      : columns[field].filled === above;
  return above > 1 && mayBeTotals(last) && last.some(givesItAway) ? line : undefined;
}

/** Refuses a closing row of totals. It looks at one row of each batch, and reads the file again only if that may be one. */
export class TotalsGuard implements RecordReader {
  private totals: { line?: number } | undefined;

  /** `open` gives another reader of the whole file. */
  constructor(
    private readonly reader: RecordReader,
    private readonly open: () => RecordReader,
  ) {}

  get position(): number {
    return this.reader.position;
  }

  get emptyRows(): number {
    return this.reader.emptyRows;
  }

  read(batch: RecordBatch): boolean {
    if (!this.reader.read(batch)) return false;
    const row = batch.count - 1;
    if (batch.faults?.has(row) || !mayBeTotals(cellsOf(batch, row))) return true;
    this.totals ??= { line: this.readAgain(batch.stride / 2) };
    if (this.totals.line === batch.lines[row]) batch.faults = new Map(batch.faults).set(row, TOTALS);
    return true;
  }

  close(): void {
    this.reader.close();
  }

  private readAgain(fields: number): number | undefined {
    const reader = this.open();
    try {
      return findTotals(reader, fields);
    } finally {
      reader.close();
    }
  }
}
