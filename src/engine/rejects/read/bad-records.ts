import { counted } from '../../model/counted';
import type { KeptColumn } from '../../session/record/record-file';
import { type BadRow, eagerCells, ROW_START, readBadRow } from './bad-row';

export interface BadRecord extends BadRow {
  /** Where it starts, from 1. */
  line: number;
  text: string;
  /** Why it cannot be read. Its values are then those that come before the fault. */
  fault?: string;
}

/** A line that starts like a row, and the lines after it that do not. */
interface Piece {
  line: number;
  lines: string[];
}

const MOST_LINES = 1000;
const ROW_END = /,[DNOT]$/;

/** A row ends with an indicator, so blanks after it are no data. */
const textOf = (lines: string[]): string => (lines.length === 1 ? lines[0] : lines.join('')).trimEnd();

function* piecesOf(lines: Iterable<string>): Generator<Piece> {
  let piece: Piece | undefined;
  let line = 0;
  for (const text of lines) {
    line++;
    if (piece && !ROW_START.test(text) && piece.lines.length < MOST_LINES) piece.lines.push(text);
    else {
      if (piece) yield piece;
      piece = { line, lines: [text] };
    }
  }
  if (piece) yield piece;
}

/** The number of columns that a line seems to have by itself. */
export const apparentWidth = (text: string): number =>
  text.slice('0,D'.length).match(/,.*?,[DNOT](?=,|$)/gs)?.length ?? 0;

function unreadable(line: number, text: string, columns: KeptColumn[]): BadRecord {
  const starts = ROW_START.test(text);
  const { values, marks } = starts ? eagerCells(text.split(',')) : { values: [], marks: [] };
  const width = apparentWidth(text);
  const fault = !starts
    ? 'does not start with a row indicator, such as "0,D,"'
    : ROW_END.test(text)
      ? `has ${counted(width, 'column')}, and the target has ${columns.length}`
      : `breaks off after ${width} of ${counted(columns.length, 'column')}`;
  const indicator = starts ? Number(text[0]) : 0;
  return { line, text, indicator, values: values.slice(0, columns.length), marks, fault: `Line ${line} ${fault}.` };
}

/** The row that takes in most of a piece's lines, and then the lines that are left. Undefined if it holds no row. */
function readPiece({ line, lines }: Piece, columns: KeptColumn[]): BadRecord[] | undefined {
  for (let count = ROW_START.test(lines[0]) ? lines.length : 0; count > 0; count--) {
    if (count > 1 && !ROW_END.test(lines[count - 1].trimEnd())) continue;
    const text = textOf(count === lines.length ? lines : lines.slice(0, count));
    const row = readBadRow(text, columns);
    if (!row) continue;
    const record: BadRecord = Object.assign(row, { line, text });
    if (count > 1 && readBadRow(textOf(lines.slice(0, 1)), columns))
      record.doubt ??= `Either the row goes on to line ${line + count - 1}, as shown, or it ends with line ${line}.`;
    return [record, ...strays({ line: line + count, lines: lines.slice(count) }, columns)];
  }
  return undefined;
}

/** Blank lines hold nothing, and are passed over. */
const strays = ({ line, lines }: Piece, columns: KeptColumn[]): BadRecord[] =>
  lines.flatMap((text, index) => (text.trim() ? unreadable(line + index, text.trimEnd(), columns) : []));

/** A reject file's rows, and each line that belongs to none. No line is lost, and a line that is a row by itself is never joined to a broken one. */
export function* badRecords(lines: Iterable<string>, columns: KeptColumn[]): Generator<BadRecord> {
  /** The start of a row that broke off, unless a line of one of its values only looks like the start of another. */
  let open: Piece | undefined;
  for (const piece of piecesOf(lines)) {
    const own = readPiece(piece, columns);
    const joined = open && !own && { line: open.line, lines: [...open.lines, ...piece.lines] };
    const together = joined && readPiece(joined, columns);
    if (together)
      together[0].doubt ??= `Either the row goes on into line ${piece.line}, as shown, or both lines are broken.`;
    else if (open) yield* strays(open, columns);
    open = undefined;
    const records = own ?? together;
    if (records) yield* records;
    else if (ROW_END.test(textOf(piece.lines))) yield* strays(piece, columns);
    else open = piece;
  }
  if (open) yield* strays(open, columns);
}

/** The width that every one of several lines plainly has. Such a file belongs to no target of another width. */
export function evidentWidth(sample: string[]): number | undefined {
  const rows = sample.filter((line) => ROW_START.test(line) && ROW_END.test(line.trimEnd()));
  const widths = new Set(rows.map((line) => apparentWidth(line.trimEnd())));
  return rows.length > 1 && widths.size === 1 ? [...widths][0] : undefined;
}

/** Takes a row that fits only by hiding whole columns in one value for what it is. */
export const asMismatch = (record: BadRecord, columns: KeptColumn[]): BadRecord =>
  record.doubt ? unreadable(record.line, record.text, columns) : record;
