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
  private readonly first: number;
  private readonly second: number;
  private readonly holds: Punctuation['holds'];
  /** For each character of two bytes: 1 if the code page holds it, -1 if not, and 0 until it is asked. */
  private readonly held = new Int8Array(0x800);
  private readonly slack: number;

  constructor({ delimiter, rowEnd, point, quote, special, holds }: Punctuation, sink: Sink) {
    super(sink);
    this.delimiter = Buffer.from(delimiter);
    this.rowEnd = Buffer.from(rowEnd);
    this.point = point.charCodeAt(0);
    this.quote = quote ? quote.charCodeAt(0) : 0;
    [this.first, this.second] = special;
    this.holds = holds;
    // A number's room also serves for two quotes and a word.
    this.slack = NUMBER_BYTES + this.delimiter.length;
  }

  begin(): void {
    this.at = this.committed;
  }

  end(): void {
    const { bytes, rowEnd } = this;
    let at = this.at - this.delimiter.length;
    for (let index = 0; index < rowEnd.length; index++) bytes[at++] = rowEnd[index];
    this.at = at;
    this.commit();
  }

  /** Writes a field exactly as given. */
  text(text: string): void {
    this.reserve(text.length * 3 + this.slack);
    this.endField(this.at + this.bytes.write(text, this.at));
  }

  empty(): true {
    this.reserve(this.slack);
    return this.endField(this.at);
  }

  span(source: TextBuffer, start: number, end: number, isString: boolean): boolean {
    if (start < 0) return this.empty();
    const { view } = this;
    const quote = isString ? this.quote : 0;
    const from = source.view;
    const at = quote === 0 ? this.at : this.at + 1;
    const length = end - start;
    if (length === 0 || at + length + this.slack > this.bytes.length) return false;
    const first = repeated(this.first);
    const second = repeated(this.second);
    let bits = 0;
    let found = 0;
    let index = 0;
    do {
      const word = from.getInt32(start + index, true);
      view.setInt32(at + index, word, true);
      found = equalBytes(word, first) | equalBytes(word, second) | controlBytes(word);
      bits |= word;
      index += WORD_BYTES;
    } while (index < length && found === 0);
    // The shift drops what was found in the bytes that follow the span.
    if (index < length || found << ((index - length) * 8) !== 0) return false;
    if (this.holds && (bits & TOP_BITS) !== 0 && !this.holdsAll(source.bytes, start, end)) return false;
    return this.endString(at + length, quote);
  }

  string(text: string | null, isString: boolean): boolean {
    if (text === null) return this.empty();
    const { bytes, first, second } = this;
    const { length } = text;
    const quote = isString ? this.quote : 0;
    let at = quote === 0 ? this.at : this.at + 1;
    if (length === 0 || at + length + this.slack > bytes.length) return false;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      if (code > 127 || code <= CR || code === first || code === second) return false;
      bytes[at++] = code;
    }
    return this.endString(at, quote);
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
    const { bytes, at } = this;
    if (typeof signed !== 'number' || at + this.slack > bytes.length || Math.abs(signed) >= POWERS[digits])
      return false;
    return this.endField(putUnits(bytes, at, signed, scale, this.point));
  }

  /** Writes as many places as the value has, if they are few. */
  shortest(value: Numeric | null): boolean {
    if (typeof value !== 'number') return value === null && this.empty();
    const { bytes, at } = this;
    const end = at + this.slack > bytes.length ? -1 : putShortest(bytes, at, value, this.point);
    return end >= 0 && this.endField(end);
  }

  /** It says no for any character of more than two bytes. */
  private holdsAll(bytes: Buffer, start: number, end: number): boolean {
    for (let at = start; at < end; at++) {
      if (bytes[at] < 0x80) continue;
      if (bytes[at] >= 0xe0) return false;
      const code = ((bytes[at] & 0x1f) << 6) | (bytes[++at] & 0x3f);
      this.held[code] ||= this.holds?.(String.fromCharCode(code)) ? 1 : -1;
      if (this.held[code] < 0) return false;
    }
    return true;
  }

  private endString(end: number, quote: number): true {
    if (quote === 0) return this.endField(end);
    this.bytes[this.at] = this.bytes[end] = quote;
    return this.endField(end + 1);
  }

  private endField(end: number): true {
    const { bytes, delimiter } = this;
    bytes[end] = delimiter[0];
    for (let index = 1; index < delimiter.length; index++) bytes[end + index] = delimiter[index];
    this.at = end + delimiter.length;
    return true;
  }
}
