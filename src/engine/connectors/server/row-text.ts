import { addNumber } from '../../expression/values/digits';
import { display } from '../../expression/values/display';
import type { TextBuffer } from '../../expression/values/text-buffer';
import { controlBytes, equalBytes, repeated, WORD_BYTES } from '../../expression/values/words';
import { NUMBER_CELL, TEXT_CELL } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';

export const [BACKSLASH, COMMA] = Buffer.from('\\,');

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

/** Whether the text from `start` on has no backslash, no control character and no `quote`. */
export function isPlain({ view, used }: TextBuffer, start: number, quote = BACKSLASH): boolean {
  for (let at = start; at < used; at += WORD_BYTES) {
    const word = view.getInt32(at, true);
    const found = equalBytes(word, repeated(BACKSLASH)) | equalBytes(word, repeated(quote)) | controlBytes(word);
    // The shift drops what was found in the bytes that follow the text.
    if (found !== 0) return used - at < WORD_BYTES && found << ((at - used) * 8) === 0;
  }
  return true;
}

/** Adds a cell between quotes. For NULL, and for text that may need escapes, it adds nothing, and gives false. */
export function addQuoted(out: TextBuffer, reader: BatchReader, at: number, quote: number): boolean {
  const { used } = out;
  out.addByte(quote);
  if (addCell(out, reader, at) && isPlain(out, used + 1, quote)) out.addByte(quote);
  else out.used = used;
  return out.used > used;
}

/** The bytes that a binary column's text stands for. */
export const bytesOf = (text: string): Buffer =>
  /^\\x(?:[0-9a-f]{2})*$/.test(text) ? Buffer.from(text.slice(2), 'hex') : Buffer.from(text);
