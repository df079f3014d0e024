import { addNumber } from '../../expression/values/digits';
import { display } from '../../expression/values/display';
import type { TextBuffer } from '../../expression/values/text-buffer';
import { NUMBER_CELL, TEXT_CELL } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';

export const hexOf = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('hex');

/** Bytes are spelled as PostgreSQL spells them. */
export const textOf = (value: unknown): string | null =>
  value instanceof Uint8Array ? `\\x${hexOf(value)}` : display(value);

/** Adds what `textOf` gives for a cell. For NULL it adds nothing, and gives false. */
export function addCell(out: TextBuffer, reader: BatchReader, at: number): boolean {
  const tag = reader.batch.tags[at];
  if (tag === TEXT_CELL) out.addSpan(reader.text, reader.startOf(at), reader.endOf(at));
  else if (tag === NUMBER_CELL) addNumber(out, reader.batch.cells[at]);
  else return out.addText(textOf(reader.cell(at))) >= 0;
  return true;
}

/** The bytes that a binary column's text stands for. */
export const bytesOf = (text: string): Buffer =>
  /^\\x(?:[0-9a-f]{2})*$/.test(text) ? Buffer.from(text.slice(2), 'hex') : Buffer.from(text);
