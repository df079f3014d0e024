import { quoted } from '../../expression/values/strings';
import { counted } from '../../model/counted';
import { misfit } from './file-errors';
import type { ReadOptions } from './file-window';
import { cellsNaming } from './header-names';
import { delimitersOf } from './layout';
import { MAX_FIELDS } from './record-batch';
import { RowScanner } from './row-scanner';

export const SAMPLE_ROWS = 50;
const SAMPLE_CHARACTERS = 1 << 20;
export const USUAL_DELIMITERS = [',', ';', '\t', '|'];

/** Where a delimited file's data starts, and how its fields map to the columns. */
export interface Arrangement {
  skip: number;
  /** The field that holds each column. */
  slots: number[];
  /** The fields that a row must have. */
  fields: number;
  /** The fields that it may have, with empty ones after them, as a spreadsheet pads its rows. */
  padded: number;
  /** A blank follows each delimiter, as in `ID, NAME`, and is no part of the next field. */
  spaced: boolean;
}

export interface Row {
  /** Counts the file's rows from 0. */
  index: number;
  line: number;
  source: string;
  cells: string[];
  /** The number of cells up to the last that holds something. */
  filled: number;
  /** It ends inside quotes, so the number of its cells says nothing. */
  cutShort: boolean;
}

/** Looks at the start of a delimited file, and throws if the file plainly does not fit. */
export function survey(options: ReadOptions): Arrangement {
  const scanner = new RowScanner(options);
  try {
    return arrange(options, filledRows(scanner, options.quotedLineBreaks));
  } finally {
    scanner.window.close();
  }
}

export function arrange(options: ReadOptions, rows: Generator<Row, undefined>): Arrangement {
  const { skipRows, header } = options.layout.format;
  const skipped: Row[] = [];
  const sample: Row[] = [];
  for (let size = 0; sample.length < SAMPLE_ROWS && size < SAMPLE_CHARACTERS; ) {
    const { value: row } = rows.next();
    if (!row) break;
    if (row.index < skipRows) skipped[0] = row;
    else size += sample[sample.push(row) - 1].source.length;
  }
  return header && sample.length > 0 ? byName(options, sample) : byPosition(options, skipped[0], sample, rows);
}

export function* filledRows(scanner: RowScanner, quotedBreaks: boolean): Generator<Row, undefined> {
  const bounds = new Int32Array(MAX_FIELDS * 2);
  for (let index = 0; ; index++) {
    while (!scanner.scan(bounds, 0, quotedBreaks)) if (!scanner.refill()) return;
    const { line } = scanner;
    const source = scanner.source();
    scanner.accept(bounds, 0);
    const cells = Array.from({ length: Math.min(scanner.fields, MAX_FIELDS) }, (_, field) =>
      bounds[field * 2] < 0 ? '' : scanner.window.bytes.toString('utf8', bounds[field * 2], bounds[field * 2 + 1]),
    );
    const filled = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (filled > 0) yield { index, line, source, cells, filled, cutShort: scanner.flaw === 'open-quote' };
  }
}

function byName(options: ReadOptions, sample: Row[]): Arrangement {
  const { path, layout } = options;
  const { columns } = layout;
  const named = (row: Row): number => cellsNaming(columns, row.cells).filter((cells) => cells.length > 0).length;
  const header =
    sample.find((row) => named(row) === columns.length) ??
    sample.reduce((best, row) => (named(row) > named(best) ? row : best));
  const naming = cellsNaming(columns, header.cells);
  const missing = columns.filter((_, index) => naming[index].length === 0).map(({ name }) => name);
  if (missing.length > 0) {
    refuseOtherDelimiter(options, sample);
    const cause =
      missing.length === columns.length
        ? `no row names the columns of ${layout.name}, such as ${missing[0]}. Add a header row, or turn "header" off.`
        : `the header has no column ${missing.join(', ')}. It has ${header.cells.slice(0, 40).map(quoted).join(', ')}. ` +
          `Mend the file, or the columns of ${layout.name}.`;
    throw misfit(path, header.line, cause);
  }
  const slots = naming.map(([first]) => first);
  const unclear = columns.find((_, index) => naming[index].length > 1 || slots.indexOf(slots[index]) !== index);
  if (unclear) {
    throw misfit(path, header.line, `it is unclear which column is ${unclear.name}. Give each a name of its own.`);
  }
  const data = sample.filter((row) => row.index > header.index);
  const padded = Math.max(header.cells.length, paddedTo(data, header.filled));
  return { skip: header.index + 1, slots, fields: header.filled, padded, spaced: isSpaced(options, header) };
}

function byPosition(options: ReadOptions, skipped: Row | undefined, sample: Row[], rest: Iterable<Row>): Arrangement {
  const { path, layout } = options;
  const fields = layout.columns.length;
  const header = findHeader(options, skipped, sample);
  const data = sample.filter((row) => !header || row.index > header.index);
  const above = header ?? skipped;
  const evidence = above ? [above, ...data] : data;
  if (data.length > 0) refuseOtherDelimiter(options, data);
  if (data.length > 0 && evidence.length > 1 && allShort(evidence, fields) && allShort(rest, fields)) {
    throw misfit(
      path,
      data[0].line,
      `the row has ${counted(data[0].cells.length, 'field')}, and none has the ${fields} that ${layout.name} defines. ` +
        'Look for a missing column, and check the delimiter.',
    );
  }
  const skip = Math.max(layout.format.skipRows, header ? header.index + 1 : 0);
  const slots = layout.columns.map((_, index) => index);
  return { skip, slots, fields, padded: paddedTo(evidence, fields), spaced: isSpaced(options, header) };
}

/** The row that holds the columns' names, in a file that is read by position. It may lie under a title. */
function findHeader({ path, layout, onLoss }: ReadOptions, skipped: Row | undefined, sample: Row[]): Row | undefined {
  const { columns, format, name } = layout;
  if (columns.length < 2 || (format.skipRows === 0 && onLoss === 'powercenter')) return undefined;
  const firstFull = sample.findIndex((row) => row.filled >= columns.length);
  // Single letters may well be data.
  const telling = columns.some((column) => column.name.length > 1);
  for (const row of [skipped, telling ? sample[firstFull] : undefined]) {
    const naming = row ? cellsNaming(columns, row.cells) : [];
    if (!row || naming.some((cells) => cells.length === 0)) continue;
    const moved = naming.findIndex((cells, index) => !cells.includes(index));
    const advice = `Turn "header" on in the format of ${name}, to find the columns by name.`;
    if (moved >= 0) {
      const places = `field ${naming[moved][0] + 1} of the header, and column ${moved + 1} of ${name}`;
      throw misfit(path, row.line, `${columns[moved].name} is ${places}. ${advice}`);
    }
    if (format.skipRows === 0)
      throw misfit(path, row.line, `the row holds the columns' names, and not data. ${advice}`);
    return row;
  }
  return undefined;
}

function allShort(rows: Iterable<Row>, fields: number): boolean {
  for (const row of rows) if (row.cells.length >= fields || row.cutShort) return false;
  return true;
}

/** One row with an empty field too many may have a delimiter in a value. When most have, it is the file's habit. */
function paddedTo(rows: Row[], fields: number): number {
  const padded = rows.filter((row) => row.cells.length > fields && row.filled <= fields);
  return padded.length * 2 > rows.length ? padded[0].cells.length : fields;
}

/** Only a header shows it, since no name starts with a blank. PowerCenter keeps such blanks. */
function isSpaced({ onLoss }: ReadOptions, header: Row | undefined): boolean {
  if (onLoss === 'powercenter' || !header || header.filled < 2) return false;
  return header.cells.slice(1, header.filled).every((name) => name[0] === ' ');
}

function refuseOtherDelimiter({ path, layout }: ReadOptions, rows: Row[]): void {
  const fields = layout.columns.length;
  const own = delimitersOf(layout.format);
  const most = (test: (row: Row) => boolean): boolean => rows.filter(test).length * 2 > rows.length;
  if (fields < 2 || most((row) => row.cells.length >= fields)) return;
  for (const other of USUAL_DELIMITERS.filter((delimiter) => !own.includes(delimiter))) {
    const splits = (row: Row): boolean => row.source.split(other, fields).length === fields;
    if (!most(splits)) continue;
    throw misfit(
      path,
      rows.find(splits)?.line,
      `the fields are separated by ${describe(other)}, and ${layout.name} expects ${own.map(describe).join(' or ')}. ` +
        `Set the delimiter of ${layout.name}, or save the file again with the one expected.`,
    );
  }
}

const describe = (delimiter: string): string => (delimiter === '\t' ? 'tabs' : quoted(delimiter));
