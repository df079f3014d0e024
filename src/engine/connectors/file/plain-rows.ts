import { controlBytes, equalBytes, repeated, WORD_BYTES } from '../../expression/values/words';
import { CR, LF, TAB } from './ascii';
import type { RecordBatch } from './record-batch';

export interface PlainSyntax {
  delimiter: number;
  /** Negative for none. */
  quote: number;
  fields: number;
}

/**
 * Adds rows to a batch for as long as they are of the usual kind, and gives the start of the first that is not.
 * The usual row has the right number of fields, some data, and no doubled quote or line break in a field.
 * It is scanned four bytes at a time, so the text must end with a zero byte and a word of room.
 */
export function addPlainRows(
  view: DataView,
  from: number,
  syntax: PlainSyntax,
  batch: RecordBatch,
  firstLine: number,
  most: number,
): number {
  const { delimiter, quote, fields } = syntax;
  const { bounds, lines, stride } = batch;
  const delimiters = repeated(delimiter);
  const quotes = repeated(quote);
  const lineOffset = firstLine - batch.count;
  // With each `| 0`, V8 keeps a plain integer in a register, and checks no overflow.
  let count = batch.count | 0;
  let rowStart = from | 0;

  rows: while (count < most) {
    let at = rowStart;
    let slot = Math.imul(count, stride);
    const last = (slot + fields * 2) | 0;
    let ender = 0;
    do {
      let start = at;
      let pattern = delimiters;
      let word = view.getInt32(at, true);
      if ((word & 0xff) === quote) {
        start = at = (at + 1) | 0;
        pattern = quotes;
        word = view.getInt32(at, true);
      }
      for (; ; word = view.getInt32(at, true)) {
        const found = equalBytes(word, pattern) | controlBytes(word);
        if (found === 0) at = (at + WORD_BYTES) | 0;
        else {
          const shift = 24 - Math.clz32(found & -found);
          at = (at + (shift >> 3)) | 0;
          ender = (word >> shift) & 0xff;
          if (ender !== TAB || (pattern & 0xff) === TAB) break;
          at = (at + 1) | 0;
        }
      }
      bounds[(slot + 1) | 0] = at;
      if (pattern === delimiters) bounds[slot] = at > start ? start : -1;
      else {
        if (ender !== quote) break rows;
        bounds[slot] = start;
        at = (at + 1) | 0;
        ender = view.getUint8(at);
      }
      at = (at + 1) | 0;
      slot = (slot + 2) | 0;
    } while (ender === delimiter && slot < last);
    if (slot < last || at - rowStart <= Math.max(fields, 2)) break;
    if (ender === CR) {
      ender = view.getUint8(at);
      at = (at + 1) | 0;
    }
    if (ender !== LF) break;
    lines[count] = lineOffset + count;
    count++;
    rowStart = at;
  }
  batch.count = count;
  return rowStart;
}
