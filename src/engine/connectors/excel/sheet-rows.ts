import type { Row } from '../file/survey';
import { type Cell, type CellKind, cellOf } from './cell';
import type { Package } from './package';
import { StringListener, type Workbook } from './workbook';

const MOST_COLUMNS = 16_384;
const MERGED = /<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g;
const LONGEST_MERGED = 100;

export interface SheetRow extends Row {
  kinds: (CellKind | undefined)[];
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
  file.scan(sheetPart, (chunk) => {
    const text = rest + chunk;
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

/** The rows of a sheet that hold anything. A row's `line` is its number in the sheet. */
export function* sheetRows(file: Package, workbook: Workbook, merges: Merges): Generator<SheetRow, undefined> {
  const string = new StringListener();
  const ready: SheetRow[] = [];
  const carried = new Map<number, { cell: Cell; lastLine: number }>();
  let [line, column, width] = [0, -1, 0];
  let cells: (Cell | undefined)[] = [];
  let attributes: Record<string, string> = {};
  let [hasFormula, hasValue] = [false, false];

  function endCell(): void {
    const stored = string.take();
    const isUnworked = stored ? stored === '0' && workbook.awaitsCalculation : !(hasValue && attributes.t === 'str');
    if (hasFormula && isUnworked) cells[column] = ['=', 'unworked'];
    else if (stored) cells[column] = cellOf(stored, attributes, workbook);
  }

  const filledCells = (): number => cells.findLastIndex((cell) => cell?.[0].trim()) + 1;

  function endRow(): void {
    if (!filledCells()) return;
    for (const [at, { cell, lastLine }] of carried) if (line <= lastLine) cells[at] = cell;
    for (const { column: at, lastLine } of merges.get(line) ?? []) {
      const cell = cells[at];
      if (cell) carried.set(at, { cell, lastLine });
    }
    // A sheet leaves out the empty cells at the end of a row.
    width = Math.max(width, cells.length);
    const texts = Array.from({ length: width }, (_, index) => cells[index]?.[0] ?? '');
    const kinds = cells.map((cell) => cell?.[1]);
    const source = texts.join('\t');
    ready.push({ index: line - 1, line, source, cells: texts, kinds, filled: filledCells(), cutShort: false });
  }

  const parsing = file.stream(workbook.sheetPart, {
    open(name, given) {
      if (name === 'row') [line, column, cells] = [Number(given.r ?? line + 1), -1, []];
      else if (name === 'c') {
        column = given.r ? columnNumber(given.r) : column + 1;
        [attributes, hasFormula, hasValue] = [given, false, false];
      }
      hasFormula ||= name === 'f';
      hasValue ||= name === 'v';
      string.open(name);
    },
    text: (text) => string.text(text),
    close: (name) => (name === 'c' ? endCell() : name === 'row' ? endRow() : string.close(name)),
  });
  for (const _ of parsing) yield* ready.splice(0);
}
