import { viewOf, WORD_BYTES } from './words';

const ASCII_END = 0x80;
/** Past this, one call into the runtime beats a loop. */
const LONG_TEXT = 96;

/**
 * UTF-8 bytes in which spans lie. A whole word can be read from any place in the text, so there is always room
 * past its end. A span is a start and an end, and a negative start is NULL.
 */
export class TextBuffer {
  bytes: Buffer;
  view: DataView;
  used = 0;
  /** How far `used` may go. */
  private room: number;
  private isFrozen = false;
  private latin1: string | undefined = undefined;

  constructor(size = 256) {
    this.bytes = Buffer.allocUnsafeSlow(size + WORD_BYTES);
    this.view = viewOf(this.bytes);
    this.room = size;
  }

  /** Takes bytes that someone else has filled, and that stay as they are until the next call. */
  adopt(bytes: Buffer, used: number): void {
    if (bytes !== this.bytes) this.replace(bytes);
    this.used = used;
    this.reserve(0);
    this.freeze();
  }

  /** Nothing more will be added. */
  freeze(): void {
    this.isFrozen = true;
    this.latin1 = undefined;
  }

  reserve(size: number): void {
    if (this.used + size > this.room) this.grow(size);
  }

  /** Gives where the copy starts. It ends at `used`. */
  addSpan(source: TextBuffer, start: number, end: number): number {
    if (start < 0) return -1;
    const at = this.used;
    const length = end - start;
    this.reserve(length);
    const { view } = this;
    const from = source.view;
    if (length > LONG_TEXT * 4) source.bytes.copy(this.bytes, at, start, end);
    else
      for (let index = 0; index < length; index += WORD_BYTES)
        view.setInt32(at + index, from.getInt32(start + index, true), true);
    this.used = at + length;
    return at;
  }

  addText(text: string | null): number {
    if (text === null) return -1;
    const at = this.used;
    const { length } = text;
    this.reserve(length * 3);
    const { bytes } = this;
    let index = 0;
    if (length <= LONG_TEXT) {
      for (let code = 0; index < length; index++) {
        code = text.charCodeAt(index);
        if (code >= ASCII_END) break;
        bytes[at + index] = code;
      }
    }
    this.used = at + (index === length ? length : bytes.write(text, at));
    return at;
  }

  addByte(byte: number): void {
    this.reserve(1);
    this.bytes[this.used++] = byte;
  }

  addBytes(bytes: Uint8Array | null): number {
    if (bytes === null) return -1;
    const at = this.used;
    this.reserve(bytes.length);
    this.bytes.set(bytes, at);
    this.used += bytes.length;
    return at;
  }

  /** A substring of one copy of the buffer costs a tenth of a call into the decoder, so ASCII text goes that way. */
  text(start: number, end: number): string | null {
    if (start < 0) return null;
    if (!this.isFrozen || !this.isAscii(start, end)) return this.bytes.toString('utf8', start, end);
    this.latin1 ??= this.bytes.toString('latin1', 0, this.used);
    return this.latin1.substring(start, end);
  }

  binary(start: number, end: number): Uint8Array | null {
    return start < 0 ? null : Buffer.from(this.bytes.subarray(start, end));
  }

  /** It may say no for what follows the span, which costs only time. */
  private isAscii(start: number, end: number): boolean {
    const { view } = this;
    let bits = 0;
    for (let at = start; at < end; at += WORD_BYTES) bits |= view.getInt32(at, true);
    return (bits & 0x80808080) === 0;
  }

  protected grow(size: number): void {
    const larger = Buffer.allocUnsafeSlow((this.used + size + WORD_BYTES) * 2);
    this.bytes.copy(larger, 0, 0, this.used);
    this.replace(larger);
  }

  private replace(bytes: Buffer): void {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.room = bytes.length - WORD_BYTES;
  }
}
