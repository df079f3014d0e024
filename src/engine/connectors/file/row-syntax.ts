import type { FileFormat } from '../../model/definition';
import { CR, LF } from './ascii';
import { delimitersOf, QUOTES, rowDelimiterOf } from './layout';

/** What a byte may mean to the scanner. `UNUSUAL` needs a look at the bytes around it. */
export const PLAIN = 0;
export const DELIMITER = 1;
export const ROW_END = 2;
export const UNUSUAL = 3;

/** A delimited format, as the bytes that the scanner looks for. */
export class RowSyntax {
  /** The meaning of each byte, outside quotes and inside them. */
  readonly outside = new Uint8Array(256);
  readonly inside = new Uint8Array(256);
  readonly quote: number;
  readonly delimiters: Buffer[];
  readonly escape: Buffer | undefined;
  /** Undefined for ordinary lines. */
  readonly rowDelimiter: Buffer | undefined;
  /** The delimiter of a format that has ordinary lines, one delimiter of one byte that starts no number, and no other rule. */
  readonly plainDelimiter: number | undefined;

  constructor(format: FileFormat, spaced: boolean) {
    const quote = QUOTES[format.quote];
    const row = rowDelimiterOf(format);
    this.quote = quote ? quote.charCodeAt(0) : -1;
    this.delimiters = delimitersOf(format)
      .flatMap((text) => (spaced ? [`${text} `, text] : [text]))
      .map((text) => Buffer.from(text));
    this.escape = format.escape && format.escape !== quote ? Buffer.from(format.escape) : undefined;
    this.rowDelimiter = row && row !== '\r' ? Buffer.from(row) : undefined;

    const all = Buffer.concat(this.delimiters);
    const isPlain = all.length === 1 && !this.escape && !this.rowDelimiter && !format.mergeDelimiters;
    this.plainDelimiter = isPlain && !/[\0\n\r\d-]/.test(`${all}`) && all[0] !== this.quote ? all[0] : undefined;

    for (const bytes of this.delimiters) this.outside[bytes[0]] = bytes.length === 1 && !spaced ? DELIMITER : UNUSUAL;
    const rowEnds = this.rowDelimiter ? [this.rowDelimiter[0]] : [LF, CR];
    for (const byte of [0, ...rowEnds, this.escape?.[0] ?? 0]) this.outside[byte] = this.inside[byte] = UNUSUAL;
    if (!this.rowDelimiter) this.outside[LF] = ROW_END;
    if (quote) this.inside[this.quote] = UNUSUAL;
  }
}

/** The token's length if it stands at `at`, and otherwise 0. */
export function lengthAt(bytes: Buffer, at: number, token: Buffer | undefined): number {
  if (!token) return 0;
  for (let index = 0; index < token.length; index++) if (bytes[at + index] !== token[index]) return 0;
  return token.length;
}
