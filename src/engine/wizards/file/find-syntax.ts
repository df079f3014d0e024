import type { FileLayout } from '../../connectors/file/layout';
import { type Row, USUAL_DELIMITERS } from '../../connectors/file/survey';
import type { FileFormat } from '../../model/definition';
import { scanRows, take } from './read-text';
import type { Reading } from './reading';

export const SYNTAX_ROWS = 200;

export interface Syntax {
  format: FileFormat;
  rows: Row[];
  /** The number of fields that most rows have. */
  width: number;
}

/** Of equally common widths, that of the later rows wins, for titles come first. */
export function usualWidth(rows: Row[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  let usual = { width: 1, count: 0 };
  for (const { cells, cutShort } of rows) {
    if (cutShort || cells.length === 1) continue;
    const count = (counts.get(cells.length) ?? 0) + 1;
    counts.set(cells.length, count);
    if (count >= usual.count) usual = { width: cells.length, count };
  }
  return usual;
}

const isSingleQuoted = ({ source }: Row): boolean =>
  /(^|[,;|\t])'[^']*'([,;|\t]|$)/.test(source) && !source.includes('"');

/** Finds the delimiter and the quote under which most rows have one number of fields. */
export function findSyntax(path: string, layout: FileLayout, reading: Reading): Syntax {
  const sample = (delimiters: string, quote: FileFormat['quote']) => {
    const format = { ...layout.format, delimiters, delimitersAsOne: [...delimiters].length > 1, quote };
    const rows = take(scanRows(path, { ...layout, format }), SYNTAX_ROWS).filter(
      ({ index }) => index >= (reading.skipRows ?? 0),
    );
    return { format, rows, ...usualWidth(rows) };
  };
  const lines = sample('\t', 'none').rows;
  const quote = reading.quote ?? (lines.filter(isSingleQuoted).length * 2 > lines.length ? 'single' : 'double');
  const trials = (reading.delimiter ? [reading.delimiter] : USUAL_DELIMITERS).map((each) => sample(each, quote));
  // Values hold commas more often than the others, so a comma loses a tie.
  const best = trials.reduce((most, trial) =>
    (trial.count - most.count || trial.width - most.width) >= 0 && trial.count > 0 ? trial : most,
  );
  // A few values that hold a delimiter do not make a file of one column into a table.
  const isOneColumn = best.rows.at(-1)?.cells.length === 1 && best.count * 2 < best.rows.length;
  return isOneColumn && !reading.delimiter
    ? { ...trials.reduce((a, b) => (b.count < a.count ? b : a)), width: 1 }
    : best;
}
