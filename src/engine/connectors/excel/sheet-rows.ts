import type { Row } from '../file/survey';
import { type Cell, type CellKind, cellOf, type StoredCell } from './cell';
import type { Package, XmlListener } from './package';
import { stringListener, type Workbook } from './workbook';

const MOST_COLUMNS = 16_384;
const MERGED = /<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g;
const LONGEST_MERGED = 100;

export class SheetRow implements Row {
  readonly cells: string[] = [];
  readonly kinds: (CellKind | undefined)[] = [];
  readonly cutShort = false;
  filled = 0;

  constructor(readonly line: number) {}

  get index(): number {
    return this.line - 1;
  }

  get source(): string {
    return this.cells.join('\t');
  }

  /** A sheet leaves out empty cells. */
  widen(width: number): void {
    while (this.cells.length < width) this.cells.push('');
  }

  set(column: number, [text, kind]: Cell): void {
    this.widen(column);
    this.cells[column] = text;
    this.kinds[column] = kind;
  }

  countFilled(): number {
    for (this.filled = this.cells.length; this.filled > 0 && !this.cells[this.filled - 1].trim(); ) this.filled--;
    return this.filled;
  }
}

/** By their first row, the cells that are merged with those below them. */
export type Merges = Map<number, { column: number; lastLine: number }[]>;

function columnNumber(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) number = number * 26 + reference.charCodeAt(at) - 64;
  if (number < 1 || number > MOST_COLUMNS) throw new Error(`it has a cell at ${reference}`);
  return number - 1;
}

/** They are listed after the rows, and a search gets there many times sooner than the parser. */
export function readMerges(file: Package, { sheetPart }: Workbook): Merges {
  const merges: Merges = new Map();
  let rest = '';
  file.scan(sheetPart, (bytes) => {
    const text = rest + bytes.toString('latin1');
    let end = Math.max(text.length - LONGEST_MERGED, 0);
    for (const { 0: whole, 1: letters, 2: first, 3: last, index } of text.includes('mergeCell')
      ? text.matchAll(MERGED)
      : []) {
      end = Math.max(end, index + whole.length);
      if (first === last) continue;
      if (!merges.has(+first)) merges.set(+first, []);
      merges.get(+first)?.push({ column: columnNumber(letters), lastLine: +last });
    }
    rest = text.slice(end);
  });
  return merges;
}

class RowGatherer {
  readonly ready: SheetRow[] = [];
  private readonly carried = new Map<number, { cell: Cell; lastLine: number }>();
  private row = new SheetRow(0);
  private lastLine = 0;
  private column = -1;
  private width = 0;

  constructor(
    private readonly workbook: Workbook,
    private readonly merges: Merges,
  ) {}

  startRow(line?: string): void {
    this.row = new SheetRow(Number(line ?? this.lastLine + 1));
    this.column = -1;
  }

  addCell(cell: StoredCell): void {
    const { row, workbook } = this;
    const { reference, text } = cell;
    this.column = reference ? columnNumber(reference) : this.column + 1;
    const isUnworked =
      cell.hasFormula && (text ? text === '0' && workbook.awaitsCalculation : !(cell.hasValue && cell.type === 'str'));
    if (isUnworked) row.set(this.column, ['=', 'unworked']);
    else if (text) row.set(this.column, cellOf(cell, workbook));
  }

  endRow(): void {
    const { row, carried } = this;
    this.lastLine = row.line;
    if (!row.countFilled()) return;
    for (const [at, { cell, lastLine }] of carried) if (row.line <= lastLine) row.set(at, cell);
    for (const { column: at, lastLine } of this.merges.get(row.line) ?? []) {
      const kind = row.kinds[at];
      if (kind) carried.set(at, { cell: [row.cells[at], kind], lastLine });
    }
    row.countFilled();
    row.widen(this.width);
    this.width = row.cells.length;
    this.ready.push(row);
  }
}

function xmlListener(rows: RowGatherer): XmlListener {
  let cell: StoredCell = { hasFormula: false, hasValue: false, text: '' };
  const add = (text: string): void => {
    cell.text += text;
  };
  return {
    ...stringListener(add),
    row: { open: ({ r }) => rows.startRow(r), close: () => rows.endRow() },
    c: {
      open({ r, s, t }) {
        cell = { reference: r, style: s, type: t, hasFormula: false, hasValue: false, text: '' };
      },
      close: () => rows.addCell(cell),
    },
    f: {
      open() {
        cell.hasFormula = true;
      },
    },
    v: {
      open() {
        cell.hasValue = true;
      },
      text: add,
    },
    // Listed, it is found at the first look.
    is: {},
  };
}

/** The rows of a sheet that hold anything. A row's `line` is its number in the sheet. */
export function* sheetRows(file: Package, workbook: Workbook, merges: Merges): Generator<SheetRow, undefined> {
  const rows = new RowGatherer(workbook, merges);
  for (const _ of file.stream(workbook.sheetPart, xmlListener(rows))) yield* rows.ready.splice(0);
}
