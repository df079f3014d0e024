import { Decimal, POWERS } from '../../expression/values/decimal';
import { NUMBER_BYTES, putShortest, putUnits } from '../../expression/values/digits';
import { type Numeric, roundedUnits } from '../../expression/values/numbers';
import type { TextBuffer } from '../../expression/values/text-buffer';
import { controlBytes, equalBytes, repeated, TOP_BITS, WORD_BYTES } from '../../expression/values/words';
import { CR } from './ascii';
import { RowBuffer, type Sink } from './row-buffer';

export interface Punctuation {
  delimiter: string;
  rowEnd: string;
  point: string;
  /** Around every string; empty when only those that need one get it. */
  quote: string;
  /** Two bytes that keep text from being written as it is. Control characters do too. */
  special: [number, number];
  /** The format's quote, and then each other byte for which a string is put in quotes. Empty if it has no quote. */
  quotedFor: number[];
  /** For a code page that lacks some characters. */
  holds?(character: string): boolean;
}

/**
 * Builds delimited rows in UTF-8. Each field is followed by a delimiter, which the row's end takes back.
 * `span`, `string`, `number` and `shortest` write the usual value at once, and give false for any other.
 */
export class DelimitedBuffer extends RowBuffer {
  private readonly delimiter: Buffer;
  private readonly rowEnd: Buffer;
  private readonly point: number;
  private readonly quote: number;
  private readonly quoteLength: number;
  /** The special bytes, each repeated through a word. */
  private readonly firsts: number;
  private readonly seconds: number;
  /** The delimiter's first byte, and how many it has. */
  private readonly ender: number;
  private readonly enderLength: number;
  private readonly innerQuote: number;
  private readonly isQuotedFor = new Uint8Array(256);
  private readonly holds: Punctuation['holds'];
  /** For each character of two bytes: 1 if the code page holds it, -1 if not, and 0 until it is asked. */
  private readonly held = new Int8Array(0x800);

  constructor({ delimiter, rowEnd, point, quote, special, quotedFor, holds }: Punctuation, sink: Sink) {
    // A number's room also serves for two quotes and a word.
    super(sink, NUMBER_BYTES + Buffer.byteLength(delimiter + rowEnd));
    this.delimiter = Buffer.from(delimiter);
    this.rowEnd = Buffer.from(rowEnd);
    this.point = point.charCodeAt(0);
    this.quote = quote ? quote.charCodeAt(0) : 0;
    this.quoteLength = quote ? 1 : 0;
    this.firsts = repeated(special[0]);
    this.seconds = repeated(special[1]);
    this.ender = this.delimiter[0] ?? 0;
    this.enderLength = this.delimiter.length;
    this.innerQuote = quotedFor[0] ?? 0;
    for (const byte of quotedFor) this.isQuotedFor[byte] = 1;
    this.holds = holds;
  }

  begin(): void {
    this.at = this.committed;
  }

  end(): void {
    const { bytes, rowEnd } = this;
    let at = this.at - this.enderLength;
    for (let index = 0; index < rowEnd.length; index++) bytes[at++] = rowEnd[index];
    this.at = at;
    this.commit();
  }

  /** Writes a field exactly as given. */
  text(text: string): void {
    this.reserve(text.length * 3);
    this.endField(this.at + this.bytes.write(text, this.at));
  }

  empty(): true {
    this.reserve(0);
    return this.endField(this.at);
  }

  span(source: TextBuffer, start: number, end: number, isString: boolean): boolean {
    if (start < 0) return this.empty();
    const { view, firsts, seconds, at } = this;
    const from = source.view;
    const quoted = isString === true ? this.quoteLength : 0;
    const shift = (at + quoted - start) | 0;
    if (start === end || ((end + shift) | 0) > this.limit) return false;
    let bits = 0;
    let found = 0;
    let index = start | 0;
    do {
      const word = from.getInt32(index, true);
      view.setInt32((index + shift) | 0, word, true);
      found = equalBytes(word, firsts) | equalBytes(word, seconds) | controlBytes(word);
      bits |= word;
      index = (index + WORD_BYTES) | 0;
    } while (index < end && found === 0);
    // The shift drops what was found in the bytes that follow the span.
    if (index < end || found << ((index - end) << 3) !== 0) return isString && this.quoted(source.bytes, start, end);
    if ((bits & TOP_BITS) !== 0 && !this.holdsAll(source.bytes, start, end)) return false;
    return this.endString((end + shift) | 0, quoted);
  }

  string(text: string | null, isString: boolean): boolean {
    if (text === null) return this.empty();
    const { bytes } = this;
    const { length } = text;
    const first = this.firsts & 0xff;
    const second = this.seconds & 0xff;
    const quoted = isString ? this.quoteLength : 0;
    let at = this.at + quoted;
    if (length === 0 || at + length > this.limit) return false;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      if (code > 127 || code <= CR || code === first || code === second) return false;
      bytes[at++] = code;
    }
    return this.endString(at, quoted);
  }

  /** `digits` is the most that the column holds, its places included. */
  number(value: Numeric | null, scale: number, digits: number): boolean {
    if (value === null) return this.empty();
    let signed: number | bigint;
    if (typeof value === 'number') {
      const size = roundedUnits(Math.abs(value), scale);
      if (size < 0) return false;
      signed = value < 0 ? 0 - size : size;
    } else signed = value instanceof Decimal ? value.rescale(scale).units : value;
    const { view, at } = this;
    if (typeof signed !== 'number' || at > this.limit || Math.abs(signed) >= POWERS[digits]) return false;
    return this.endField(putUnits(view, at, signed, scale, this.point));
  }

  /** Writes as many places as the value has, if they are few. */
  shortest(value: Numeric | null): boolean {
    if (typeof value !== 'number') return value === null && this.empty();
    const { view, at } = this;
    const end = at > this.limit ? -1 : putShortest(view, at, value, this.point);
    return end >= 0 && this.endField(end);
  }

  /** Writes a string in quotes, if it holds a byte that calls for them. */
  private quoted(source: Buffer, start: number, end: number): boolean {
    this.reserve((end - start) * 2);
    const { bytes, innerQuote, isQuotedFor } = this;
    let { at } = this;
    let isNeeded = 0;
    bytes[at++] = innerQuote;
    for (let from = start; from < end; from++) {
      const byte = source[from];
      isNeeded |= isQuotedFor[byte];
      bytes[at++] = byte;
      if (byte === innerQuote) bytes[at++] = byte;
    }
    bytes[at++] = innerQuote;
    return isNeeded === 1 && this.holdsAll(source, start, end) && this.endField(at);
  }

  /** It says no for any character of more than two bytes. */
  private holdsAll(bytes: Buffer, start: number, end: number): boolean {
    const { holds } = this;
    if (!holds) return true;
    for (let at = start; at < end; at++) {
      if (bytes[at] < 0x80) continue;
      if (bytes[at] >= 0xe0) return false;
      const code = ((bytes[at] & 0x1f) << 6) | (bytes[++at] & 0x3f);
      this.held[code] ||= holds(String.fromCharCode(code)) ? 1 : -1;
      if (this.held[code] < 0) return false;
    }
    return true;
  }

  private endString(end: number, quoted: number): true {
    if (quoted === 0) return this.endField(end);
    this.view.setUint8(this.at, this.quote);
    this.view.setUint8(end, this.quote);
    return this.endField((end + 1) | 0);
  }

  private endField(end: number): true {
    this.view.setUint8(end, this.ender);
    if (this.enderLength > 1) this.bytes.set(this.delimiter, end);
    this.at = (end + this.enderLength) | 0;
    return true;
  }
}
