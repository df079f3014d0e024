import type { TextBuffer } from '../../expression/values/text-buffer';
import { Page } from './pages';

/** Four words, of which the last byte holds the length. */
export const SYMBOL_BYTES = 16;
const SLOT_BITS = 15;
const MOST_SYMBOLS = 1 << (SLOT_BITS - 1);
const NONE = -1;

/** At `length * 4 + word`: the bytes of that word that lie within text of that length. */
const WITHIN = Int32Array.from({ length: SYMBOL_BYTES * 4 }, (_, at) => {
  const bytes = Math.max(0, (at >> 2) - (at & 3) * 4);
  return bytes < 4 ? (1 << (bytes * 8)) - 1 : -1;
});

/** Numbers the short texts of a column that has few, such as a status or a country. Each is held once. */
export class Symbols {
  /** A symbol's text starts at its number times SYMBOL_BYTES. It is a page, as other text in a cache is. */
  readonly text = new Page(0, 0, SYMBOL_BYTES);
  readonly lengths = new Uint8Array(MOST_SYMBOLS);
  /** Open-addressed, and never more than half full. A HashIndex would cost each row calls that V8 does not inline. */
  private readonly slots = new Uint16Array(1 << SLOT_BITS);
  private count = 1;

  /** 0 for NULL. Negative for long text, and for all text once the column has proved to have too many. */
  of({ view }: TextBuffer, start: number, end: number): number {
    if (start < 0) return 0;
    const length = end - start;
    if (length >= SYMBOL_BYTES || this.count === MOST_SYMBOLS) return NONE;

    // No branch depends on the length, which the processor could not foresee. A word past the end is not read.
    const within = length << 2;
    const a = view.getInt32(start, true) & WITHIN[within];
    const b = view.getInt32(start + (WITHIN[within | 1] & 4), true) & WITHIN[within | 1];
    const c = view.getInt32(start + (WITHIN[within | 2] & 8), true) & WITHIN[within | 2];
    const d = (view.getInt32(start + (WITHIN[within | 3] & 12), true) & WITHIN[within | 3]) | (length << 24);
    const hash = (a + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35) + Math.imul(d, 0x27d4eb2f)) | 0;

    const { slots } = this;
    const known = this.text.view;
    const home = Math.imul(hash ^ (hash >>> 16), 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (let slot = home; ; slot = (slot + 1) % slots.length) {
      const symbol = slots[slot];
      if (symbol === 0) return this.add(slot, [a, b, c, d], length);
      const at = symbol << 4;
      const first = (known.getInt32(at, true) ^ a) | (known.getInt32(at | 4, true) ^ b);
      if ((first | (known.getInt32(at | 8, true) ^ c) | (known.getInt32(at | 12, true) ^ d)) === 0) return symbol;
    }
  }

  private add(slot: number, words: number[], length: number): number {
    const { text, count } = this;
    text.used = count * SYMBOL_BYTES;
    text.reserve(SYMBOL_BYTES);
    for (const word of words) {
      text.view.setInt32(text.used, word, true);
      text.used += 4;
    }
    this.slots[slot] = count;
    this.lengths[count] = length;
    return this.count++;
  }
}
