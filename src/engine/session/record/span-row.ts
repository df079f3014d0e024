import { TEXT_CELL } from '../../connectors/changes/batch';
import type { BatchReader } from '../../connectors/changes/batch-reader';
import { spanOperands } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import { TextBuffer } from '../../expression/values/text-buffer';

/**
 * A row's values, among which text may stand as three elements: its buffer, start and end. So no string has to be
 * made of it, and the row is good only until that buffer is filled again.
 */
export type SpanRow = unknown[];

export const spanRowCode = (values: Value[]): string =>
  `[${values.flatMap(({ span, code }) => (span ? spanOperands(span) : code)).join(', ')}]`;

/** The plain values, which stay good. */
export function valuesOf(row: SpanRow): unknown[] {
  const values = [];
  for (let at = 0; at < row.length; at++) {
    const value = row[at];
    values.push(value instanceof TextBuffer ? value.text(row[++at] as number, row[++at] as number) : value);
  }
  return values;
}

export function unpackRow(rows: BatchReader, index: number): SpanRow {
  const { starts, tags } = rows.batch;
  let length = 0;
  for (let at = starts[index]; at < starts[index + 1]; at++) length += tags[at] === TEXT_CELL ? 3 : 1;
  const row = new Array(length);
  for (let at = starts[index], to = 0; to < length; at++) {
    if (tags[at] !== TEXT_CELL) row[to++] = rows.cell(at);
    else {
      row[to++] = rows.text;
      row[to++] = rows.startOf(at);
      row[to++] = rows.endOf(at);
    }
  }
  return row;
}
