import { TextBuffer } from '../../expression/values/text-buffer';
import type { Change } from '../server/change';
import type { ServerWriter, Statement } from '../server/driver';
import { addCell, addQuoted, COMMA, textOf } from '../server/row-text';
import type { PostgresColumn } from './catalogue';

const [QUOTE] = Buffer.from('"');
const TEXT_OID = 25;

/** A cell of each row, as a parameter of the type `text[]`. */
export type TextArray = (rows: Change[], cellOf: (row: Change) => number) => unknown;

/** The server's binary form needs no escapes. */
export const binaryArray: TextArray = (rows, cellOf) => {
  const out = new TextBuffer(rows.length * 16);
  const addInteger = (value: number): void => {
    out.reserve(4);
    out.view.setInt32(out.used, value);
    out.used += 4;
  };
  // One dimension, which may hold NULLs; its type, its length and its first index.
  for (const value of [1, 1, TEXT_OID, rows.length, 1]) addInteger(value);
  for (const row of rows) {
    addInteger(-1);
    const start = out.used;
    if (addCell(out, row.reader, cellOf(row))) out.view.setInt32(start - 4, out.used - start);
  }
  return out.bytes.subarray(0, out.used);
};

const element = (text: string | null): string => (text === null ? 'NULL' : `"${text.replace(/["\\]/g, '\\$&')}"`);

/** For a driver that can send only text. */
export const spelledArray: TextArray = (rows, cellOf) => {
  const out = new TextBuffer(rows.length * 16);
  for (const row of rows) {
    out.addByte(COMMA);
    if (!addQuoted(out, row.reader, cellOf(row), QUOTE)) out.addText(element(textOf(row.reader.cell(cellOf(row)))));
  }
  return `{${out.text(1, out.used)}}`;
};

/** Some of a writer's columns, each from an array, as the table `s`, in which `n` numbers the rows from 1. */
export function unnested(columns: number[], arrayOf: (column: number, at: number) => unknown): Statement {
  const arrays = columns.map((_, at) => `?${at + 1}::text[]`).join(', ');
  return {
    sql: `unnest(${arrays}) WITH ORDINALITY s (${columns.map((index) => `c${index}`).join(', ')}, n)`,
    values: columns.map(arrayOf),
  };
}

/** A column of that table, in the type of the writer's. */
export const cast = ({ columns }: ServerWriter, index: number): string =>
  `s.c${index}::${(columns[index] as PostgresColumn).bareType}`;
