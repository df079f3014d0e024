/** Tests on the four bytes of a little-endian word at once. A result has the top bit set in the first byte that passes. */

const ONES = 0x01010101;
export const TOP_BITS = 0x80808080 | 0;
export const WORD_BYTES = 4;

/** The byte in all four places. */
export const repeated = (byte: number): number => Math.imul(byte, ONES);

export const equalBytes = (word: number, pattern: number): number =>
  ((word ^ pattern) - ONES) & ~(word ^ pattern) & TOP_BITS;

/** The bytes up to CR, which take in NUL, tab and the line ends. */
export const controlBytes = (word: number): number => (word - 0x0e0e0e0e) & ~word & TOP_BITS;

/** The four digits of a number below 10,000, as a word. */
export function fourDigits(group: number): number {
  // Each multiplication and shift divides: by 100, and then both halves at once by 10.
  const hundreds = Math.imul(group, 5243) >> 19;
  const pairs = hundreds | ((group - Math.imul(hundreds, 100)) << 16);
  const tens = (Math.imul(pairs, 103) >> 10) & 0x000f000f;
  return tens | ((pairs - Math.imul(tens, 10)) << 8) | 0x30303030;
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
